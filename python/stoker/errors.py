"""What Stoker raises. A file that cannot be read or written raises Python's own `OSError`."""


class StokerError(Exception):
    """The base of Stoker's exceptions."""


class InvalidInput(StokerError, ValueError):
    """An option, deck, pack, change or log is refused. The message names the broken rule."""


class IllegalMove(StokerError, ValueError):
    """A move cannot be made. The game is as it was."""


class StokerWarning(UserWarning):
    """Something is amiss, such as a skipped line of a deck, but the call goes on."""
