"""Things that draw themselves."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

from standoff import _native
from standoff._errors import LimitError, PuzzleError


class Drawable:
    """Something with a picture, which a notebook shows by itself."""

    __slots__ = ()

    def _draw(self, form: str) -> bytes:
        raise NotImplementedError

    def svg(self) -> str:
        """Draw it as an SVG document."""
        return self._draw("svg").decode()

    def png(self) -> bytes:
        """Draw it as the contents of a PNG file."""
        return self._draw("png")

    def pdf(self) -> bytes:
        """Draw it as the contents of a PDF file."""
        return self._draw("pdf")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write its picture to a file ending in .svg, .png or .pdf, whole or not at all."""
        form = Path(path).suffix.lower()[1:]
        if form not in ("svg", "png", "pdf"):
            raise PuzzleError(
                f"the name of a picture ends in .svg, .png or .pdf, and {path} does not"
            )
        _native.write_file(path, self._draw(form))

    def _repr_svg_(self) -> str | None:
        """A range, or a board that is too large, is shown as text."""
        try:
            return self.svg()
        except (LimitError, PuzzleError):
            return None

    def _repr_png_(self) -> bytes | None:
        """Jupyter shows this in a notebook that it does not trust, where it hides SVG."""
        try:
            return self.png()
        except (LimitError, PuzzleError):
            return None


class Picture(Drawable):
    """A picture of something that has none of its own, such as a list of counts."""

    __slots__ = ("_paint",)

    def __init__(self, paint: Callable[[str], bytes]) -> None:
        self._paint = paint

    def _draw(self, form: str) -> bytes:
        return self._paint(form)
