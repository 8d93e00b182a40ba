"""Test a claim about a probability or an expected value, by repeated random trials."""
