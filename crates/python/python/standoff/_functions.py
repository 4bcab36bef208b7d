"""The questions that are not about one puzzle."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, cast

from standoff import _work
from standoff._answers import Booklet
from standoff._drawing import Drawable
from standoff._errors import PuzzleError
from standoff._keywords import keys_of
from standoff._piece import Piece
from standoff._puzzle import Puzzle
from standoff._work import Limits, Row

_CHESS_PIECES = ("queen", "rook", "bishop", "knight", "king")


def _take_limits(keywords: dict[str, Any]) -> Limits:
    return cast(
        Limits, {key: keywords.pop(key) for key in Limits.__annotations__ if key in keywords}
    )


def generate(
    puzzle: Puzzle | None = None,
    /,
    *,
    grade: str | None = None,
    seed: int | None = None,
    **keywords: Any,
) -> Puzzle:
    """Make a puzzle with exactly one solution, the same for a seed.

    `board` and `stars` alone give new regions. Any other puzzle, or its keywords, gets givens. The
    keywords may include those of `Limits`.
    """
    if not isinstance(puzzle, Puzzle | None):
        raise TypeError(f"{puzzle!r} is no Puzzle; a size is written as board=8")
    limits = _take_limits(keywords)
    request: Row = {"ask": "generate", "grade": grade, "seed": _work.seed(seed)}
    if puzzle is not None:
        puzzle = puzzle.replace(**keywords)
    else:
        request["keys"], own = keys_of(keywords)
        if own:
            request["keys"], puzzle = None, Puzzle(**keywords)
    [made] = _work.stream(request, [puzzle._native] if puzzle else [], limits)
    return Puzzle._read(None, json.loads(made).encode(), puzzle._own if puzzle else ())


def compare(*things: str | Piece | Puzzle, cover: bool = False, **keywords: Any) -> list[Row]:
    """Give a row for each thing and board, with its `count`, `distinct`, `most` and `most_count`.

    A piece means n of it, or as many as "king=5" says, on 8x8 unless the keywords give a `board` or
    a range. With none, the five chess pieces are compared. `cover` adds the `fewest` that cover.
    Each figure has 10 seconds, or `timeout`. The keywords may include those of `Limits`.
    """
    limits = _take_limits(keywords)
    if "pieces" in keywords:
        raise PuzzleError('name the pieces one by one, as in compare("queen", "king=5")')
    is_sized = keywords.keys() & {"size", "width", "layout", "fen", "regions"}
    setting = keywords if is_sized else {"board": 8, **keywords}
    names, puzzles = [], []
    for thing in things or _CHESS_PIECES:
        if isinstance(thing, Puzzle):
            puzzles.append(thing.replace(**keywords))
            names.append(puzzles[-1].name or str(puzzles[-1]))
        elif not isinstance(thing, str | Piece):
            raise TypeError(f"each thing to compare is a name, a Piece or a Puzzle, not {thing!r}")
        else:
            piece, _, amount = thing.partition("=") if isinstance(thing, str) else (thing, "", "")
            names.append(thing if isinstance(thing, str) else thing.name)
            puzzles.append(Puzzle(**setting, pieces={piece: amount or "n"}))
    request = {"ask": "compare", "names": names, "cover": bool(cover)}
    return _work.rows(request, [puzzle._native for puzzle in puzzles], limits)


def merge(shards: Iterable[str]) -> int:
    """Add up all the shards of a count, in any order. A missing or foreign one is an error."""
    [row] = _work.rows({"ask": "merge", "shards": list(shards)}, [], {})
    return int(row["count"])


def booklet(puzzles: Iterable[Puzzle], title: str | None = None) -> Drawable:
    """Lay out puzzles to print, with their grades and a page of solutions."""
    return Booklet(tuple(puzzles), title)
