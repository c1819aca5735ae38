"""Typed results, corrections, imports and exports."""
