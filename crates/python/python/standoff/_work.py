"""Asking the native module, within limits."""

from __future__ import annotations

import json
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, TypedDict

from standoff import _native
from standoff._errors import LimitError, PuzzleError

Row = dict[str, Any]

# The keys of JSON whose values are counts in decimal.
_COUNTS = ("count", "distinct", "most_count", "placements", "backtracks", "solutions")


class Limits(TypedDict, total=False):
    """The keywords that every question takes.

    Attributes:
        timeout: In seconds, for each board. A listing's time runs from its first item.
        threads: By default, one for each core.
        max_memory: Bytes, or a size such as "500MB". By default, half of the machine's.
        progress: Is called on your thread with the part of a board that is done, from 0 to 1.
        engine: Forces an engine, for an independent check.
        verify: Has a second method confirm a count, an optimum or a verdict.
    """

    timeout: float | None
    threads: int | None
    max_memory: int | str | None
    progress: Callable[[float], object] | None
    engine: str | None
    verify: bool


def whole(decimal: str) -> int:
    """Read a number of any length, which `int` refuses past 4300 digits."""
    return int(Decimal(decimal))


def decimal(number: int) -> str:
    """Write a number of any length."""
    return format(Decimal(operator.index(number)), "f")


def seed(given: int | None) -> int | None:
    """Give a seed as a request holds it."""
    if given is not None and not 0 <= given < 1 << 64:
        raise PuzzleError("a seed is a whole number from 0 to 2**64 - 1")
    return None if given is None else operator.index(given)


def classes(distinct: bool, up_to: str | Iterable[str] | None) -> Row:
    """Say which solutions count as one."""
    maps = [up_to] if isinstance(up_to, str) else list(up_to or ())
    return {"distinct": bool(distinct), "up_to": maps}


def stream(
    request: Row,
    puzzles: Sequence[_native.Puzzle],
    limits: Limits | None = None,
    placement: _native.Placement | None = None,
    keys: list[tuple[list[str], Any]] | None = None,
) -> Iterator[Any]:
    """Give the raw items of an answer. The work starts with the first `next`."""
    stated: Row = {key: value for key, value in (limits or {}).items() if value is not None}
    for key in (limits or {}).keys() - Limits.__annotations__.keys():
        raise TypeError(
            f"unexpected keyword {key!r}; the limits are {', '.join(Limits.__annotations__)}"
        )
    progress, verify = stated.pop("progress", None), bool(stated.pop("verify", False))
    words = {key: str(value) for key, value in stated.items()}
    checkpoint = request.get("checkpoint")
    request = {**request, "verify": verify, "checkpoint": checkpoint is not None}
    return _native.Stream(request, keys, puzzles, placement, words, progress, checkpoint)


def rows(items: Iterator[str]) -> list[Row]:
    """Give a whole answer, with its counts as numbers."""
    done: list[Row] = []
    try:
        for line in items:
            done.append(_with_numbers(json.loads(line)))
    except LimitError as error:
        error.rows = done
        raise
    return done


def file(items: Iterator[bytes]) -> bytes:
    """Give an answer that is the contents of a file."""
    [contents] = items
    return contents


def _measures(board: str) -> Row:
    """Give the numbers of a board that is named as "8x8", "4x4x4" or "hexagon 6" is."""
    shape, _, size = board.rpartition(" ")
    sides = tuple(map(int, size.split("x")))
    if not shape and len(sides) == 2:
        return {"width": sides[0], "height": sides[1]}
    shape = shape or "rectangle"
    width, height = _native.Board.files_and_ranks(shape, sides)
    return {"width": width, "height": height, "shape": shape, "sides": sides}


def _with_numbers(row: Row) -> Row:
    row.update({key: whole(row[key]) for key in _COUNTS if isinstance(row.get(key), str)})
    if "board" in row:
        row.update(_measures(row["board"]))
    if "by_amount" in row:
        row["by_amount"] = [whole(count) for count in row["by_amount"]]
    if "by_square" in row:
        row["by_square"] = {square: whole(count) for square, count in row["by_square"].items()}
    return row
