"""Kernels that are written for one run, and compiled for several that go in lockstep.

A number in such a kernel is a scalar, or a vector with a lane for each run. Every lane gets the same IEEE
operations, never fused or reordered, so a run's bits depend neither on its neighbours nor on the processor.
"""

from linrl.lanes.bundle import LANES, Bundle, room
from linrl.lanes.products import add_product, add_tile, hypot
from linrl.lanes.table import Table, tables
from linrl.lanes.vector import anywhere, everywhere, where

__all__ = [
    "LANES",
    "Bundle",
    "Table",
    "add_product",
    "add_tile",
    "anywhere",
    "everywhere",
    "hypot",
    "room",
    "tables",
    "where",
]
