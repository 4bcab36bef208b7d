"""The board, pieces and rules of a puzzle, apart from what can be asked of it."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from standoff import _native, _work
from standoff._drawing import Drawable
from standoff._errors import PuzzleError
from standoff._keywords import Keys, keys_of, keywords_of
from standoff._piece import Piece, fixed

if TYPE_CHECKING:
    from typing_extensions import Self

# The reader refuses a file of this size, so no more need be read of a larger one.
_TOO_LARGE = (32 << 20) + 1
_KEYS_THAT_KEEP_MARKS = {"name", "description", "crowns", "stars"}


class Definition(Drawable):
    """The half of a `Puzzle` that its answers need to know."""

    __slots__ = ("_has_inferred_stars", "_native", "_own")

    def __init__(self, board: Any = None, **keys: Any) -> None:
        self._fill(None, *keys_of({"board": board, **keys}))

    def _fill(
        self, name: str | None, contents: bytes | Keys, own: Iterable[Piece], marks: object = None
    ) -> None:
        self._own = tuple(map(fixed, own))
        self._native = _native.Puzzle(name, contents, self._own, marks)
        self._has_inferred_stars = self._native.has_inferred_stars()

    def __getstate__(self) -> tuple[Any, ...]:
        native = self._native
        return native.toml(), self._own, native.digest(), self._has_inferred_stars, native.marks()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._restore(*state)

    def _restore(
        self,
        text: str,
        own: Sequence[Piece],
        digest: int | None = None,
        inferred: bool = False,
        marks: object = None,
    ) -> None:
        self._fill(None, text.encode(), own, marks)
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
    def _read(
        cls,
        name: str | None,
        contents: bytes | Keys,
        own: Sequence[Piece] = (),
        marks: object = None,
    ) -> Self:
        puzzle = cls.__new__(cls)
        puzzle._fill(name, contents, own, marks)
        return puzzle

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """Read a puzzle file's text, a grid of regions, a puzz.link address, or an image."""
        return cls._read(
            "the text", text.encode(errors="replace") if isinstance(text, str) else text
        )

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a file in any form that the command reads, such as a screenshot.

        The player's marks in a screenshot are where `hint` starts from.
        """
        return cls._read(*_contents(path))

    @classmethod
    def load_all(cls, path: str | os.PathLike[str]) -> list[Self]:
        """Read a file of several puzzles, as the command's `generate --limit` writes it."""
        return [cls._read(None, keys) for keys in _native.Puzzle.keys_in(*_contents(path))]

    def replace(self, **keys: Any) -> Self:
        """Give the puzzle with these keys in place of its own. None removes a key.

        Where that makes another puzzle, the old `name` and `description` are left behind. The
        marks of a screenshot stay if only `name`, `description`, `crowns` or `stars` change.
        """
        if keys.keys() & {"width", "height"} and not keys.keys() & {"board", "size"}:
            if len(self.sides) != 2:
                raise PuzzleError(
                    "a width and a height do not give the size of this board\n"
                    "help: give the whole size, with `board`"
                )
            keys = {"board": None, "width": self.width, "height": self.height, **keys}
        if self._has_inferred_stars and "regions" in keys and "stars" not in keys:
            keys = {"stars": None, "pieces": None, **keys}
        if "pieces" not in keys:
            self._require_unchanged()
        untitled = self._with({"name": None, "description": None, **keys})
        is_titled = self.keywords.keys() & {"name", "description"}
        return self._with(keys) if is_titled and untitled == self else untitled

    def _with(self, keys: Mapping[str, Any]) -> Self:
        rules = keys.get("rules")
        changed = {*keys, *rules} - {"rules"} if isinstance(rules, Mapping) else {*keys}
        marks = self._native.marks() if changed <= _KEYS_THAT_KEEP_MARKS else None
        puzzle = self._read(None, *keys_of(keys, self._native, self._own), marks)
        if not keys.keys() & {"stars", "pieces"}:
            puzzle._has_inferred_stars |= self._has_inferred_stars
        return puzzle

    @property
    def name(self) -> str | None:
        """Its title."""
        return self.keywords.get("name")

    @property
    def shape(self) -> str:
        """One of "rectangle", "rhombus", "triangle" and "hexagon". A box is a "rectangle" too."""
        return self._native.measures()[0]

    @property
    def sides(self) -> tuple[int, ...]:
        """The lengths of the board's sides. A triangle or a hexagon has just one number."""
        return tuple(self._native.measures()[1])

    @property
    def width(self) -> int:
        """The number of files, which is 11 on a hexagon of side 6."""
        return self._native.measures()[2]

    @property
    def height(self) -> int:
        """The number of ranks."""
        return self._native.measures()[3]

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

    def _draw(self, form: str) -> bytes:
        return _work.file(_work.stream({"ask": "draw", "format": form}, [self._native]))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Definition):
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


def _contents(path: str | os.PathLike[str]) -> tuple[str, bytes]:
    """Give a file's name for messages, and its bytes."""
    with open(path, "rb") as file:
        return os.fsencode(path).decode(errors="replace"), file.read(_TOO_LARGE)
