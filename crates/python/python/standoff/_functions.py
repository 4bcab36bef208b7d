"""The questions that are not about one puzzle."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any, cast

from standoff import _work
from standoff._answers import Booklet, Rows
from standoff._drawing import Drawable, Picture
from standoff._errors import PuzzleError
from standoff._keywords import keys_of
from standoff._piece import Piece
from standoff._placement import Placement
from standoff._puzzle import Puzzle
from standoff._square import Square, Squares
from standoff._work import Limits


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
    grades = [] if grade is None else [grade]
    request = {
        "ask": "generate",
        "format": "toml",
        "grade": grades,
        "seed": _work.seed(seed),
        "limit": 1,
    }
    keys, own = keys_of(keywords) if puzzle is None else (None, [])
    if puzzle is None and not own:
        return Puzzle._read(None, _work.file(_work.stream(request, [], limits, keys=keys)))
    puzzle = Puzzle(**keywords) if puzzle is None else puzzle.replace(**keywords)
    made = _work.file(_work.stream(request, [puzzle._native], limits))
    return Puzzle._read(None, made, puzzle._own)


def compare(*things: str | Piece | Puzzle, cover: bool = False, **keywords: Any) -> Rows:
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
    for thing in things:
        if isinstance(thing, Puzzle):
            puzzles.append(thing.replace(**keywords))
            names.append(puzzles[-1].name or str(puzzles[-1]))
        elif not isinstance(thing, str | Piece):
            raise TypeError(f"each thing to compare is a name, a Piece or a Puzzle, not {thing!r}")
        else:
            piece, _, amount = thing.partition("=") if isinstance(thing, str) else (thing, "", "")
            names.append(thing if isinstance(thing, str) else thing.name)
            puzzles.append(Puzzle(**setting, pieces={piece: amount or "n"}))
    request = {"ask": "compare", "rows": [{"puzzle": name} for name in names], "cover": bool(cover)}
    keys = [] if things else keys_of(keywords)[0]
    return Rows(
        _work.rows(_work.stream(request, [it._native for it in puzzles], limits, keys=keys))
    )


def merge(shards: Iterable[str]) -> int:
    """Add up all the shards of a count, in any order. A missing or foreign one is an error."""
    named = [(f"text {number}", text) for number, text in enumerate(shards)]
    [row] = _work.rows(_work.stream({"ask": "merge", "shards": named}, []))
    return int(row["count"])


def booklet(
    puzzles: Iterable[Puzzle],
    title: str | None = None,
    *,
    solutions: bool = True,
    grades: bool = False,
    paper: str | None = None,
    per_page: int | None = None,
    byline: str | None = None,
    rules_text: str | None = None,
    coordinates: bool = True,
    labels: bool = True,
    font: str | os.PathLike[str] | None = None,
) -> Drawable:
    """Lay out puzzles to print, with their grades and a page of solutions.

    Without `solutions` the grades are left out too, unless `grades` asks for them. The other
    keywords are the command's flags for printing. Only a PDF has `paper` and `per_page`.
    """
    options = {
        "title": title,
        "key": bool(solutions),
        "grades": bool(grades),
        "paper": paper,
        "per_page": per_page,
        "byline": byline,
        "rules_text": rules_text,
        "no_coordinates": not coordinates,
        "no_labels": not labels,
        "font": font and os.fspath(font),
    }
    return Booklet(tuple(puzzles), options)


def draw_attacks(piece: str | Piece, square: Squares | None = None, **keywords: Any) -> Drawable:
    """Draw a piece with the squares that it attacks.

    It stands in the middle of a 7x7 board, unless a square or a puzzle's keywords say otherwise.
    """
    puzzle = Puzzle(**{"board": 7, **keywords}, pieces={piece: 1})
    middle = Square(puzzle.width // 2, puzzle.height // 2, *(it // 2 for it in puzzle.sides[2:]))
    [name] = Placement(puzzle, {}).squares
    placed = Placement(puzzle, {name: middle if square is None else square})._native
    request = {"ask": "draw", "attacks": True, "title": name, "rules_text": ""}
    return Picture(
        lambda form: _work.file(
            _work.stream({**request, "format": form}, [puzzle._native], placement=placed)
        )
    )
