"""Pieces on a board."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from standoff import _native, _work
from standoff._definition import Definition
from standoff._drawing import Drawable
from standoff._errors import PuzzleError
from standoff._piece import Piece
from standoff._square import Square, Squares, grid, is_point, key_of, name_of, names


class About(NamedTuple):
    """What is known of a placement that was found. Its `number` is from 1, and in decimal."""

    number: str | None = None
    class_size: int | None = None
    is_proved: bool = True


class Placement(Drawable):
    """Pieces on the board of a puzzle, which need not solve it.

    It is made from the squares of each kind, from a list of squares where there is one kind, or
    from any text that the command's `--placement` takes, such as a FEN.

    It iterates as pairs of a kind's name and a `Square`. As a numpy array it has the top rank
    first, with 0 for an empty square and the number of the kind, from 1, for a piece.
    """

    __slots__ = ("_about", "_native", "_puzzle")

    def __init__(self, puzzle: Definition, squares: Squares | Mapping[Any, Squares]) -> None:
        self._puzzle = puzzle
        self._about = About()
        if not isinstance(squares, str | Mapping):
            squares = _by_kind(puzzle, squares)
        if isinstance(squares, Mapping):
            kinds = [
                (kind.name if isinstance(kind, Piece) else kind, names(at))
                for kind, at in squares.items()
            ]
            self._native = _native.Placement.of(puzzle._native, kinds)
        else:
            self._native = _native.Placement.parse(puzzle._native, squares)

    @classmethod
    def _found(cls, puzzle: Definition, native: _native.Placement, about: About) -> Placement:
        placement = cls.__new__(cls)
        placement._puzzle, placement._native, placement._about = puzzle, native, about
        return placement

    @property
    def puzzle(self) -> Any:
        """The `Puzzle`."""
        return self._puzzle

    @property
    def squares(self) -> dict[str, list[str]]:
        """The squares of each kind, by its name: `{"rook": ["a1", "b2"]}`."""
        return dict(self._native.squares())

    @property
    def fen(self) -> str:
        """The first field of a FEN, with x for a hole and # for a wall. It needs a rectangle."""
        return self._native.fen()

    @property
    def attacked(self) -> list[str]:
        """The squares that some piece attacks."""
        return self._native.attacked()

    @property
    def index(self) -> int | None:
        """Its place in the order, from 0, if that is known."""
        number = self._about.number
        return None if number is None else _work.whole(number) - 1

    @property
    def class_size(self) -> int | None:
        """How many solutions it stands for, if it was found under `distinct` or `up_to`."""
        return self._about.class_size

    def _heading(self) -> str | None:
        return None if self._about.is_proved else "Best found, not proved"

    def _draw(self, form: str) -> bytes:
        request = {"ask": "draw", "format": form, "title": self._heading()}
        return _work.file(_work.stream(request, [self._puzzle._native], placement=self._native))

    def __iter__(self) -> Iterator[tuple[str, Square]]:
        return ((kind, Square(*at)) for kind, at in self._native.pieces())

    def __contains__(self, item: object) -> bool:
        """Say whether it has a piece on a square, or has a pair of a kind and a square."""
        match item:
            case (str() as kind, square):
                return key_of(square) in self.squares.get(kind, [])
        name = key_of(item)
        return any(name in squares for squares in self.squares.values())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        numbers = {kind: number for number, kind in enumerate(self.squares, 1)}
        return grid(self._puzzle, ((square, numbers[kind]) for kind, square in self), dtype)

    def __len__(self) -> int:
        return sum(map(len, self.squares.values()))

    def __bool__(self) -> bool:
        # So that `if puzzle.solve():` holds for a solution without pieces too.
        return True

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Placement):
            return NotImplemented
        return self.squares == other.squares and self._puzzle == other._puzzle

    def __hash__(self) -> int:
        return hash(frozenset((kind, *at) for kind, at in self._native.squares()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Placement, (self._puzzle, self.squares), (None, {"_about": self._about})

    def __repr__(self) -> str:
        return f"Placement({self._puzzle!r}, {self.squares!r})"

    def __str__(self) -> str:
        lines = [self._heading(), self._native.diagram() or str(self.squares)]
        return "\n".join(line for line in lines if line).rstrip()


def _by_kind(puzzle: Definition, pieces: Any) -> str | dict[str, list[str]]:
    """Give the squares of each kind, or else a text that lists squares or ranks."""
    if isinstance(pieces, Square):
        return pieces.name
    if isinstance(pieces, tuple) and is_point(pieces):
        if len(pieces) == len(puzzle.sides) > 2:
            return name_of(pieces)
        if len(pieces) == 2 and puzzle.width != 2:
            raise PuzzleError(
                f"{pieces} could be one square, or the ranks of two pieces\n"
                f"help: write [{pieces}] for the square, or {list(pieces)} for the ranks"
            )
    kinds: dict[str, list[str]] = {}
    if hasattr(pieces, "__array__"):
        import numpy

        array, empty = numpy.asarray(pieces), Placement(puzzle, {})
        if array.shape == numpy.asarray(empty).shape:
            known = dict(enumerate(empty.squares, 1))
            for *further, row, file in numpy.argwhere(array).tolist():
                number = array.item(*further, row, file)
                square = (file, puzzle.height - 1 - row, *further[::-1])
                kinds.setdefault(known.get(number, str(number)), []).append(name_of(square))
            return kinds
        pieces = array.tolist()
    items = list(pieces)
    if not items or not all(isinstance(it, tuple) and isinstance(it[0], str) for it in items):
        return " ".join(map(name_of, items))
    for kind, square in items:
        kinds.setdefault(kind, []).append(name_of(square))
    return kinds
