"""Pieces of your own."""

from __future__ import annotations

import abc
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from standoff import _native
from standoff._errors import LimitError

Pair = tuple[int, int]

# In the table of one piece on one board: 8 bytes each.
_MOST_SQUARES = 1 << 26


class Square(NamedTuple):
    """A square, counted from 0 at the bottom left. It prints as its name, such as a1."""

    file: int
    rank: int

    def __str__(self) -> str:
        letters, rest = "", self.file + 1
        while rest > 0:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("a") + letter) + letters
        return f"{letters}{self.rank + 1}"


def _squares(pairs: Iterable[Pair]) -> list[Square]:
    return [Square(*pair) for pair in pairs]


class Board:
    """The board that a piece is asked about. A step is (right, forward), in that one direction.

    Attributes:
        width: The number of files.
        height: The number of ranks.
        wrap: "none", "cylinder", "torus", "mobius" or "klein".
        holes: The squares that attacks pass over.
        walls: The squares that end a ride.
    """

    def __init__(self, native: _native.Board) -> None:
        self._native = native
        self.width, self.height = native.size()
        self.wrap = native.wrap()
        self.holes = frozenset(_squares(native.holes()))
        self.walls = frozenset(_squares(native.walls()))

    def squares(self) -> list[Square]:
        """List all the squares, file by file, with the holes and walls."""
        return [Square(file, rank) for file in range(self.width) for rank in range(self.height)]

    def leap(self, square: Pair, step: Pair) -> list[Square]:
        """List the square where one step lands, or none if that is off the board or a wall."""
        return _squares(self._native.leap(square, step))

    def ride(self, square: Pair, step: Pair) -> list[Square]:
        """List the squares where a step lands again and again, until an edge or a wall."""
        return _squares(self._native.ride(square, step))

    def line(self, square: Pair, step: Pair) -> list[Square]:
        """List the same, but on through walls, which a hopper can jump."""
        return _squares(self._native.line(square, step))


class Line(NamedTuple):
    """Squares in the order in which a piece passes them. An obstacle is a wall or another piece."""

    sort: str
    squares: list[Pair]

    @classmethod
    def ride(cls, squares: Iterable[Pair]) -> Line:
        """Attack up to and including the first obstacle. A leap is a ride of one square."""
        return cls("ride", list(squares))

    @classmethod
    def hop(cls, squares: Iterable[Pair]) -> Line:
        """Attack the one square after the first obstacle, as a grasshopper does."""
        return cls("hop", list(squares))

    @classmethod
    def cannon(cls, squares: Iterable[Pair]) -> Line:
        """Attack after the first obstacle, up to and including the second."""
        return cls("cannon", list(squares))

    @classmethod
    def lame(cls, way: Iterable[Pair], target: Pair) -> Line:
        """Attack the target, which is on the board, unless an obstacle stands on the way."""
        return cls("lame", [*way, target])


class Piece(abc.ABC):
    """A piece of your own. Subclass it, and use an instance as a key of `pieces`.

    Two pieces are equal if they are of one class and have the same attributes.

    Attributes:
        name: What its kind is called. By default, the name of its class in lower case.
        symbol: Its character on a board. By default, its initial.
        side: "white", "black" or None, for `allow_attacks="same-side"`. It turns no moves.
        rides: Whether another piece could change its attacks. Set it to False for a leaper.
    """

    name: str
    symbol: str | None = None
    side: str | None = None
    rides: bool = True

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if "name" not in vars(cls) and "name" not in cls.__annotations__:
            cls.name = cls.__name__.lower()

    @abc.abstractmethod
    def attacks(self, board: Board, square: Square) -> Iterable[Pair]:
        """Give the squares that it attacks from `square`, with no other piece on the board.

        It is asked once for each square. Repeats, and squares off the board, are passed over.
        """

    def lines(self, board: Board, square: Square) -> Iterable[Line] | None:
        """Give its lines from `square`, which say how other pieces change its attacks.

        A piece that rides needs them in a puzzle where it can be blocked. With no other piece on
        the board, they must give `attacks`.
        """
        return None

    def _tabulate(self, native: _native.Board) -> Iterator[tuple[list[Pair], list[Line] | None]]:
        board, size = Board(native), 0
        for square in board.squares():
            attacks, told = list(self.attacks(board, square)), self.lines(board, square)
            lines = None if told is None else list(told)
            size += len(attacks) + sum(len(line.squares) for line in lines or ())
            if size > _MOST_SQUARES:
                raise LimitError(
                    f"{self.name} attacks more than the limit of {_MOST_SQUARES} squares in all"
                )
            yield attacks, lines

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        attributes = ", ".join(f"{key}={value!r}" for key, value in vars(self).items())
        return f"{type(self).__name__}({attributes})"
