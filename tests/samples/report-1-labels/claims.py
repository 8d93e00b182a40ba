"""The claims of this report. Format 1 took scope and severity from how their names and titles are worded."""

from hypothesis import strategies as st

from properties.harness import Erratum, Setting, at_most, claim
from properties.strategies import integers, reals

SMALL, TESTED, WIDE = {"n": integers(1, 4)}, {"n": st.integers(5, 9)}, {"n": reals(0, 2)}


def bounded(name, source, *settings):
    return claim(name, source=source, over=settings)(lambda n: at_most(n * n, 10 * n))


def false(name, source, erratum):
    return claim(name, source=source, over=WIDE, erratum=erratum)(lambda n: at_most(n * n, n))


named_whole = bounded("named-whole", "Theorem 1", Setting(SMALL, "all sizes"), Setting(TESTED, "larger"))
tested_part = bounded("tested-part", "Theorem 2", Setting(SMALL, "small"), Setting(TESTED, "fixed sizes"))
named_part = bounded("named-part", "Theorem 3", Setting(SMALL, "one step"))
unnamed = bounded("unnamed", "Theorem 4", Setting(SMALL, "small"), Setting(TESTED, "larger"))
idle = false("idle", "Lemma 5", Erratum("proof slip", "It is idle.", "Drop it.", effect="None at all."))
titled = false("titled", "Lemma 6", Erratum("false statement", "It fails.", "Cap n.", title="No cap"))
bare = false("bare", "Lemma 7", Erratum("missing hypothesis", "It lacks n ≤ 1.", "Add that."))
gap = false("gap", "Lemma 8", Erratum("typo", "It is far off.", "Restate it.", "A gap", substantive=True))
