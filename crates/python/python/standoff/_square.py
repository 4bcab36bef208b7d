"""A square, and the forms in which one may be given."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from standoff import _native
from standoff._errors import PuzzleError

if TYPE_CHECKING:
    from typing_extensions import Self

# The coordinates of a square, or the parts of a step.
Point = tuple[int, ...]
Squares = str | Point | Iterable[str | Sequence[int]]


class _FileAndRank(NamedTuple):
    file: int
    rank: int


class Square(_FileAndRank):
    """A square, counted from 0 at the bottom left. It prints as its name, such as a1.

    It is the tuple (file, rank). In a box the tuple goes on with the further coordinates, so
    `Square(1, 2, 1)` is b3.2.
    """

    __slots__ = ()

    def __new__(cls, file: int | str | Point, rank: int | None = None, *further: int) -> Self:
        """Make a square from its coordinates, or from a name such as "b5"."""
        if rank is None and isinstance(file, str):
            return tuple.__new__(cls, _native.coordinates(file))
        point: Any = file if rank is None else (file, rank, *further)
        if not is_point(point):
            raise TypeError('a square is made from its name, such as "b5", or from whole numbers')
        return tuple.__new__(cls, point)

    @property
    def coordinates(self) -> Point:
        """Its file, its rank and any further coordinates."""
        return tuple(self)

    @property
    def further(self) -> Point:
        """The coordinates after the rank, which only a square of a box has."""
        return self.coordinates[2:]

    @property
    def name(self) -> str:
        """Its name, in which the numbers start at 1."""
        if min(self) < 0:
            raise PuzzleError(f"{tuple(self)} is no square; files and ranks are counted from 0")
        letters, rest = "", self.file + 1
        while rest > 0:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("a") + letter) + letters
        return letters + ".".join(str(coordinate + 1) for coordinate in self.coordinates[1:])

    if not TYPE_CHECKING:
        # The named tuple's own would drop the further coordinates.
        def _replace(self, **changes):
            return type(self)(*_FileAndRank(*self[:2])._replace(**changes), *self.further)

        __replace__ = _replace

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        if self.further:
            return f"{type(self).__name__}{self.coordinates}"
        return super().__repr__()


def is_point(value: object) -> bool:
    """Say whether a value is the coordinates of one square."""
    if not isinstance(value, tuple | list) or len(value) < 2:
        return False
    return all(isinstance(it, numbers.Integral) and not isinstance(it, bool) for it in value)


def name_of(square: Any) -> str:
    """Give a square's name. Any other text is left for the reader, which knows sets too."""
    square = square.tolist() if hasattr(square, "tolist") else square
    if not is_point(square):
        return str(square)
    return Square(*map(int, square)).name


def key_of(square: Any) -> str:
    """Give the name under which a square is looked up. What is no square finds nothing."""
    try:
        return Square(name_of(square)).name
    except PuzzleError:
        return str(square)


def names(squares: Squares) -> list[str]:
    """Give the names of some squares, which may be one string or one square."""
    if isinstance(squares, str):
        return squares.replace(",", " ").split()
    squares = squares.tolist() if hasattr(squares, "tolist") else squares
    return [name_of(squares)] if is_point(squares) else [*map(name_of, squares)]


def grid(puzzle: Any, values: Iterable[tuple[Point, int]], dtype: Any) -> Any:
    """Give a numpy array with the top rank first, and the further coordinates of a box in front."""
    import numpy

    listed = list(values)
    if dtype is None:
        dtype = numpy.int64 if all(value < 1 << 63 for _, value in listed) else object
    array = numpy.zeros((*puzzle.sides[:1:-1], puzzle.height, puzzle.width), dtype)
    for (file, rank, *further), value in listed:
        place = (*further[::-1], -1 - rank, file)
        array[place] = value
    return array
