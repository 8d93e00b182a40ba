"""The agent that played the run in this folder's witness."""

from linrl.agents import LSVIUCB


class Halved(LSVIUCB):
    """Its values are half of what they should be, so it is not optimistic."""

    def plan(self):
        return super().plan() / 2
