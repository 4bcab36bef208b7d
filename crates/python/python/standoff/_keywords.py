"""Keywords as the keys of a puzzle file, and back. Which keys there are is the reader's affair."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from standoff import _native
from standoff._errors import PuzzleError
from standoff._piece import Piece
from standoff._square import Square, is_point, name_of

# Each key with the tables that it is in, and its value.
Keys = list[tuple[list[str], Any]]

# The tables whose keys are kinds of piece.
_BY_KIND = (["pieces"], ["given"], ["only"], ["values"], ["attacks"], ["attacked_by"])

# The keywords whose values are squares, be it in a list or by kind.
_OF_SQUARES = ("holes", "walls", "targets", "given", "only")


def keys_of(
    keywords: Mapping[str, Any], base: _native.Puzzle | None = None, kept: Iterable[Piece] = ()
) -> tuple[Keys, list[Piece]]:
    """Give the keys for these keywords, and the pieces that the keys only name.

    The other keys are those of `base`, whose own pieces are `kept` unless `pieces` is given.
    """
    keys = list(_flattened(keywords, []))
    kinds = list(_keys(keywords["pieces"]) if "pieces" in keywords else kept)
    own = [kind for kind in kinds if isinstance(kind, Piece)]
    names = [_name(kind) for kind in kinds]
    for piece in own:
        if names.count(piece.name) > 1:
            raise PuzzleError(f"two pieces are called {piece.name}; give yours another `name`")
    for keyword, value in keywords.items():
        for piece in _pieces_in(value):
            if not any(type(piece) is type(other) for other in own):
                raise PuzzleError(f"{piece!r} is in `{keyword}`, but not among the puzzle's pieces")
    return _native.Puzzle.keys_of(keys, base), own


def _keys(table: object) -> Iterable[Any]:
    return table.keys() if isinstance(table, Mapping) else ()


def _pieces_in(value: object) -> Iterator[Piece]:
    if isinstance(value, Piece):
        yield value
    elif isinstance(value, Mapping | list | tuple | set | frozenset):
        for item in value.items() if isinstance(value, Mapping) else value:
            yield from _pieces_in(item)


def _name(key: object) -> str:
    if isinstance(key, type) and issubclass(key, Piece):
        raise PuzzleError(f"a piece is an instance: write {key.__name__}()")
    return key.name if isinstance(key, Piece) else name_of(key)


def _flattened(table: Mapping[Any, Any], path: list[str]) -> Iterator[tuple[list[str], Any]]:
    for key, value in table.items():
        inner = [*path, _name(key)]
        if inner == ["group"] and isinstance(value, Iterable):
            yield from _groups(value)
        elif isinstance(value, Mapping) and value:
            yield from _flattened(value, inner)
        elif value is None and path:
            raise PuzzleError(f"{'.'.join(inner)} needs a value, not None")
        elif inner in (["board"], ["size"], ["board", "size"]):
            yield inner, _sizes(value)
        elif _holds_squares(inner):
            yield inner, _squares(value)
        else:
            yield inner, _plain(value)


def _holds_squares(path: list[str]) -> bool:
    """Say whether a key's value is squares. In other tables, a key is the name of a piece."""
    depth = {"board": 1, "rules": 1, "group": 2}.get(path[0].lower(), 0)
    return path[min(depth, len(path) - 1)].lower() in (*_OF_SQUARES, "squares")


def _squares(value: Any) -> Any:
    """Give each pair of coordinates as the name of its square."""
    if hasattr(value, "__array__"):
        value = _plain(value)
    if is_point(value):
        return name_of(value)
    if isinstance(value, Iterable) and not isinstance(value, str | range | Mapping):
        return [_squares(item) for item in value]
    if isinstance(value, int):
        raise PuzzleError(f"{value!r} is no square; give a name such as 'b5', or (file, rank)")
    return _plain(value)


def _sizes(value: Any) -> Any:
    """Give several sizes as the list of a series. What could mean one board is left as it is."""
    sizes = _plain(list(value) if isinstance(value, range) and value.step != 1 else value)
    if not isinstance(sizes, list) or any(isinstance(size, list) for size in sizes):
        return sizes
    are_numbers = len(sizes) > 1 and all(isinstance(size, int) for size in sizes)
    if not sizes or (are_numbers and (isinstance(value, tuple) or len(set(sizes)) == 1)):
        return sizes
    return "".join(f"{size}," for size in sizes)


def _groups(groups: Iterable[Any]) -> Iterator[tuple[list[str], Any]]:
    """Name each group by its number. No groups remove those that a puzzle had."""
    yield ["group"], None
    for number, group in enumerate([groups] if isinstance(groups, Mapping | str) else groups, 1):
        if not isinstance(group, Mapping) or not group:
            raise PuzzleError(f"a group is a dict with `squares` and `amount`, not {group!r}")
        yield from _flattened(group, ["group", str(number)])


def _plain(value: Any) -> Any:
    """Give a value as a puzzle file could hold it. A range is written with its last number."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Integral):
        # The reader takes a number of any length as text, and says what its limit is.
        return int(value) if int(value).bit_length() < 64 else str(value)
    if isinstance(value, range):
        if value.step != 1 or not value:
            raise PuzzleError(f"a range cannot be empty or skip numbers, as {value} does")
        return f"{value[0]}..{value[-1]}"
    if isinstance(value, Mapping):
        return {_name(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Piece | type):
        return _name(value)
    if hasattr(value, "__array__"):
        return _plain(_whole(value.__array__().tolist()))
    if isinstance(value, Iterable) and not isinstance(value, Square):
        items = [_plain(item) for item in value]
        if None in items:
            raise PuzzleError("a list needs values, not None")
        return items
    return str(value)


def _whole(items: Any) -> Any:
    """Give the items of an array, which often holds whole numbers as floats."""
    if isinstance(items, list):
        return [_whole(item) for item in items]
    return int(items) if isinstance(items, float) and items.is_integer() else items


def keywords_of(puzzle: _native.Puzzle, own: Iterable[Piece]) -> dict[str, Any]:
    """Give the keywords that make this puzzle."""
    pieces = {piece.name: piece for piece in own}
    keywords: dict[str, Any] = {}
    keys = puzzle.keys()
    for path, value in keys:
        *tables, key = path[1:] if path[0] in ("board", "rules") else path
        table: dict[Any, Any] = keywords
        for name in tables:
            table = table.setdefault(name, {})
        is_kind = tables in _BY_KIND
        table[
            "board" if path == ["board", "size"] else pieces.get(key, key) if is_kind else key
        ] = value
    if "group" in keywords:
        keywords["group"] = list(keywords["group"].values())
    return keywords
