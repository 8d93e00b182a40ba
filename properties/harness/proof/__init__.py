"""Proving a claim about numbers on its whole domain. docs/proofs.md is the manual."""
