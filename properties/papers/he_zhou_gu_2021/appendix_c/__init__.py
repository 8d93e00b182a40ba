"""Appendix C: the proofs of Lemmas 6.1 (C.1) and 6.3 (C.2)."""
