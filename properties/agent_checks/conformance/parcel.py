"""Pack an agent for another interpreter, as it is now."""

import os
import sys
import sysconfig
from pathlib import Path

import cloudpickle

import linrl
import properties


def packed(agent: object) -> bytes:
    """The user's own code goes by value, and installed libraries by name.

    Importing the user's modules afresh would run their scripts again, and would lose what a test has patched:
    another agent would be checked than the one that was given.
    """
    ours = [Path(package.__file__ or "").parent for package in (linrl, properties)]
    known_folders = tuple(f"{folder}{os.sep}" for folder in (sysconfig.get_path("stdlib"), *ours))
    registered, own = cloudpickle.list_registry_pickle_by_value(), []
    for name, module in list(sys.modules.items()):
        known = getattr(module, "__dict__", {})  # a lazy module would load at a touch of its attributes
        file = str(known.get("__file__"))
        installed = file.startswith(known_folders) or "site-packages" in file or "dist-packages" in file
        if (
            file.endswith(".py")
            and not installed
            and known.get("__name__") == name
            and name not in registered
        ):
            own.append(module)
    try:
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        return cloudpickle.dumps(agent)
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)
