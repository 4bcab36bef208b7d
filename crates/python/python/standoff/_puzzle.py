"""A puzzle, and what can be asked of it."""

from __future__ import annotations

import functools
import json
import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from standoff import _work
from standoff._answers import Amounts, Check, Explanation, HeatMap, Hint, Rows, Trace
from standoff._definition import Definition
from standoff._errors import LimitError, PuzzleError
from standoff._placement import About, Placement
from standoff._square import Square, Squares, names
from standoff._work import Limits, Row

if TYPE_CHECKING:
    from typing_extensions import Unpack

Attempt = Placement | Squares | Mapping[Any, Squares]
Maps = str | Iterable[str] | None
Path = str | os.PathLike[str] | None
Vertex = tuple[str, Square]


class Puzzle(Definition):
    """A board, pieces and rules. It never changes, and can be compared, hashed and pickled.

    The keywords are the keys of a puzzle file, with those of `[board]` and `[rules]` side by side:

    >>> Puzzle(board="7x5", pieces={"rook": 2, "knight": 4}, wrap="torus", holes=["c3"])
    Puzzle(board='7x5', wrap='torus', holes=['c3'], pieces={'rook': 2, 'knight': 4})

    Every question takes the keywords of `Limits`. With `distinct`, rotations and reflections of a
    solution count once; `up_to` adds "shifts", "kinds" or both. A count with a `checkpoint` saves
    its work in that file as it goes, and the same count resumes from there.
    """

    __slots__ = ()

    def _ask(self, request: Row, limits: Limits, placement: Attempt | None = None) -> Iterator[Any]:
        """Ask about its one board."""
        self._native.measures()  # A range has none, and raises.
        attempt = None if placement is None else self._attempt(placement)._native
        return _work.stream(request, [self._native], limits, attempt)

    def _attempt(self, pieces: Attempt) -> Placement:
        return Placement(self, pieces.squares if isinstance(pieces, Placement) else pieces)

    def _ask_each(self, request: Row, limits: Limits) -> list[Row]:
        """Ask about each of its boards."""
        if self._native.summary() is None:  # A range asks its pieces as it goes.
            self._require_unchanged()
        try:
            return _work.rows(_work.stream(request, [self._native], limits))
        except LimitError as error:
            self._add_best(error)
            raise

    def _add_best(self, error: LimitError) -> None:
        if error._unproved:
            board, squares, error.bound = error._unproved
            puzzle = self.replace(board=board) if self._native.summary() is None else self
            error.best = Placement(puzzle, json.loads(squares))
            error.best._about = About(is_proved=False)

    def _count(self, options: Row, limits: Limits) -> Row:
        [row] = _work.rows(self._ask({"ask": "count", **options}, limits))
        return row

    def count(
        self,
        *,
        distinct: bool = False,
        up_to: Maps = (),
        checkpoint: Path = None,
        **limits: Unpack[Limits],
    ) -> int:
        """Count the solutions, exactly."""
        return int(
            self._count({**_work.classes(distinct, up_to), "checkpoint": checkpoint}, limits)[
                "count"
            ]
        )

    def count_by_amount(
        self,
        *,
        distinct: bool = False,
        up_to: Maps = (),
        checkpoint: Path = None,
        **limits: Unpack[Limits],
    ) -> Amounts:
        """Count the solutions with 0, 1, 2… pieces."""
        classes = _work.classes(distinct, up_to)
        row = self._count({"by_amount": True, "checkpoint": checkpoint, **classes}, limits)
        return Amounts(self, row["by_amount"], classes)

    def count_by_square(
        self,
        *,
        distinct: bool = False,
        up_to: Maps = (),
        checkpoint: Path = None,
        **limits: Unpack[Limits],
    ) -> HeatMap:
        """Count the solutions that occupy each square."""
        classes = _work.classes(distinct, up_to)
        return HeatMap(
            self,
            self._count({"by_square": True, "checkpoint": checkpoint, **classes}, limits),
            classes,
        )

    def estimate(
        self, *, distinct: bool = False, up_to: Maps = (), **limits: Unpack[Limits]
    ) -> float:
        """Estimate the core-hours of `count`."""
        [row] = _work.rows(self._ask({"ask": "estimate", **_work.classes(distinct, up_to)}, limits))
        return float(row["core_hours"])

    def shard(
        self,
        index: int,
        parts: int,
        *,
        distinct: bool = False,
        up_to: Maps = (),
        checkpoint: Path = None,
        **limits: Unpack[Limits],
    ) -> str:
        """Do one part of a count, numbered from 0, for `merge`. It is a shard file's text."""
        if not 0 <= index < parts:
            raise PuzzleError(f"there is no shard {index} of {parts}; they are numbered from 0")
        request = {
            "ask": "count",
            "shard": f"{index + 1}/{parts}",
            "checkpoint": checkpoint,
            **_work.classes(distinct, up_to),
        }
        return _work.file(self._ask(request, limits)).decode()

    def series(
        self,
        *,
        distinct: bool = False,
        up_to: Maps = (),
        by_amount: bool = False,
        checkpoint: Path = None,
        **limits: Unpack[Limits],
    ) -> Rows:
        """Count on each board of a range: a row with its `board`, `width`, `height` and `count`.

        A board that is no rectangle also has its `shape` and `sides` in its row.
        """
        request = {"ask": "count", "by_amount": bool(by_amount), **_work.classes(distinct, up_to)}
        return Rows(self._ask_each({**request, "checkpoint": checkpoint}, limits))

    def optima(self, **limits: Unpack[Limits]) -> list[Row]:
        """Give `optimum` on each board of a range: a row with its `board` and `value`."""
        return self._ask_each({"ask": "optimum"}, limits)

    def optimum(self, **limits: Unpack[Limits]) -> int | None:
        """Give the best value of the objective, or count the pieces with `max` or `min`.

        None means that there is no solution.
        """
        self._native.measures()  # A range has none, and raises.
        value: int | None = self.optima(**limits)[0]["value"]
        return value

    def formula(
        self, *, distinct: bool = False, up_to: Maps = (), **limits: Unpack[Limits]
    ) -> Row | None:
        """Find the recurrence of the counts on a range, which may be endless, as "1.." is.

        It has the keys of the command's JSON, with `proved` among them. None says that none fits.
        """
        request = {"ask": "formula", **_work.classes(distinct, up_to)}
        return next(iter(self._ask_each(request, limits)), None)

    def _solve(self, request: Row, limits: Limits) -> Iterator[Placement]:
        items = self._ask({"ask": "solve", **request}, limits)

        def take() -> Placement | None:
            try:
                item = next(items, None)
            except LimitError as error:
                self._add_best(error)
                raise
            return item and Placement._found(self, item[0], About(*item[1:]))

        # Unlike a generator, this does not end quietly after an exception.
        return iter(take, None)

    def solve(self, *, seed: int | None = None, **limits: Unpack[Limits]) -> Placement | None:
        """Find a solution, the same each time, or prove that there is none.

        With a `seed` the solution varies, on a board of any size. It is not a uniform sample.
        """
        return next(iter(list(self._solve({"seed": _work.seed(seed)}, limits))), None)

    def solutions(
        self, start: int = 0, *, distinct: bool = False, up_to: Maps = (), **limits: Unpack[Limits]
    ) -> Iterator[Placement]:
        """List the solutions in order from number `start`, each when it is asked for."""
        request = {**_work.classes(distinct, up_to), "all": True, "nth": _number(start)}
        return self._solve(request, limits)

    def nth(
        self, index: int, *, distinct: bool = False, up_to: Maps = (), **limits: Unpack[Limits]
    ) -> Placement | None:
        """Give the solution of this index, from 0 and of any size, or None past the last."""
        request = {**_work.classes(distinct, up_to), "nth": _number(index)}
        return next(iter(list(self._solve(request, limits))), None)

    def sample(
        self,
        seed: int | None = None,
        *,
        distinct: bool = False,
        up_to: Maps = (),
        **limits: Unpack[Limits],
    ) -> Placement | None:
        """Draw a solution at random, each equally likely. A seed gives the same one again."""
        request = {**_work.classes(distinct, up_to), "random": True, "seed": _work.seed(seed)}
        return next(iter(list(self._solve(request, limits))), None)

    def check(self, placement: Attempt | None = None, **limits: Unpack[Limits]) -> Check:
        """Say whether there is exactly one solution, or whether a placement is one."""
        [row] = _work.rows(self._ask({"ask": "check", "suggest": True}, limits, placement))
        row["solutions"] = [Placement(self, squares) for squares in row.get("solutions", [])]
        return Check(**{key: row[key] for key in Check.__annotations__ if key in row})

    def explain(self, **limits: Unpack[Limits]) -> Explanation:
        """Give the deductions by which a person would solve it, and its grade."""
        *steps, end = _work.rows(self._ask({"ask": "explain"}, limits))
        limits.pop("progress", None)
        verdict, conflict = end["verdict"], end.get("conflict")
        return Explanation(self, steps, verdict, end["grade"], conflict, end["score"], limits)

    def hint(
        self,
        placement: Attempt | None = None,
        excluded: Squares | None = (),
        **limits: Unpack[Limits],
    ) -> Hint:
        """Give the next deduction from a player's pieces and crosses, or else the first mistake.

        Its `hint` is "step", "mistake", "solved", "several" or "none", and its `text` says more.
        """
        request = {"ask": "hint", "excluded": names(() if excluded is None else excluded)}
        squares = None if placement is None else self._attempt(placement)
        [row] = _work.rows(self._ask(request, limits, squares))
        return Hint(
            row, lambda form: _work.file(self._ask({**request, "format": form}, limits, squares))
        )

    def trace(
        self,
        method: str = "backtrack",
        *,
        limit: int | None = None,
        seed: int | None = None,
        **limits: Unpack[Limits],
    ) -> Trace:
        """List the steps of a search, each with its `action`, `placement` and `text`.

        The method is "backtrack", "forward-checking", "mrv", "arc-consistency" or "min-conflicts".
        The search ends after `limit` solutions, if given. Only min-conflicts takes a `seed`.
        """
        limit = None if limit is None else operator.index(limit)
        request = {"ask": "trace", "method": method, "limit": limit, "seed": _work.seed(seed)}
        return Trace(lambda form: self._ask({**request, "format": form}, limits))

    def methods(
        self,
        method: str | Iterable[str] = (),
        *,
        all: bool = False,
        seed: int | None = None,
        **limits: Unpack[Limits],
    ) -> Rows:
        """Give a row for each method and board: its `placements`, `backtracks` and `solutions`.

        They search for a first solution, or for `all`. Each has 10 seconds, or `timeout`.
        """
        chosen = [method] if isinstance(method, str) else list(method)
        request = {"ask": "methods", "method": chosen, "all": bool(all), "seed": _work.seed(seed)}
        return Rows(self._ask_each(request, limits))

    def attack_graph(self, **limits: Unpack[Limits]) -> list[tuple[Vertex, Vertex]]:
        """List the pairs of pieces that clash, as `networkx.Graph` takes them.

        A piece is the name of its kind and its `Square`. Two pieces on one square clash too.
        """
        [row] = _work.rows(self._ask({"ask": "attackgraph"}, limits))
        square = functools.cache(Square)
        return [((a, square(at)), (b, square(to))) for (a, at), (b, to) in row["edges"]]

    def export(self, format: str = "dimacs", **limits: Unpack[Limits]) -> str:
        """Write it for another solver, as "dimacs" or "lp"."""
        if format not in ("dimacs", "lp"):
            raise PuzzleError(f'the formats are "dimacs" and "lp", not {format!r}')
        return _work.file(self._ask({"ask": "export", "format": format}, limits)).decode()


def _number(index: int) -> str:
    """Give an index from 0 as the command's number, which is from 1."""
    if index < 0:
        raise PuzzleError("the first solution has the index 0")
    return _work.decimal(index + 1)
