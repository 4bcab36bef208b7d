"""Draws the table of peers in the page on performance.

Usage: python benches/chart_peers.py > docs/images/peers.svg
"""

import math
from html import escape
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs/internals/performance.md"
OURS, THEIRS, GREY = "#1f6fb2", "#c2571a", "#d5d5d5"
LEFT, TOP, DECADE, ROW = 260, 56, 100, 30


def rows() -> list[list[str]]:
    """Give the question, the peer, both times and their ratio, for each row of the table."""
    table = PAGE.read_text().split("## Beside other programs\n\n")[1].split("\n\n")[0]
    return [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]


def place(seconds: float) -> int:
    """Give the place of a time on the logarithmic axis, which starts at 0.01 s."""
    return round(LEFT + DECADE * (math.log10(seconds) + 2))


def text(x: int, y: int, words: str, anchor: str = "start", colour: str = "#222") -> str:
    """Give one line of lettering."""
    return (
        f'<text x="{x}" y="{y + 4}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'
    )


def chart() -> list[str]:
    """Give the lines of the SVG."""
    table = rows()
    bottom = TOP + ROW * len(table)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="900" height="{bottom + 30}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(LEFT, 16, "● standoff", colour=OURS),
        text(LEFT + 90, 16, "■ the peer", colour=THEIRS),
        text(LEFT + 190, 16, "Seconds on one core. Further left is faster."),
    ]
    for tick in (0.01, 0.1, 1, 10, 100):
        parts.append(f'<path d="M{place(tick)} {TOP - 18}V{bottom - 10}" stroke="{GREY}"/>')
        parts.append(text(place(tick), bottom + 4, f"{tick} s", "middle"))
    for number, (question, peer, ours, theirs, ratio) in enumerate(table):
        start, end, y = place(float(ours)), place(float(theirs)), TOP + ROW * number
        parts += [
            text(LEFT - 14, y, question, "end"),
            f'<path d="M{start} {y}H{end}" stroke="#888" stroke-width="2"/>',
            f'<circle cx="{start}" cy="{y}" r="6" fill="{OURS}"/>',
            f'<rect x="{end - 6}" y="{y - 6}" width="12" height="12" fill="{THEIRS}"/>',
            text(end + 12, y, f"{peer}, {ratio} times as long"),
        ]
    return [*parts, "</svg>"]


if __name__ == "__main__":
    print("\n".join(chart()))
