import pickle
import threading
from collections import Counter
from itertools import product

import pytest
import standoff
from standoff import Line, Piece, Puzzle, PuzzleError

STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


class Royal(Piece):
    def attacks(self, board, square):
        return [hit for step in STEPS for hit in board.ride(square, step)]


class Blockable(Royal):
    def lines(self, board, square):
        return [Line.ride(board.line(square, step)) for step in STEPS]


class Hopper(Piece):
    def attacks(self, board, square):
        return []

    def lines(self, board, square):
        return [Line.hop(board.line(square, step)) for step in STEPS]


class Lame(Piece):
    def attacks(self, board, square):
        return board.leap(square, (1, 2))

    def lines(self, board, square):
        file, rank = square
        return [Line.lame([(file, rank + 1)], (file + 1, rank + 2))]


class Leaper(Piece):
    rides = False

    def __init__(self, short, long):
        self.name, self.leap = f"leaper {short} {long}", (short, long)

    def attacks(self, board, square):
        for (x, y), right, up in product([self.leap, self.leap[::-1]], (-1, 1), (-1, 1)):
            yield square.file + right * x, square.rank + up * y


@pytest.mark.parametrize(
    ("own", "name", "amount", "keys"),
    [
        (Royal(), "queen", 5, {"wrap": "torus"}),
        (Royal(), "queen", 5, {"walls": "c3", "holes": "a1"}),
        (Blockable(), "queen", 4, {"attacks": 1}),
        (Lame(), "rfnN", 3, {}),
        (Hopper(), "grasshopper", 4, {}),
        (Leaper(1, 2), "knight", "min", {"cover": True, "allow_attacks": "all"}),
    ],
)
def test_it_counts_as_the_built_in_piece_does(own, name, amount, keys):
    ours, theirs = (Puzzle(board=5, pieces={piece: amount}, **keys) for piece in (own, name))
    assert ours.count() == theirs.count() > 0
    assert ours.count(distinct=True) == theirs.count(distinct=True)
    assert pickle.loads(pickle.dumps(ours)) == ours != theirs


def test_it_is_asked_once_for_each_square_and_gets_the_queens_kernel():
    asked = Counter()

    class Spy(Royal):
        def attacks(self, board, square):
            asked[str(square)] += 1
            return super().attacks(board, square)

    puzzle = Puzzle(board=10, pieces={Spy(): 10})
    assert (puzzle.count(engine="queens"), len(list(puzzle.solutions()))) == (724, 724)
    assert (len(asked), set(asked.values()), asked["j10"]) == (100, {1}, 1)


def test_it_goes_wherever_a_name_does():
    rows = Puzzle(board="4..6", pieces={Royal(): "n"}).series()
    assert [row["count"] for row in rows] == [2, 10, 4]
    assert [row["count"] for row in standoff.compare(Royal(), "queen", board=6)] == [4, 4]
    given = Puzzle(board=8, pieces={Royal(): 8}, given={Royal(): "b4 d5"})
    assert (given.count(), given.replace(given=None).count()) == (2, 92)
    assert standoff.generate(board=6, pieces={Royal(): 6}, seed=1).count() == 1
    assert Puzzle(board=3, pieces={Leaper(1, 2): 1, Leaper(0, 1): 1}).count() == 72 - 16 - 24


@pytest.mark.parametrize("board", [4, "3..4"])
def test_it_names_its_kind_in_the_rules(board):
    def puzzle(piece):
        return Puzzle(
            board=board,
            pieces={piece: "1..3", "king": 1},
            only={piece: "border"},
            values={piece: 5},
            attacks={piece: "1..2"},
            attacked_by={piece: "0..1"},
            group=[{"squares": "dark", "pieces": [piece], "amount": 1}],
            maximize="score",
        )

    ours, theirs = puzzle(Blockable()), puzzle("queen")
    assert [row["count"] for row in ours.series()] == [row["count"] for row in theirs.series()]
    assert ours.optima()[-1]["value"] == theirs.optima()[-1]["value"] > 5
    assert pickle.loads(pickle.dumps(ours)) == ours == Puzzle(**ours.keywords)
    with pytest.raises(PuzzleError, match="`only`, but not among"):
        ours.replace(only={Royal(): "border"})


def test_its_exception_reaches_the_caller_unchanged():
    error = KeyError("mine")

    class Fragile(Royal):
        def attacks(self, board, square):
            if board.width > 5:
                raise error
            return super().attacks(board, square)

    for board, ask in [(6, Puzzle.count), ("4..8", Puzzle.series), ("4..", Puzzle.formula)]:
        with pytest.raises(KeyError) as caught:
            ask(Puzzle(board=board, pieces={Fragile(): "n"}))
        assert caught.value is error


def test_what_could_be_misread_is_refused():
    with pytest.raises(PuzzleError, match="lines"):
        Puzzle(board=5, pieces={Royal(): 6, "blocker": 1}).count()
    with pytest.raises(PuzzleError, match="cannot say how"):
        _ = Puzzle(board=5, pieces={Royal(): 5}).toml
    with pytest.raises(PuzzleError, match=r"Royal\(\)"):
        Puzzle(board=5, pieces={Royal: 5})
    with pytest.raises(PuzzleError, match="differ about"):
        Puzzle(board=5, walls="c3", pieces={Hopper(): 2})
    with pytest.raises(PuzzleError, match="two pieces are called royal"):
        Puzzle(board=5, pieces={Royal(): 1, "royal": 1})
    with pytest.raises(PuzzleError, match="defined twice"):
        Puzzle(board=5, pieces={Royal(): 1}, define={"royal": {"moves": "K"}})
    with pytest.raises(PuzzleError, match="not among"):
        Puzzle(board=5, given={Royal(): "a1"})


def test_its_name_does_not_change_other_pieces():
    class King(Royal):
        pass

    ours = Puzzle(board=4, pieces={King(): 1, "white-king": 2})
    assert ours.count() == Puzzle(board=4, pieces={"queen": 1, "king": 2}).count()


def test_puzzles_differ_by_what_their_pieces_do():
    one, other = Leaper(1, 2), Leaper(1, 3)
    other.name = one.name
    assert Puzzle(board=5, pieces={one: 2}) != Puzzle(board=5, pieces={other: 2})


def test_it_is_asked_on_the_callers_thread_and_from_off_the_board_reaches_nothing():
    threads = set()

    class Outsider(Piece):
        def attacks(self, board, square):
            threads.add(threading.get_ident())
            return board.leap((-1, 0), (1, 0)) + board.leap((board.width, 0), (-1, 0))

    rows = Puzzle(board="2..3", pieces={Outsider(): 2}).series()
    assert ([row["count"] for row in rows], threads) == ([6, 36], {threading.get_ident()})


def test_a_puzzle_keeps_its_piece_as_it_was():
    piece = Leaper(1, 2)
    one, many = (Puzzle(board=board, pieces={piece: 3}) for board in (5, "5..5"))
    piece.leap = next(iter(one.keywords["pieces"])).leap = (1, 1)
    copies = [one, pickle.loads(pickle.dumps(one)), one.replace(board=4).replace(board=5)]
    counts = [copy.count() for copy in copies] + [many.series()[0]["count"]]
    assert counts == [standoff.merge([one.shard(0, 1)])] * 4 == [1360] * 4


class Shared(Piece):
    step = (1, 2)

    def attacks(self, board, square):
        return board.leap(square, self.step)


def test_a_change_that_no_copy_escapes_is_refused(monkeypatch):
    one, many = (Puzzle(board=board, pieces={Shared(): 2}) for board in (4, "4..5"))
    monkeypatch.setattr(Shared, "step", (1, 1))
    assert one.count() == 114
    for ask in (lambda: pickle.loads(pickle.dumps(one)), lambda: one.replace(board=5), many.series):
        with pytest.raises(PuzzleError, match="no longer attacks"):
            ask()


@pytest.mark.parametrize(("side", "most"), [(1024, 64), (1025, 0)])
def test_it_is_hardly_asked_about_a_board_that_is_too_large(side, most):
    asked = []

    class Spy(Royal):
        def attacks(self, board, square):
            asked.append(square)
            return super().attacks(board, square)

    with pytest.raises(standoff.LimitError):
        Puzzle(board=side, pieces={Spy(): 2})
    assert len(asked) <= most
