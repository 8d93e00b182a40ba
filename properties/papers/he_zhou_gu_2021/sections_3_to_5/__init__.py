"""Sections 3 to 5: the Bellman equations, the four theorems, and the remarks on them."""
