"""Apply a claim to one instance: its comparisons, their rounding and their cost."""
