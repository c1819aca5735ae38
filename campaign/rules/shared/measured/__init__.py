"""The measured table: positions, headings, arcs, lines of fire and divisions in line ahead."""
