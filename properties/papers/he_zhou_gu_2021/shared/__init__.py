"""The notation, and the settings in which several results are tried.

A setting pins the known counterexamples that meet its hypotheses. Where a claim is false, it pins only its
own. A pinned instance is judged afresh, like any that is drawn.
"""
