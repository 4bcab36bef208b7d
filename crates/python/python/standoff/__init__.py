"""Places chess pieces so that none attacks another: solve, list, count, maximise, compare.

>>> import standoff
>>> standoff.Puzzle(board=8).count()
92
"""

from standoff._answers import Check, Explanation, HeatMap
from standoff._drawing import Drawable
from standoff._errors import LimitError, PuzzleError
from standoff._functions import booklet, compare, generate, merge
from standoff._native import VERSION as _VERSION
from standoff._piece import Board, Line, Piece, Square
from standoff._placement import Placement
from standoff._puzzle import Puzzle
from standoff._work import Limits

__version__: str = _VERSION

__all__ = [
    "Board",
    "Check",
    "Drawable",
    "Explanation",
    "HeatMap",
    "LimitError",
    "Limits",
    "Line",
    "Piece",
    "Placement",
    "Puzzle",
    "PuzzleError",
    "Square",
    "booklet",
    "compare",
    "generate",
    "merge",
]
