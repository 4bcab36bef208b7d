"""The answers that are more than a number or a row."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from standoff import _work
from standoff._definition import Definition
from standoff._drawing import Drawable, Picture
from standoff._placement import Placement
from standoff._square import Square, grid, key_of
from standoff._work import Limits, Row


@dataclass(frozen=True)
class Check:
    """A verdict and its evidence. It is true for "unique" and "valid".

    Attributes:
        verdict: "none", "unique" or "several"; for a placement, "valid" or "invalid".
        solutions: None, one or two.
        differences: The squares where two solutions differ.
        suggestion: Each `square` to move to another `region`, which leaves one solution. It is
            empty if no such change exists, and None if that is not known.
        faults: The `message` and `squares` of each fault of a placement.
        partial: Whether a placement breaks no rule, and only lacks pieces.
        completable: If so, whether they can be added; None if that is not known.
    """

    verdict: str
    solutions: list[Placement] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)
    suggestion: list[Row] | None = None
    faults: list[Row] = field(default_factory=list)
    partial: bool = False
    completable: bool | None = None

    def __bool__(self) -> bool:
        return self.verdict in ("unique", "valid")


@dataclass(frozen=True)
class Explanation(Drawable):
    """The deductions that solve a puzzle, easiest first. It prints and draws them.

    Attributes:
        puzzle: The `Puzzle`.
        steps: A row for each, with its `text`, `rule`, `level`, `place` and `exclude`.
        verdict: "none", "unique" or "several".
        grade: How hard a unique puzzle is.
        conflict: What the steps run into, if they show that there is no solution.
        score: For a unique puzzle, a number that grows with the work that a person needs.
    """

    puzzle: Any = field(repr=False)
    steps: list[Row] = field(repr=False)
    verdict: str
    grade: str | None
    conflict: str | None = None
    score: int | None = None
    _limits: Limits | None = field(default=None, repr=False, compare=False)

    def _draw(self, form: str) -> bytes:
        request = {"ask": "explain", "format": form}
        return _work.file(_work.stream(request, [self.puzzle._native], self._limits))

    def __iter__(self) -> Iterator[Row]:
        return iter(self.steps)

    def __str__(self) -> str:
        request = {"ask": "explain", "format": "text"}
        *passages, _ = _work.rows(_work.stream(request, [self.puzzle._native], self._limits))
        grade = f" Grade: {self.grade}. Score: {self.score}." if self.grade else ""
        end = f"Verdict: {self.verdict}.{grade}"
        lines = [f"{passage['step']}. {passage['text']}" for passage in passages]
        return "\n".join(line for line in [*lines, self.conflict, end] if line)


class Hint(dict[str, Any], Drawable):
    """What a player is told, with the keys of the command's JSON. It draws itself on the board."""

    def __init__(self, row: Row, draw: Callable[[str], bytes]) -> None:
        super().__init__(row)
        self._picture = draw

    def _draw(self, form: str) -> bytes:
        return self._picture(form)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class HeatMap(dict[str, int], Drawable):
    """For each square by its name, the solutions that occupy it.

    As a numpy array it has the top rank first.

    Attributes:
        puzzle: The `Puzzle`.
        total: The number of all solutions.
    """

    def __init__(self, puzzle: Any, counted: Row, classes: Row) -> None:
        super().__init__(counted["by_square"])
        self.puzzle = puzzle
        self.total: int = counted["count"]
        self._classes = classes

    def __getitem__(self, square: object) -> int:
        return super().__getitem__(key_of(square))

    def __contains__(self, square: object) -> bool:
        return super().__contains__(key_of(square))

    def get(self, square: object, default: Any = None, /) -> Any:
        """Give the count of a square, in any form, or else the default."""
        return super().get(key_of(square), default)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return grid(self.puzzle, ((Square(name), count) for name, count in self.items()), dtype)

    def _draw(self, form: str) -> bytes:
        counts = {square: _work.decimal(count) for square, count in self.items()}
        by_square = {"squares": (_work.decimal(self.total), counts)}
        return _plot(by_square, [self.puzzle], self._classes)._draw(form)


def _plot(counts: Row, puzzles: Sequence[Definition], classes: Row) -> Drawable:
    request, natives = {"ask": "plot", "counts": counts, **classes}, [it._native for it in puzzles]
    return Picture(lambda form: _work.file(_work.stream({**request, "format": form}, natives)))


class Amounts(list[int]):
    """The solutions with 0, 1, 2… pieces."""

    def __init__(self, puzzle: Definition, counts: Sequence[int], classes: Row) -> None:
        super().__init__(counts)
        self._puzzle, self._classes = puzzle, classes

    def chart(self) -> Drawable:
        """Draw them as bars."""
        return _plot({"amounts": [*map(_work.decimal, self)]}, [self._puzzle], self._classes)


class Rows(list[Row]):
    """Rows of figures, which `pandas.DataFrame` takes."""

    def chart(self) -> Drawable:
        """Draw the counts against the size of the board, with a line for each thing or method."""
        are_placements = any("placements" in row for row in self)
        lines: dict[str, dict[str, str | None]] = {}
        for row in self:
            count = row["placements" if are_placements else "count"]
            line = lines.setdefault(row.get("method") or row.get("name") or "solutions", {})
            line[row["board"]] = None if count is None else _work.decimal(count)
        boards = dict.fromkeys(row["board"] for row in self)
        points = [(board, [line.get(board) for line in lines.values()]) for board in boards]
        by_board = {"names": [*lines], "boards": points, "are_placements": are_placements}
        return _plot({"boards": by_board}, [], {})


class Trace(Drawable, Iterator[Row]):
    """The steps of a search, each when it is asked for. It draws the tree of the whole search."""

    def __init__(self, ask: Callable[[str], Iterator[Any]]) -> None:
        self._ask, self._steps = ask, ask("text")

    def __next__(self) -> Row:
        step: Row = json.loads(next(self._steps))
        return step

    def _draw(self, form: str) -> bytes:
        return _work.file(self._ask(form))


@dataclass(frozen=True)
class Booklet(Drawable):
    """Puzzles to print, with their grades and solutions."""

    puzzles: Sequence[Definition]
    options: Row

    def _draw(self, form: str) -> bytes:
        request = {"ask": "draw", "format": form, **self.options}
        if form != "pdf":
            request.update(paper=None, per_page=None)
        return _work.file(_work.stream(request, [puzzle._native for puzzle in self.puzzles]))
