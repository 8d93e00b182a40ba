"""Section 6: the proof of Theorem 4.4.

The steps from (6.5) on hold on every path, given the events that the paper conditions on, and at any β.
"""
