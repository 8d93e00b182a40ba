"""Tell a real violation from one that only floating point or 64-bit integers cause."""
