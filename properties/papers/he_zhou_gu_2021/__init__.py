"""He, Zhou and Gu (2021), with a file for each result or for a few adjacent steps. `paper.py` lists them.

A file gives, in this order: the result's bound, its erratum, the instances that only it is tried on, and its
claims. Each claim's `over` says where it is tried. Where a repair changes a statement, the printed version
comes first, under the same claim name. A claim whose name ends in `_on_symbols` says the same in a form that
can be proved. The appendices repeat many steps of Section 6 for UCRL-VTR, and then reuse their functions.

In a comparison, `given` is the hypothesis. `trivial` and `scale` change nothing in what is asserted: they say
where a trivial bound settles it, and how much rounding to allow.

One erratum is one cause, and stands where that cause first appears. A formula that has a meaning as printed
is tested as printed. One that has none, since its sizes do not match or a symbol does not fit its place, is
tested as it was evidently meant; all such slips count as one erratum, `NOTATION`.

`shared` has the notation and the settings that several results need. `rechecks` verifies counterexamples by
code of its own, and `experiments` makes the report's figures.
"""
