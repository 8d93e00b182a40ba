"""Particular MDPs from the literature, and any model as a Gymnasium environment."""

from linrl.environments.hard import HardInstance

__all__ = ["HardInstance"]
