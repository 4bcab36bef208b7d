"""Pieces of your own."""

from __future__ import annotations

import abc
import copy
from collections.abc import Callable, Iterable
from typing import NamedTuple, cast

from standoff import _native

Pair = tuple[int, int]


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

    def leap(self, square: Pair, step: Pair) -> list[Square]:
        """List the square where one step lands, or none if that is off the board or a wall."""
        return _squares(self._native.leap(square, (step[0], step[1])))

    def ride(self, square: Pair, step: Pair) -> list[Square]:
        """List the squares where a step lands again and again, until an edge or a wall."""
        return _squares(self._native.ride(square, (step[0], step[1])))

    def line(self, square: Pair, step: Pair) -> list[Square]:
        """List the same, but on through walls, which a hopper can jump."""
        return _squares(self._native.line(square, (step[0], step[1])))


class Line(NamedTuple):
    """Squares in the order in which a piece passes them. An obstacle is a wall or another piece."""

    mode: str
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
        """Attack the target, unless an obstacle stands on the way."""
        return cls("lame", [*way, target])


class _NameOfClass:
    """A default that a subclass or an instance can replace in any way, unlike a property."""

    def __get__(self, piece: object, kind: type) -> str:
        return kind.__name__.lower()


class Piece(abc.ABC):
    """A piece of your own. Subclass it, and use an instance as a key of `pieces`.

    A puzzle keeps a copy of it, so changing it afterwards changes no puzzle.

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

    def _asker(self, native: _native.Board) -> Callable[[int, int], object]:
        board = Board(native)

        def ask(file: int, rank: int) -> object:
            square = Square(file, rank)
            attacks, lines = self.attacks(board, square), self.lines(board, square)
            if attacks is None:
                raise TypeError(f"the `attacks` of {self.name} on {square} returns nothing")
            told = None if lines is None else [(it.mode, self._pairs(it.squares)) for it in lines]
            return self._pairs(attacks), told

        return ask

    def _pairs(self, squares: Iterable[Pair]) -> list[Pair]:
        pairs = list(squares)
        for pair in pairs:
            if not isinstance(pair, tuple):
                raise TypeError(f"{self.name} gives {pair!r}, and a square is (file, rank)")
        return pairs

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
