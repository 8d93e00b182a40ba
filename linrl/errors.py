"""The errors that are the caller's to mend; the command line prints them without a traceback."""


class InputError(ValueError):
    """An argument or a file cannot be used. The message names the cause."""


class ModelError(InputError):
    """Arrays do not describe the kind of MDP that they were given as."""


class ModelWarning(UserWarning):
    """`load_model` had to change its source, as by rescaling the rewards. The message says how."""
