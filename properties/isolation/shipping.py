"""Pickle a user's class or function, as it is now, for another interpreter."""

import os
import sys
import sysconfig
from pathlib import Path

import cloudpickle

import linrl
import properties
from linrl.errors import InputError


def pickled_by_value(thing: object) -> bytes:
    """A pickle of `thing` that holds the user's own code, and only names installed libraries.

    Importing the user's modules afresh would run their scripts again, and would lose what a test has patched:
    other code would run than was given. Raises `InputError` if `thing` cannot be pickled.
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
        return cloudpickle.dumps(thing)
    except Exception as error:  # any object's own __reduce__ may raise anything
        raise InputError(str(error)) from None
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)
