"""Call a claim on symbols in place of numbers, to learn exactly what it says."""
