import pickle
import warnings
from pathlib import Path

import numpy
import pytest
import standoff
from standoff import Placement, Puzzle, PuzzleError, Square

EIGHT = Puzzle(board=8)
SCREENSHOT = Path(__file__).parents[3] / "tests/data/tiny.png"


def test_a_placement_is_pairs_or_an_array_and_reads_back_from_both():
    puzzle = Puzzle(board="4x3", pieces={"knight": 1, "rook": 1})
    placement = Placement(puzzle, {"knight": "d3", "rook": "a1"})
    assert list(placement) == [("rook", (0, 0)), ("knight", (3, 2))]
    assert numpy.asarray(placement).tolist() == [[0, 0, 0, 1], [0, 0, 0, 0], [2, 0, 0, 0]]
    assert (
        Placement(puzzle, list(placement))
        == Placement(puzzle, numpy.asarray(placement))
        == placement
    )
    box = Placement(Puzzle(board="4x3x2", pieces={"king": 1}), [(3, 0, 1)])
    assert numpy.argwhere(numpy.asarray(box)).tolist() == [[1, 2, 3]]


def test_a_heat_map_is_an_array_that_never_overflows():
    counts = Puzzle(board=4, holes=["a2"]).count_by_square()
    assert (
        numpy.asarray(counts)[:, 0].tolist() == [0, 1, 0, 0] and counts[0, 2] == counts["a3"] == 1
    )
    rooks = numpy.asarray(Puzzle(board=22, pieces={"rook": 22}).count_by_square())
    assert rooks[0, 0] == 51090942171709440000


def test_squares_come_in_any_form():
    assert (
        Square("b5") == Square(1, 4) == Square((1, 4)) == pickle.loads(pickle.dumps(Square("B5")))
    )
    for square in ("a2", Square("a2"), (0, 1), [(0, 1)], [[0, 1]], numpy.array([[0, 1]])):
        assert Puzzle(board=4, holes=square) == Puzzle(board=4, holes=["a2"])
        assert Puzzle(board=4, given={"queen": square}).count() == 1
        assert Puzzle(board=4).hint(excluded=square)["hint"] == "step"
    assert Puzzle(board=4).check([(0, 1), (1, 3), Square("c1"), "d3"])
    assert Puzzle(board=4).check([1, 3, 0, 2])
    with pytest.raises(PuzzleError, match="from 0"):
        Puzzle(board=4, holes=[(-1, 0)])


def test_any_iterable_of_sizes_is_a_series():
    for sizes in ([5, 7], range(5, 8, 2), numpy.array([5, 7]), iter([5, 7]), ["5x5", "7x7"]):
        assert [row["count"] for row in Puzzle(board=sizes).series()] == [10, 40]
    assert Puzzle(board=[8, 8]) == EIGHT
    with pytest.raises(PuzzleError, match="which is the width"):
        Puzzle(board=(6, 9))


def test_the_attack_graph_has_each_pair_once():
    edges = EIGHT.attack_graph()
    assert len(set(map(frozenset, edges))) == len(edges) == 728
    assert (("queen", Square("a1")), ("queen", Square("h8"))) in edges


def test_methods_and_traces_agree_and_draw():
    rows = {row["method"]: row for row in EIGHT.methods(seed=1)}
    trace = EIGHT.trace("mrv", limit=1)
    assert sum(step["action"] == "place" for step in trace) == rows["mrv"]["placements"] == 75
    assert "75 pieces placed" in trace.svg() and trace._repr_png_().startswith(b"\x89PNG")
    assert "Placements by size" in Puzzle(board=range(4, 7)).methods().chart().svg()
    assert Puzzle(board=60).solve(seed=1) != Puzzle(board=60).solve(seed=2)


def test_counts_and_pieces_have_pictures():
    class Wazir(standoff.Piece):
        def attacks(self, board, square):
            return [to for step in board.steps((1, 0)) for to in board.leap(square, step)]

    assert "Attacked: c4 d3 d5 e4." in Wazir().svg()
    assert "Attacked: b3 c2." in standoff.draw_attacks("knight", "a1").svg()
    assert "rook" in standoff.compare("queen", "rook", board=range(4, 7)).chart().svg()
    amounts = Puzzle(board=3, pieces={"king": "any"}).count_by_amount()
    assert amounts == [1, 9, 16, 8, 1] and "35 solutions" in amounts.chart().svg()


def test_a_count_resumes_from_its_checkpoint(tmp_path):
    file = tmp_path / "count.checkpoint"
    assert (
        Puzzle(board=12).count(checkpoint=file) == Puzzle(board=12).count(checkpoint=file) == 14200
    )
    assert standoff.merge([file.read_text()]) == 14200
    with pytest.raises(PuzzleError, match="cannot resume"):
        EIGHT.count(checkpoint=file)


def test_hints_are_warnings_about_the_line_that_asked():
    with pytest.warns(standoff.HintWarning) as heard:
        assert Puzzle(board=4, pieces={"queen": 5, "pawn": 1}).count() == 0
    assert any("`blocker`" in str(it.message) and it.filename == __file__ for it in heard)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert EIGHT.count() == 92


def test_a_screenshot_is_a_puzzle_whose_hint_starts_from_its_marks():
    puzzle = Puzzle.load(SCREENSHOT)
    assert puzzle.count() == 1 and puzzle == Puzzle.parse(SCREENSHOT.read_bytes())
    hint = puzzle.hint()
    assert hint["place"] == {"star": ["a2"]} and hint["text"] in hint.svg()
    assert puzzle.explain().score > 0 and "queen" in str(puzzle.replace(crowns=True).explain())
    page = standoff.booklet([puzzle], solutions=False, grades=True, paper="letter", byline="Ann")
    assert b"612 792" in page.pdf() and "Solution" not in page.svg() and "Ann" in page.svg()


@pytest.mark.parametrize("board", [2, "2x3", "2x3x4"])
def test_an_array_goes_back_in(board):
    puzzle = Puzzle(board=board, pieces={"rook": 2})
    assert Placement(puzzle, numpy.asarray(puzzle.nth(1))) == puzzle.nth(1)


def test_a_square_is_found_in_any_form():
    heat, solution = Puzzle(board=8).count_by_square(), Puzzle(board=4).nth(0)
    assert (heat.get(Square("a1")), (0, 0) in heat, heat.get((9, 9))) == (4, True, None)
    assert all(it in solution for it in ["a2", Square("a2"), (0, 1), ("queen", "a2")])
    assert "a1" not in solution


@pytest.mark.parametrize(
    "keys",
    [{"board": (3, 4, 5)}, {"holes": {3, 1}}, {"holes": numpy.array([[1, 0], [0, 0]], bool)}],
)
def test_what_could_be_misread_is_refused(keys):
    with pytest.raises(PuzzleError):
        Puzzle(**{"board": 4, **keys})


def test_the_marks_of_a_screenshot_outlast_a_copy_and_a_change_of_looks():
    puzzle = Puzzle.load(SCREENSHOT)
    crowned = [puzzle.replace(crowns=True, name="Mine"), puzzle.replace(rules={"crowns": True})]
    for same in [pickle.loads(pickle.dumps(puzzle)), *crowned]:
        assert list(same.hint()["place"].values()) == [["a2"]]
    other = puzzle.replace(regions=["AABB", "AABB", "CCDD", "CCDD"])
    assert other.hint() == Puzzle.parse(other.toml).hint()


def test_a_bare_pair_is_not_guessed_to_be_a_square_or_ranks():
    with pytest.raises(PuzzleError, match="one square, or the ranks"):
        Placement(EIGHT, (0, 1))
    assert Placement(EIGHT, [(0, 1)]).squares == {"queen": ["a2"]}
    assert Placement(Puzzle(board="3x3x3"), (0, 1, 2)).squares == {"queen": ["a2.3"]}
    assert Placement(EIGHT, [0, 1]).squares == {"queen": ["a1", "b2"]}


def test_a_square_is_looked_up_in_any_form_and_one_off_the_board_is_absent():
    placement, heat = Placement(EIGHT, "a2"), Puzzle(board=4).count_by_square()
    assert "A2" in placement and ("queen", "A2") in placement and heat["A2"] == 1
    for absent in [(-1, 0), (9, 9), "nowhere"]:
        assert absent not in placement and absent not in heat and heat.get(absent, 7) == 7


def test_a_piece_may_be_named_like_a_keyword_and_numbers_may_come_from_numpy():
    puzzle = Puzzle(board=3, define={"walls": {"moves": "R"}}, pieces={"walls": 3})
    assert puzzle.count() == 6
    four = Puzzle(board=4)
    assert len(list(four.trace(limit=numpy.int64(1)))) == len(list(four.trace(limit=1)))
    assert four.hint(excluded=numpy.array([0, 0])) == four.hint(excluded="a1")
