"""A puzzle, and what can be asked of it."""

from __future__ import annotations

import copy
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from standoff import _native, _work
from standoff._answers import Check, Explanation, HeatMap
from standoff._drawing import Drawable
from standoff._errors import LimitError, PuzzleError
from standoff._keywords import Keys, keys_of, keywords_of
from standoff._piece import Piece, fixed
from standoff._placement import About, Placement, Squares, names
from standoff._work import Limits, Row

if TYPE_CHECKING:
    from typing_extensions import Unpack

Attempt = Placement | Squares | Mapping[Any, Squares]
Maps = str | Iterable[str] | None

_UNPROVED = About(is_proved=False)

# The reader refuses a file of this size, so no more need be read of a larger one.
_TOO_LARGE = (4 << 20) + 1


class Puzzle(Drawable):
    """A board, pieces and rules. It never changes, and can be compared, hashed and pickled.

    The keywords are the keys of a puzzle file, with those of `[board]` and `[rules]` side by side:

    >>> Puzzle(board="7x5", pieces={"rook": 2, "knight": 4}, wrap="torus", holes=["c3"])
    Puzzle(board='7x5', wrap='torus', holes=['c3'], pieces={'rook': 2, 'knight': 4})

    Every question takes the keywords of `Limits`. With `distinct`, rotations and reflections of a
    solution count once; `up_to` adds "shifts", "kinds" or both.
    """

    __slots__ = ("_has_inferred_stars", "_native", "_own")

    def __init__(self, board: Any = None, **keys: Any) -> None:
        self._fill(None, *keys_of({"board": board, **keys}))

    def _fill(self, name: str | None, contents: bytes | Keys, own: Iterable[Piece]) -> None:
        self._own = tuple(map(fixed, own))
        self._native = _native.Puzzle(name, contents, self._own)
        self._has_inferred_stars = self._native.has_inferred_stars()

    def __getstate__(self) -> tuple[Any, ...]:
        return self._native.toml(), self._own, self._native.digest(), self._has_inferred_stars

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._restore(*state)

    def _restore(
        self, text: str, own: Sequence[Piece], digest: int | None = None, inferred: bool = False
    ) -> None:
        self._fill(None, text.encode(), own)
        self._has_inferred_stars = inferred
        if own and digest not in (None, self._native.digest()):
            raise PuzzleError(
                f"{' or '.join(piece.name for piece in own)} no longer attacks as it did when its"
                " puzzle was made\nhelp: keep what a piece depends on in the instance, not in its"
                " class or a global"
            )

    def _require_unchanged(self) -> None:
        """Check the pieces before they are asked again. No copy holds a global that they read."""
        if self._own:
            copy.copy(self)

    @classmethod
    def _read(cls, name: str | None, contents: bytes | Keys, own: Sequence[Piece] = ()) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._fill(name, contents, own)
        return puzzle

    @classmethod
    def parse(cls, text: str | bytes) -> Puzzle:
        """Read a puzzle file's text, a pasted grid of regions, or a puzz.link address."""
        return cls._read(
            "the text", text.encode(errors="replace") if isinstance(text, str) else text
        )

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Puzzle:
        """Read a file in any form that the command reads."""
        return cls._read(*_contents(path))

    @classmethod
    def load_all(cls, path: str | os.PathLike[str]) -> list[Puzzle]:
        """Read a file of several puzzles, as the command's `generate --limit` writes it."""
        return [cls._read(None, keys) for keys in _native.Puzzle.keys_in(*_contents(path))]

    def replace(self, **keys: Any) -> Puzzle:
        """Give the puzzle with these keys in place of its own. None removes a key.

        Where that makes another puzzle, the old `name` and `description` are left behind.
        """
        if keys.keys() & {"width", "height"} and not keys.keys() & {"board", "size"}:
            keys = {"board": None, "width": self.width, "height": self.height, **keys}
        if self._has_inferred_stars and "regions" in keys and "stars" not in keys:
            keys = {"stars": None, "pieces": None, **keys}
        if "pieces" not in keys:
            self._require_unchanged()
        untitled = self._with({"name": None, "description": None, **keys})
        is_titled = self.keywords.keys() & {"name", "description"}
        return self._with(keys) if is_titled and untitled == self else untitled

    def _with(self, keys: Mapping[str, Any]) -> Puzzle:
        puzzle = self._read(None, *keys_of(keys, self._native, self._own))
        if not keys.keys() & {"stars", "pieces"}:
            puzzle._has_inferred_stars |= self._has_inferred_stars
        return puzzle

    @property
    def name(self) -> str | None:
        """Its title."""
        return self.keywords.get("name")

    @property
    def width(self) -> int:
        """The number of files."""
        return self._native.size()[0]

    @property
    def height(self) -> int:
        """The number of ranks."""
        return self._native.size()[1]

    @property
    def keywords(self) -> dict[str, Any]:
        """The keywords that make it, in their usual spelling."""
        return keywords_of(self._native, map(fixed, self._own))

    @property
    def toml(self) -> str:
        """Its puzzle file. A puzzle with a `Piece` of your own has none."""
        if self._own:
            raise PuzzleError(f"a puzzle file cannot say how {self._own[0].name} attacks")
        return self._native.toml()

    @property
    def url(self) -> str | None:
        """Its address on puzz.link, if it is a plain Queens or Star Battle puzzle."""
        return None if self._own else self._native.url()

    @property
    def notes(self) -> list[str]:
        """How it was read, and what may be amiss with it, as the command hints."""
        return self._native.notes()

    def _board(self) -> list[_native.Puzzle]:
        self._native.size()  # A range has none, and raises.
        return [self._native]

    def _boards(self) -> list[_native.Puzzle]:
        if self._native.summary() is None:  # A range asks its pieces as it goes.
            self._require_unchanged()
        return [self._native]

    def _count(self, census: str, classes: Row, limits: Limits) -> Row:
        [row] = _work.rows(
            {"ask": "count", "census": census, "classes": classes}, self._board(), limits
        )
        return row

    def count(self, *, distinct: bool = False, up_to: Maps = (), **limits: Unpack[Limits]) -> int:
        """Count the solutions, exactly."""
        return int(self._count("total", _work.classes(distinct, up_to), limits)["count"])

    def count_by_amount(
        self, *, distinct: bool = False, up_to: Maps = (), **limits: Unpack[Limits]
    ) -> list[int]:
        """Count the solutions with 0, 1, 2… pieces."""
        return list(self._count("by-amount", _work.classes(distinct, up_to), limits)["by_amount"])

    def count_by_square(
        self, *, distinct: bool = False, up_to: Maps = (), **limits: Unpack[Limits]
    ) -> HeatMap:
        """Count the solutions that occupy each square."""
        classes = _work.classes(distinct, up_to)
        return HeatMap(self, self._count("by-square", classes, limits), classes)

    def estimate(
        self, *, distinct: bool = False, up_to: Maps = (), **limits: Unpack[Limits]
    ) -> float:
        """Estimate the core-hours of `count`."""
        [row] = _work.rows(
            {"ask": "estimate", "classes": _work.classes(distinct, up_to)}, self._board(), limits
        )
        return float(row["core_hours"])

    def shard(
        self,
        index: int,
        parts: int,
        *,
        distinct: bool = False,
        up_to: Maps = (),
        **limits: Unpack[Limits],
    ) -> str:
        """Do one part of a count, numbered from 0, for `merge`. It is a shard file's text."""
        if not 0 <= index < parts:
            raise PuzzleError(f"there is no shard {index} of {parts}; they are numbered from 0")
        request = {"ask": "count", "census": "total", "classes": _work.classes(distinct, up_to)}
        [text] = _work.stream({**request, "shard": [index + 1, parts]}, self._board(), limits)
        return str(json.loads(text))

    def series(
        self,
        *,
        distinct: bool = False,
        up_to: Maps = (),
        by_amount: bool = False,
        **limits: Unpack[Limits],
    ) -> list[Row]:
        """Count on each board of a range: a row with its `board`, `width`, `height` and `count`."""
        census = "by-amount" if by_amount else "total"
        request = {"ask": "count", "census": census, "classes": _work.classes(distinct, up_to)}
        return _work.rows(request, self._boards(), limits)

    def optima(self, **limits: Unpack[Limits]) -> list[Row]:
        """Give `optimum` on each board of a range: a row with its `board` and `value`."""
        try:
            return _work.rows({"ask": "optimum"}, self._boards(), limits)
        except LimitError as error:
            *done, last = error.rows or [{"proved": True}]
            if not last["proved"]:
                error.rows, error.bound = done, last.get("bound")
                error.best = Placement(self.replace(board=last["board"]), last["placement"])
                error.best._about = _UNPROVED
            raise

    def optimum(self, **limits: Unpack[Limits]) -> int | None:
        """Count the pieces of the kinds with `max` or `min`. None means no solution."""
        self._board()
        value: int | None = self.optima(**limits)[0]["value"]
        return value

    def formula(
        self, *, distinct: bool = False, up_to: Maps = (), **limits: Unpack[Limits]
    ) -> Row | None:
        """Find the recurrence of the counts on a range, which may be endless, as "1.." is.

        It has the keys of the command's JSON, with `proved` among them. None says that none fits.
        """
        request = {"ask": "formula", "classes": _work.classes(distinct, up_to)}
        return next(iter(_work.rows(request, self._boards(), limits)), None)

    def _solve(self, request: Row, limits: Limits) -> Iterator[Placement]:
        items = _work.stream({"ask": "solve", "all": False, **request}, self._board(), limits)

        def proved(
            item: tuple[_native.Placement, str | None, int | None, bool, int | None],
        ) -> Placement:
            native, number, class_size, is_proved, bound = item
            try:
                # What follows the best so far is the limit that made it so.
                if not is_proved:
                    next(items)
            except LimitError as error:
                error.best, error.bound = Placement._found(self, native, _UNPROVED), bound
                raise
            return Placement._found(self, native, About(number, class_size))

        return map(proved, items)

    def solve(self, **limits: Unpack[Limits]) -> Placement | None:
        """Find a solution, the same each time, or prove that there is none."""
        return next(iter(list(self._solve({"classes": _work.classes(False, ())}, limits))), None)

    def solutions(
        self, start: int = 0, *, distinct: bool = False, up_to: Maps = (), **limits: Unpack[Limits]
    ) -> Iterator[Placement]:
        """List the solutions in order from number `start`, each when it is asked for."""
        request = {"classes": _work.classes(distinct, up_to), "all": True, "nth": _number(start)}
        return self._solve(request, limits)

    def nth(
        self, index: int, *, distinct: bool = False, up_to: Maps = (), **limits: Unpack[Limits]
    ) -> Placement | None:
        """Give the solution of this index, from 0 and of any size, or None past the last."""
        request = {"classes": _work.classes(distinct, up_to), "nth": _number(index)}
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
        request = {"classes": _work.classes(distinct, up_to), "seed": _work.seed(seed)}
        return next(iter(list(self._solve(request, limits))), None)

    def _attempt(self, placement: Attempt | None) -> _native.Placement | None:
        if placement is None:
            return None
        squares = placement.squares if isinstance(placement, Placement) else placement
        return Placement(self, squares)._native

    def check(self, placement: Attempt | None = None, **limits: Unpack[Limits]) -> Check:
        """Say whether there is exactly one solution, or whether a placement is one."""
        [row] = _work.rows({"ask": "check"}, self._board(), limits, self._attempt(placement))
        row["solutions"] = [Placement(self, squares) for squares in row.get("solutions", [])]
        return Check(**{key: row[key] for key in Check.__annotations__ if key in row})

    def explain(self, **limits: Unpack[Limits]) -> Explanation:
        """Give the deductions by which a person would solve it, and its grade."""
        *steps, end = _work.rows({"ask": "explain"}, self._board(), limits)
        return Explanation(self, steps, end["verdict"], end["grade"], end.get("conflict"))

    def hint(
        self,
        placement: Attempt | None = None,
        excluded: Squares | None = (),
        **limits: Unpack[Limits],
    ) -> Row:
        """Give the next deduction from a player's pieces and crosses, or else the first mistake.

        Its `hint` is "step", "mistake", "solved", "several" or "none", and its `text` says more.
        """
        request = {"ask": "hint", "excluded": names(() if excluded is None else excluded)}
        [row] = _work.rows(request, self._board(), limits, self._attempt(placement))
        return row

    def trace(self, **limits: Unpack[Limits]) -> Iterator[Row]:
        """List the steps of the textbook search, each with `action`, `square` and `placement`."""
        return map(json.loads, _work.stream({"ask": "trace"}, self._board(), limits))

    def export(self, format: str = "dimacs", **limits: Unpack[Limits]) -> str:
        """Write it for another solver, as "dimacs" or "lp"."""
        if format not in ("dimacs", "lp"):
            raise PuzzleError(f'the formats are "dimacs" and "lp", not {format!r}')
        [text] = _work.stream({"ask": "export", "is_linear": format == "lp"}, self._board(), limits)
        return str(text.decode())

    def _draw(self, form: str) -> bytes:
        return _work.picture({"sort": "position"}, form, self._board(), {})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        # On one board the meaning has all that a piece does. On a range it has only a part.
        kinds = [{type(piece) for piece in puzzle._own} for puzzle in (self, other)]
        return kinds[0] == kinds[1] and self._native.meaning() == other._native.meaning()

    def __hash__(self) -> int:
        return hash(self._native.meaning())

    def __repr__(self) -> str:
        return f"Puzzle({', '.join(f'{key}={value!r}' for key, value in self.keywords.items())})"

    def __str__(self) -> str:
        return self._native.summary() or repr(self)


def _number(index: int) -> str:
    """Give an index from 0 as the command's number, which is from 1."""
    if index < 0:
        raise PuzzleError("the first solution has the index 0")
    return _work.decimal(index + 1)


def _contents(path: str | os.PathLike[str]) -> tuple[str, bytes]:
    """Give a file's name for messages, and its bytes."""
    with open(path, "rb") as file:
        return os.fsencode(path).decode(errors="replace"), file.read(_TOO_LARGE)
