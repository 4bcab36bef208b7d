"""Things that draw themselves."""

from __future__ import annotations

import os
from pathlib import Path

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
        target = Path(os.path.realpath(path))
        form = Path(path).suffix.lower()[1:]
        if form not in ("svg", "png", "pdf"):
            raise PuzzleError(
                f"the name of a picture ends in .svg, .png or .pdf, and {path} does not"
            )
        contents = self._draw(form)
        draft = target.with_name(f".draft-{os.urandom(6).hex()}")
        try:
            draft.write_bytes(contents)
            draft.replace(target)
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        finally:
            draft.unlink(missing_ok=True)

    def _repr_svg_(self) -> str | None:
        """A range, or a board that is too large, is shown as text."""
        try:
            return self.svg()
        except (LimitError, PuzzleError):
            return None
