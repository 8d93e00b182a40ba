"""Gather the evidence on a check, and turn it into a verdict."""
