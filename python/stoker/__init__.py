"""Self-play search and fuzz harness for Hearthstone."""

from stoker._native import __version__
from stoker.errors import IllegalMove, InvalidInput, StokerError, StokerWarning

__all__ = [
    "IllegalMove",
    "InvalidInput",
    "StokerError",
    "StokerWarning",
    "__version__",
]
