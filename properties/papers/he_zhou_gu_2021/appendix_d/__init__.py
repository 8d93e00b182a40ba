"""Appendix D: the proofs of Lemmas B.1 (D.1), B.2 (D.2), B.4 (D.4) and B.5 (D.5)."""
