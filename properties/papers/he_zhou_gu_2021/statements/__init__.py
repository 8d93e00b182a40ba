"""What the paper says, in its order. Appendix E quotes standard lemmas, which are in `properties.lemmas`.

A statement that both algorithms' proofs share is at its first place, and `by_agent` gives its two sources.
Where a repair changes a statement, the printed version comes first, under the same claim name.

`given` is the hypothesis. `trivial` and `scale` change nothing in what is asserted: they say where a trivial
bound settles it, and how much rounding to allow.
"""
