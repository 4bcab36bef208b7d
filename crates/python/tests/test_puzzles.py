import json
import pickle
import subprocess
import sys

import numpy
import pytest
from standoff import LimitError, Placement, Puzzle, PuzzleError, generate

LEVEL = "AABB\nCBBB\nCCCB\nCCDD"


def test_keywords_a_text_and_a_file_give_the_same_puzzle(tmp_path):
    text = 'name = "Mine"\n[board]\nsize = "5x4"\nholes = "b2"\n[pieces]\nrooks = "n"\nking = 1\n'
    (tmp_path / "mine.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    puzzles = [
        Puzzle(board="5x4", holes=["b2"], pieces={"king": 1, "rook": 4}),
        Puzzle(board={"width": 5, "height": 4, "holes": {"b2"}}, pieces={"R": 4, "K": 1}),
        Puzzle.parse(text),
        Puzzle.load(tmp_path / "mine.toml"),
    ]
    assert len(set(puzzles)) == 1
    assert puzzles[0] != puzzles[0].replace(holes=None)


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(board=8, name="it's", given={"queen": "b4"}),
        Puzzle(board=range(1, 5), pieces={"king": "n"}),
        Puzzle(board=5, define={"d": {"moves": "R + K", "symbol": "Z"}}, pieces={"d": "max"}),
        Puzzle(board=4, pieces={"knight": "min"}, cover="total", allow_attacks="all"),
        Puzzle(board=4, name="rub\x7fout"),
        Puzzle(board=range(1, 5), rules={}),
        Puzzle(board="4..6", group=[{"squares": "dark", "amount": 1}], only={"queen": "border"}),
        Puzzle.parse('board = "4..6"\n[[group]]\nsquares = "dark"\namount = 1'),
        Puzzle.parse(LEVEL),
    ],
)
def test_a_puzzle_reads_back_from_all_that_it_writes(puzzle):
    for copy in (pickle.loads(pickle.dumps(puzzle)), eval(repr(puzzle)), Puzzle.parse(puzzle.toml)):
        assert (copy, copy.keywords) == (puzzle, puzzle.keywords)


def test_every_rule_of_the_schema_is_a_keyword():
    schema = json.loads(subprocess.check_output([sys.executable, "-m", "standoff", "schema"]))
    for table in ("board", "rules"):
        for key in schema["definitions"][table]["properties"]:
            assert Puzzle(**{"board": 4, key: None}) == Puzzle(board=4)


def test_replace_takes_a_table_whole_and_keeps_amounts_in_n():
    puzzle = Puzzle(board=4, pieces={"rook": "n", "king": 0})
    assert puzzle.replace(board=5).count() == 120
    assert (puzzle.replace(width=6).width, puzzle.replace(width=6).height) == (6, 4)
    assert puzzle.replace(pieces={"queen": 4}).count() == 2


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"board": 8, "pieces": {"qeen": 8}}, "did you mean `queen`"),
        ({"board": 8, "warp": "torus"}, "did you mean `wrap`"),
        ({"board": (7, 5)}, "which is the width"),
        ({"board": 8, "pieces": {}}, "lists no piece"),
        ({"board": 8, "pieces": {"queen": None}}, "needs a value"),
        ({"board": 8, "pieces": {"queen": 1.5}}, "1.5"),
        ({"board": 8, "size": 9}, "appears twice"),
        ({"board": 8, "stars": {"rank": 1}}, "expected a number"),
        ({"board": 8, "name": "\ud800"}, "surrogate"),
        ({"regions": [[None, 1], [1, 2]]}, "not None"),
        ({"regions": ["AAB", "CBBB"]}, "this row is 4 squares long"),
        ({}, "no board"),
    ],
)
def test_bad_keywords_get_the_commands_message(keys, words):
    with pytest.raises(PuzzleError, match=words):
        Puzzle(**keys)


def test_a_bad_text_is_pointed_at_and_a_huge_board_refused():
    with pytest.raises(PuzzleError, match=r"the text:3:1"):
        Puzzle.parse("board = 8\n[pieces]\nqeen = 8")
    with pytest.raises(LimitError):
        Puzzle(board=10**8)
    with pytest.raises(LimitError):
        Puzzle(board=8, stars=10**30)


def test_placements_are_values():
    puzzle = Puzzle(board=4)
    first = puzzle.nth(0)
    forms = ["a2 b4 c1 d3", "1Q2/3Q/Q3/2Q1", ["d3", "c1", "b4", "a2"], first.squares]
    assert {Placement(puzzle, form) for form in forms} == {first, eval(repr(first))}
    copy = pickle.loads(pickle.dumps(first))
    assert (copy, copy.index, copy.fen, len(copy)) == (first, 0, "1Q2/3Q/Q3/2Q1", 4)
    assert first != puzzle.nth(1)
    assert str(first).count("Q") == 4
    assert Placement(Puzzle(board=3, pieces={"knight": 1}), "a1").attacked == ["b3", "c2"]


def test_pictures_are_drawn_and_saved(tmp_path):
    level = Puzzle.parse(LEVEL)
    for thing in (level, level.solve(), level.explain(), Puzzle(board=5).count_by_square()):
        assert pickle.loads(pickle.dumps(thing))._repr_svg_().startswith("<svg")
        assert (thing.png()[:4], thing.pdf()[:4]) == (b"\x89PNG", b"%PDF")
    level.save(tmp_path / "level.PDF")
    with pytest.raises(PuzzleError):
        level.save(tmp_path / "level.gif")
    assert [path.name for path in tmp_path.iterdir()] == ["level.PDF"]
    assert Puzzle(board=1000)._repr_svg_() is None


def test_a_file_of_several_is_loaded(tmp_path):
    puzzles = [Puzzle.parse(LEVEL), Puzzle(5, name="Five")]
    (tmp_path / "week.toml").write_text("---\n".join(puzzle.toml for puzzle in puzzles))
    loaded = Puzzle.load_all(tmp_path / "week.toml")
    assert (loaded, loaded[1].name) == (puzzles, "Five")


def test_regions_alone_mean_stars_and_an_address_holds_its_puzzle():
    assert Puzzle(regions=LEVEL) == Puzzle.parse(LEVEL) == Puzzle.parse(Puzzle(regions=LEVEL).url)
    assert Puzzle(regions=list(LEVEL.replace("\n", ""))) == Puzzle.parse(LEVEL)
    with pytest.raises(PuzzleError, match="per_region"):
        Puzzle(regions=LEVEL, pieces={"queen": 4})
    for_looks = Puzzle(regions=LEVEL, per_region="any")
    assert pickle.loads(pickle.dumps(for_looks)).count() == 2
    assert Puzzle(regions=LEVEL.replace("CCDD", "CCDA")).url is None


def test_a_title_does_not_outlive_its_puzzle():
    eight = Puzzle(board=8, name="Eight queens")
    assert (eight.replace(board=8).name, eight.replace(board=10).name) == ("Eight queens", None)
    assert eight.replace(board=10, name="Ten").name == "Ten"


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
def test_a_private_picture_stays_private(tmp_path):
    path = tmp_path / "mine.svg"
    path.touch(0o600)
    Puzzle(board=4).save(path)
    assert (path.stat().st_mode & 0o777, path.read_text()[:4]) == (0o600, "<svg")
    with pytest.raises(FileNotFoundError):
        Puzzle(board=4).save(tmp_path / "absent" / "mine.svg")


def test_new_regions_do_not_inherit_stars_that_were_only_inferred():
    ranks = [label * 8 for label in "ABCDEFGH"]
    small = ["ABBB", "ABCC", "AACD", "AADD"]
    two = generate(board=10, stars=2, seed=1)
    inferred = pickle.loads(pickle.dumps(Puzzle(regions=two.keywords["regions"])))
    assert inferred.keywords["stars"] == 2
    assert inferred.replace(regions=small) == Puzzle(regions=small)
    assert two.replace(regions=ranks).keywords["stars"] == 2


def test_groups_and_objectives_are_keywords_that_survive_a_pickle():
    puzzle = Puzzle(
        weights=[[1, 2, 3], [4, -5, 6], [7, 8, 9]],
        pieces={"king": "any", "rook": 1},
        only={"rook": "corners"},
        values={"rook": 5},
        group=[{"squares": "dark", "pieces": ["king"], "amount": range(2), "name": "few"}],
        per_rank=["1..2", "any", "0..3"],
        attacks={"rook": 1},
        connected=True,
        maximize="score",
    )
    again = Puzzle(**pickle.loads(pickle.dumps(puzzle)).keywords)
    assert again == puzzle == Puzzle.parse(puzzle.toml)
    assert puzzle.replace(values={"rook": 6}) != puzzle
    assert again.optimum() == puzzle.optimum(verify=True) > 0
    assert (
        Puzzle(weights=[[-1, -5], [-4, -2]], pieces={"rook": 2}, maximize="score").optimum() == -3
    )
    akari = Puzzle.parse("...\n2#.\n..1")
    assert akari.keywords["clues"] == {"a2": 2, "c1": 1}
    assert Puzzle(**akari.keywords).count() == akari.count() == 1
    assert akari.solve().squares == {"rook": ["a1", "a3", "c2"]}


def test_weights_may_be_an_array():
    rooks = Puzzle(weights=[[1, 5], [4, 2]], pieces={"rook": 2}, maximize="score")
    for kind in (int, numpy.int8, float):
        assert rooks.replace(weights=numpy.array([[1, 5], [4, 2]], kind)) == rooks
    with pytest.raises(PuzzleError, match=r"1\.5"):
        rooks.replace(weights=numpy.full((2, 2), 1.5))


def test_replace_takes_the_groups_whole():
    dark, light = ({"squares": colour, "amount": 1} for colour in ("dark", "light"))
    plain = Puzzle(board=4, pieces={"bishop": 2})
    assert plain.replace(group=[dark, light]).replace(group=[light]) == plain.replace(group=light)
    for none in ([], None):
        assert plain.replace(group=[dark]).replace(group=none) == plain
    assert plain.replace(group=[dark]).replace(board=6).count() == 18 * 18
    with pytest.raises(PuzzleError, match="a group is a dict"):
        plain.replace(group=["dark"])
