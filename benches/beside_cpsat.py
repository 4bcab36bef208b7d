"""Time three optima on other boards beside CP-SAT, whose model has one constraint for each line.

    pip install ortools
    python benches/beside_cpsat.py target/release/standoff

Both get two threads. CP-SAT's time is that of its search alone, and ours that of the whole command.
"""

import subprocess
import sys
import time
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from ortools.sat.python import cp_model

Point = tuple[int, ...]

LIMIT_IN_SECONDS = 120


class Question(NamedTuple):
    """The most pieces that ride along some steps, or the fewest that cover."""

    arguments: str
    squares: set[Point]
    steps: list[Point]
    covers: bool = False


def queens_in_a_box(side: int, dimensions: int) -> Question:
    """Ask for the most queens."""
    steps = [step for step in product((-1, 0, 1), repeat=dimensions) if step > (0,) * dimensions]
    squares = set(product(range(side), repeat=dimensions))
    return Question(f"-b {side}^{dimensions} -p queen=max", squares, steps)


def rooks_on_a_triangle(side: int) -> Question:
    """Ask for the fewest rooks that cover."""
    squares: set[Point] = {(x, y) for x in range(side) for y in range(side - x)}
    arguments = f"-b {side} --shape triangle -p rook=min --cover --allow-attacks all"
    return Question(arguments, squares, [(1, 0), (0, 1), (1, -1)], covers=True)


def lines(question: Question) -> Iterable[list[Point]]:
    """Give each line from edge to edge."""
    for start, step in product(sorted(question.squares), question.steps):
        points = (tuple(a + n * b for a, b in zip(start, step, strict=True)) for n in range(-1, 99))
        if next(points) not in question.squares:
            yield [point for point in points if point in question.squares]


def by_cpsat(question: Question) -> tuple[int | None, float]:
    """Give the optimum, if it is proved in time, and the seconds."""
    model = cp_model.CpModel()
    taken = {square: model.new_bool_var("") for square in sorted(question.squares)}
    if question.covers:
        used = [(model.new_bool_var(""), line) for line in lines(question)]
        for is_used, line in used:
            model.add(is_used <= sum(taken[square] for square in line))
        for square in taken:
            model.add_bool_or([is_used for is_used, line in used if square in line])
        model.minimize(sum(taken.values()))
    else:
        for line in lines(question):
            model.add_at_most_one(taken[square] for square in line)
        model.maximize(sum(taken.values()))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 2
    solver.parameters.max_time_in_seconds = LIMIT_IN_SECONDS
    is_proved = solver.solve(model) == cp_model.OPTIMAL
    return round(solver.objective_value) if is_proved else None, solver.wall_time


def by_the_command(command: str, question: Question) -> tuple[int, float]:
    """Give the optimum and the seconds."""
    started = time.perf_counter()
    line = [command, "optimum", "--quiet", "--threads", "2", *question.arguments.split()]
    return int(subprocess.check_output(line)), time.perf_counter() - started


def main(command: str) -> None:
    """Print a row for each question."""
    for question in [queens_in_a_box(5, 3), queens_in_a_box(3, 5), rooks_on_a_triangle(15)]:
        ours, seconds = by_the_command(command, question)
        theirs, their_seconds = by_cpsat(question)
        if theirs not in (ours, None):
            sys.exit(f"{question.arguments}: {ours}, but CP-SAT says {theirs}")
        unproved = " (not proved)" if theirs is None else ""
        times = f"{seconds:.2f} s, CP-SAT {their_seconds:.1f} s{unproved}"
        print(
            f"{question.arguments}: {ours} in {times}, ratio {their_seconds / seconds:.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1])
