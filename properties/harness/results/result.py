"""The outcome of one check, as a script, a notebook or a report receives it."""

from linrl.text import printable
from properties.harness.results.facts import summary
from properties.harness.results.fields import ResultFields, Verdict

__all__ = ["Result", "Verdict"]


class Result(ResultFields):
    """The fields of `ResultFields`, printed as the verdict and its evidence in a few lines.

    >>> Result("square", "square", "Lemma 1", "printed", "paper", None, verdict="holds", examples=200)
    ✓ holds: Lemma 1, square (printed)
      Tried: 200 instances
    """

    def __repr__(self) -> str:
        return printable(summary(self))
