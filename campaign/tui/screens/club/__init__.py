"""The screens for the club and the real table: results, corrections, imports and exports."""
