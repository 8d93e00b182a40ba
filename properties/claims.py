"""The built-in paper, for a user's file that audits its claims too: `from properties.claims import PAPER`."""

from properties.papers.he_zhou_gu_2021.paper import PAPER

__all__ = ["PAPER"]
