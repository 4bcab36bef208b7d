"""Pieces of your own."""

from __future__ import annotations

import abc
import copy
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, cast

from standoff import _native
from standoff._drawing import Drawable
from standoff._square import Point, Square


def _squares(points: Iterable[Sequence[int]]) -> list[Square]:
    return [tuple.__new__(Square, point) for point in points]


class Board:
    """The board that a piece is asked about. `square in board` says whether it has a square.

    A step is (right, forward), in that one direction. In a box it has a part for each dimension,
    and parts that it lacks are 0. The six neighbours of a hexagonal cell are at ±(1, 0), ±(0, 1)
    and ±(1, -1).

    Attributes:
        shape: "rectangle", "rhombus", "triangle" or "hexagon". A box is a "rectangle" too.
        sides: The lengths of its sides. A triangle or a hexagon has just one number.
        dimensions: How many coordinates its squares have.
        is_rectangle: Whether it is neither a box nor made of hexagonal cells.
        width: The number of files.
        height: The number of ranks.
        wrap: "none", "cylinder", "torus", "mobius" or "klein".
        holes: The squares that attacks pass over.
        walls: The squares that end a ride.
    """

    def __init__(self, native: _native.Board) -> None:
        self._native = native
        self.shape, sides, self.width, self.height = native.measures()
        self.sides = tuple(sides)
        self.dimensions = native.dimensions()
        self.is_rectangle = native.is_rectangle()
        self.wrap = native.wrap()
        self.holes = frozenset(_squares(native.holes()))
        self.walls = frozenset(_squares(native.walls()))

    def steps(self, leap: Iterable[int]) -> list[Point]:
        """List the steps that a leap makes here, in all directions.

        A knight's (2, 1) makes 8 on a rectangle, 12 on hexagonal cells and 24 in a cube.
        """
        return [tuple(step) for step in self._native.steps(tuple(leap))]

    def leap(self, square: Point | str, step: Iterable[int]) -> list[Square]:
        """List the square where one step lands, or none if that is off the board or a wall."""
        return _squares(self._native.leap(self._checked(square), tuple(step)))

    def ride(self, square: Point | str, step: Iterable[int]) -> list[Square]:
        """List the squares where a step lands again and again, until an edge or a wall."""
        return _squares(self._native.ride(self._checked(square), tuple(step)))

    def line(self, square: Point | str, step: Iterable[int]) -> list[Square]:
        """List the same, but on through walls, which a hopper can jump."""
        return _squares(self._native.line(self._checked(square), tuple(step)))

    def __contains__(self, square: Point | str) -> bool:
        return self._native.contains(self._checked(square))

    def _checked(self, square: Point | str, subject: str = "the board is asked about") -> Point:
        """Refuse what is no square, which would otherwise pass for one off the board."""
        square = Square(square) if isinstance(square, str) else square
        if isinstance(square, tuple) and len(square) == self.dimensions:
            return square
        form = "(file, rank)" if self.dimensions == 2 else f"a tuple of {self.dimensions} numbers"
        raise TypeError(f"{subject} {square!r}, and a square is {form}")


class Line(NamedTuple):
    """Squares in the order in which a piece passes them. An obstacle is a wall or another piece."""

    mode: str
    squares: list[Point]

    @classmethod
    def ride(cls, squares: Iterable[Point]) -> Line:
        """Attack up to and including the first obstacle. A leap is a ride of one square."""
        return cls("ride", list(squares))

    @classmethod
    def hop(cls, squares: Iterable[Point]) -> Line:
        """Attack the one square after the first obstacle, as a grasshopper does."""
        return cls("hop", list(squares))

    @classmethod
    def cannon(cls, squares: Iterable[Point]) -> Line:
        """Attack after the first obstacle, up to and including the second."""
        return cls("cannon", list(squares))

    @classmethod
    def lame(cls, way: Iterable[Point], target: Point) -> Line:
        """Attack the target, unless an obstacle stands on the way."""
        return cls("lame", [*way, target])


class _NameOfClass:
    """A default that a subclass or an instance can replace in any way, unlike a property."""

    def __get__(self, piece: object, kind: type) -> str:
        return kind.__name__.lower()


class Piece(Drawable, abc.ABC):
    """A piece of your own. Subclass it, and use an instance as a key of `pieces`.

    A puzzle keeps a copy of it, so changing it afterwards changes no puzzle. It draws itself
    with the squares that it attacks.

    Attributes:
        name: What its kind is called. By default, the name of its class in lower case.
        symbol: Its character on a board. By default, its initial.
        side: "white", "black" or None, for `allow_attacks="same-side"`. It turns no moves.
        rides: Whether another piece could change its attacks. Set it to False for a leaper.
    """

    name: str = cast(str, _NameOfClass())
    symbol: str | None = None
    side: str | None = None
    rides: bool = True

    @abc.abstractmethod
    def attacks(self, board: Board, square: Square) -> Iterable[Point]:
        """Give the squares that it attacks from `square`, with no other piece on the board.

        It is asked once for each square. Repeats, and squares off the board, are passed over.
        """

    def lines(self, board: Board, square: Square) -> Iterable[Line] | None:
        """Give its lines from `square`, which say how other pieces change its attacks.

        A piece that rides needs them in a puzzle where it can be blocked. With no other piece on
        the board, they must give `attacks`.
        """
        return None

    def supports(self, board: Board) -> bool:
        """Say whether it was written for such a board. This is asked before any square.

        Unless it says so, a piece is refused on all but rectangles, because its steps would mean
        something else in a box or on hexagonal cells.
        """
        return board.is_rectangle

    def _draw(self, form: str) -> bytes:
        from standoff._functions import draw_attacks  # A puzzle needs this module first.

        return draw_attacks(self)._draw(form)

    def _supports(self, native: _native.Board) -> bool:
        return self.supports(Board(native))

    def _asker(self, native: _native.Board) -> Callable[[Sequence[int]], object]:
        board, subject = Board(native), f"{self.name} gives"

        def checked(squares: Iterable[Point]) -> list[Point]:
            return [board._checked(square, subject) for square in squares]

        def ask(coordinates: Sequence[int]) -> object:
            square = Square(*coordinates)
            attacks, lines = self.attacks(board, square), self.lines(board, square)
            if attacks is None:
                raise TypeError(f"the `attacks` of {self.name} on {square} returns nothing")
            told = None if lines is None else [(it.mode, checked(it.squares)) for it in lines]
            return checked(attacks), told

        return ask

    def __repr__(self) -> str:
        attributes = ", ".join(f"{key}={value!r}" for key, value in vars(self).items())
        return f"{type(self).__name__}({attributes})"


def fixed(piece: Piece) -> Piece:
    """Give a copy that later changes do not reach."""
    try:
        return copy.deepcopy(piece)
    except TypeError:
        # It holds something that has no copy, such as a lock.
        return copy.copy(piece)
