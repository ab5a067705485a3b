"""The one exception."""


class Error(Exception):
    """What every failure raises. Its text names the cause and the next step.

    If the module's own code failed, that exception is the `__cause__`.
    """

    __module__ = "layerheat"
    _recipe = ""  # See _folders.py.
