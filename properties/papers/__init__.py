"""Papers, one folder each."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from properties.harness import Paper


def default() -> "Paper":
    """The paper that `linrl audit` runs when it is given no files."""
    from properties.papers.he_zhou_gu_2021.paper import PAPER

    return PAPER
