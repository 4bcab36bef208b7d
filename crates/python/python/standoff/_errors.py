"""The exceptions, and the warning that carries a hint."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Sequence
from typing import Any


class PuzzleError(ValueError):
    """The input is wrong."""

    __module__ = "standoff"


class LimitError(Exception):
    """A limit of time, memory or size has stopped the work.

    Attributes:
        rows: What a series or a comparison had finished.
        best: The best `Placement` that a search for `max` or `min` had found. It is not proved.
        bound: A number of pieces that no placement betters, if one is known.
    """

    __module__ = "standoff"

    rows: Sequence[dict[str, Any]] = ()
    best: Any = None
    bound: int | None = None

    def __init__(self, message: str = "", unproved: tuple[str, str, int | None] | None = None):
        super().__init__(message)
        # The board, the squares in JSON and the bound, until the puzzle has made `best` of them.
        self._unproved = unproved


class HintWarning(UserWarning):
    """Something that you may want to know of an answer, such as why there is no solution."""

    __module__ = "standoff"


def hint(text: str) -> None:
    """Give a hint as a warning about the line that asked."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, HintWarning, stacklevel=level)
