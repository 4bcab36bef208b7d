import math
from itertools import islice

import pandas as pd
import pytest
import standoff
from standoff import Puzzle, PuzzleError

EIGHT = Puzzle(board=8)
LEVEL = Puzzle.parse("AABB\nCBBB\nCCCB\nCCDD")


def test_counts():
    assert (EIGHT.count(), EIGHT.count(distinct=True), EIGHT.count(verify=True)) == (92, 12, 92)
    assert Puzzle(board=5, wrap="torus").count(up_to="shifts") == 1
    assert Puzzle(board=2, pieces={"rook": "any"}).count_by_amount() == [1, 4, 2]
    heat = EIGHT.count_by_square()
    assert (heat["a1"], heat["d1"], sum(heat.values()), heat.total) == (4, 18, 8 * 92, 92)
    assert 0 <= EIGHT.estimate() < 1


def test_counts_and_indices_have_any_size():
    rooks = Puzzle(board=30, pieces={"rook": 30})
    last = rooks.nth(math.factorial(30) - 1)
    assert (last.index + 1, last.squares["rook"][0]) == (rooks.count(), "a30")
    assert rooks.nth(math.factorial(30)) is None
    # Past the 4300 digits that `int` reads.
    fibonacci = 1, 2
    for _ in range(25000):
        fibonacci = fibonacci[1], sum(fibonacci)
    assert Puzzle(board="1x25000", pieces={"king": "any"}).count() == fibonacci[0]


def test_listings():
    solutions = list(EIGHT.solutions())
    assert [solution.index for solution in solutions] == list(range(92))
    assert list(EIGHT.solutions(90)) == solutions[90:]
    assert sum(solution.class_size for solution in EIGHT.solutions(distinct=True)) == 92
    drawn = EIGHT.sample(seed=7)
    assert drawn == EIGHT.sample(seed=7) == solutions[drawn.index]
    assert len(set(islice(Puzzle(board=16, pieces={"king": 16}).solutions(), 5000))) == 5000
    assert [step["action"] for step in islice(EIGHT.trace(), 2)] == ["place", "attacked"]


def test_no_solution():
    three = Puzzle(board=3)
    assert (three.solve(), three.nth(0), three.sample(), [*three.solutions()]) == (
        None,
        None,
        None,
        [],
    )
    assert Puzzle(board=2, pieces={"queen": 2, "king": "max"}).optimum() is None


def test_rows_suit_pandas():
    series = pd.DataFrame(Puzzle(board="0..22", pieces={"rook": "n"}).series())
    assert list(series["count"]) == [math.factorial(n) for n in series["width"]]
    most = pd.DataFrame(Puzzle(board="1..4", pieces={"king": "max"}).optima())
    assert list(most["placed"]) == [1, 1, 4, 4]
    table = pd.DataFrame(standoff.compare("queen", "king=2", Puzzle(board=4), cover=True))
    assert list(table["count"]) == [92, 1806, 2]
    assert list(table["fewest"]) == [5, 9, 3]
    formula = Puzzle(board="1x1..", pieces={"king": "any"}).formula()
    assert (formula["recurrence"], formula["proved"]) == (["1", "1"], True)


def test_a_range_is_no_single_board():
    for ask in (Puzzle.count, Puzzle.solve, Puzzle.optimum, Puzzle.check):
        with pytest.raises(PuzzleError, match=r"`series\(\)`"):
            ask(Puzzle(board="4..6"))


def test_checks_and_hints():
    assert LEVEL.check().solutions == [LEVEL.solve()]
    several = Puzzle(board=4).check()
    assert (bool(several), several.verdict, len(several.differences)) == (False, "several", 8)
    assert LEVEL.check(LEVEL.solve())
    assert LEVEL.check("a1 b2").faults[0]["squares"] == ["a1", "b2"]
    assert (LEVEL.check(["a2"]).partial, LEVEL.check(["a2"]).completable) == (True, True)
    assert (LEVEL.hint()["hint"], LEVEL.hint(excluded="a2")["squares"]) == ("step", ["a2"])
    explanation = LEVEL.explain()
    placed = [square for step in explanation for square in step["place"].get("star", [])]
    assert sorted(placed) == LEVEL.solve().squares["star"]
    assert str(explanation).endswith(f"Grade: {explanation.grade}. Score: {explanation.score}.")


def test_generating():
    level = standoff.generate(board=7, stars=1, grade="medium", seed=3)
    assert level == standoff.generate(board=7, stars=1, grade="medium", seed=3, threads=1)
    assert (level.count(), level.explain().grade) == (1, "medium")
    assert Puzzle.parse(level.url).solve() is not None
    assert standoff.generate(EIGHT, seed=1).count() == standoff.generate(seed=1).count() == 1
    assert standoff.booklet([level, LEVEL], "Two").pdf().startswith(b"%PDF")
    with pytest.raises(PuzzleError, match="6x6"):
        standoff.generate(board=6, stars=2)


def test_exports():
    assert "p cnf" in EIGHT.export()
    assert "Subject To" in EIGHT.export("lp")
