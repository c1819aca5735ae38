"""Bringing in a roster: from a file to sheets, to rows whose columns have meanings, to ships."""
