"""The agent protocol, and the algorithms written plainly, in one place."""

from linrl.algorithms import NAMES as ALGORITHMS
from linrl.algorithms.lsvi_ucb import LSVIUCB, lsvi_radius
from linrl.algorithms.ucrl_vtr import UCRLVTR, vtr_radius
from linrl.doubling import Doubling
from linrl.protocol import Agent, Task
from linrl.tasks import make_task

__all__ = [
    "ALGORITHMS",
    "LSVIUCB",
    "UCRLVTR",
    "Agent",
    "Doubling",
    "Task",
    "lsvi_radius",
    "make_task",
    "vtr_radius",
]
