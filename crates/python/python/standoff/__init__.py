"""Places chess pieces so that none attacks another: solve, list, count, maximise, compare.

>>> import standoff
>>> standoff.Puzzle(board=8).count()
92
"""

from standoff._answers import Amounts, Check, Explanation, HeatMap, Hint, Rows, Trace
from standoff._drawing import Drawable
from standoff._errors import HintWarning, LimitError, PuzzleError
from standoff._functions import booklet, compare, draw_attacks, generate, merge
from standoff._native import VERSION as _VERSION
from standoff._piece import Board, Line, Piece
from standoff._placement import Placement
from standoff._puzzle import Puzzle
from standoff._square import Square
from standoff._work import Limits

__version__: str = _VERSION

__all__ = [
    "Amounts",
    "Board",
    "Check",
    "Drawable",
    "Explanation",
    "HeatMap",
    "Hint",
    "HintWarning",
    "LimitError",
    "Limits",
    "Line",
    "Piece",
    "Placement",
    "Puzzle",
    "PuzzleError",
    "Rows",
    "Square",
    "Trace",
    "booklet",
    "compare",
    "draw_attacks",
    "generate",
    "merge",
]
