"""Runs of any algorithm or agent, streamed in blocks, with exact regret."""

from linrl.engine.agent_simulation import AgentSimulation
from linrl.engine.base import Breakdown
from linrl.engine.block import FIELDS, Block
from linrl.engine.simulation import Lockstep, Simulation
from linrl.engine.summary import Summary, run, run_many
from linrl.lanes import LANES

__all__ = [
    "FIELDS",
    "LANES",
    "AgentSimulation",
    "Block",
    "Breakdown",
    "Lockstep",
    "Simulation",
    "Summary",
    "run",
    "run_many",
]
