"""Times the installed package beside a release build of the command, whose path is the argument."""

import subprocess
import sys
import time
from collections.abc import Callable

from standoff import Puzzle

TURNS = 15


def seconds(work: Callable[[], int], expected: int) -> float:
    """Time one turn, and check its answer."""
    start = time.perf_counter()
    answer = work()
    elapsed = time.perf_counter() - start
    assert answer == expected, answer
    return elapsed


def by_command() -> int:
    """Count 17 queens in another process."""
    return int(subprocess.check_output([sys.argv[1], "count", "-q", "-b", "17", "--threads", "1"]))


def main() -> None:
    """Print the best of each, from turns that alternate."""
    turns = [
        (
            seconds(lambda: Puzzle(board=17).count(threads=1), 95815104),
            seconds(by_command, 95815104),
            seconds(lambda: len(list(Puzzle(board=12).solutions())), 14200),
        )
        for _ in range(TURNS)
    ]
    ours, command, listing = map(min, zip(*turns, strict=True))
    print(f"17 queens: {ours:.3f} s, the command {command:.3f} s, ratio {ours / command:.2f}")
    print(f"listing 12 queens: {listing:.3f} s")


if __name__ == "__main__":
    main()
