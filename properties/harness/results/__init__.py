"""What came of a check: its result and witness, and the words that describe them."""
