"""The exceptions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from standoff._placement import Placement


class PuzzleError(ValueError):
    """The input is wrong. The message is the command's."""

    __module__ = "standoff"


class LimitError(Exception):
    """A limit of time, memory or size has stopped the work.

    Attributes:
        rows: What a series or a comparison had finished.
        best: The best placement that a search for `max` or `min` had found. It is not proved.
        bound: A number of pieces that no placement betters, if one is known.
    """

    __module__ = "standoff"

    rows: Sequence[dict[str, Any]] = ()
    best: Placement | None = None
    bound: int | None = None
