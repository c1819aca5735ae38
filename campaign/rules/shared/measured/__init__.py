"""Measured waters: positions, headings, arcs, lines of fire and divisions in line ahead."""
