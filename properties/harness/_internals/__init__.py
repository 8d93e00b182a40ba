"""Tricks that lean on the internals of CPython, the C library, numpy or Hypothesis."""
