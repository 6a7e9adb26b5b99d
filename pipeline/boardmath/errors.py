"""The errors that users are meant to read. The command line prints them without a traceback."""


class InputError(ValueError):
    """Something that the user gave us is wrong: exit status 2."""


class BuildError(RuntimeError):
    """A build or one of its checks failed: exit status 1."""
