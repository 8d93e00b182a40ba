"""Appendix B: the proofs of Theorems 4.6 (B.1), 5.2 (B.2) and 5.4 (B.3)."""
