"""The types of the arguments that many calls share."""

import os
from collections.abc import Iterable
from typing import Any, TypeAlias

Report: TypeAlias = dict[str, Any]
Path: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = str | bytes | os.PathLike[str] | Iterable[str]
"""A file's path, its contents or its lines; for a deck, also a built-in name or a code."""
Sources: TypeAlias = Source | Iterable[Source]
Net: TypeAlias = Path | bytes | None
"""A network's file or its contents. `None` is the built-in one."""
Changes: TypeAlias = str | Iterable[str]
Range: TypeAlias = tuple[int, int]
