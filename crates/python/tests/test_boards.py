"""Boxes, and boards of hexagonal cells."""

import copy
import pickle

import pytest
import standoff
from standoff import LimitError, Line, Piece, Placement, Puzzle, PuzzleError, Square

CUBE = Puzzle(board="3^3", pieces={"rook": 9})
FLOWER = Puzzle(board=2, shape="hexagon", pieces={"wazir": "any"})
BOARDS = [
    {"board": "2x3x4"},
    {"board": "2^4"},
    {"board": "3^3", "wrap": "torus", "holes": ["a1.2"], "walls": [Square(1, 1, 1)]},
    {"board": "4x3", "shape": "rhombus"},
    {"board": 4, "shape": "rhombus", "wrap": "torus"},
    {"board": 5, "shape": "triangle", "walls": "b2"},
    {"board": "hexagon 3"},
]


class Anywhere(Piece):
    def supports(self, board):
        return True

    def attacks(self, board, square):
        return [hit for step in board.steps([1]) for hit in board.ride(square, step)]

    def lines(self, board, square):
        return [Line.ride(board.line(square, step)) for step in board.steps([1])]


class Horse(Piece):
    rides = False

    def supports(self, board):
        return True

    def attacks(self, board, square):
        return [hit for step in board.steps((2, 1)) for hit in board.leap(square, step)]


class Flat(Piece):
    def attacks(self, board, square):
        assert board.is_rectangle
        return board.ride(square, (0, 1))


@pytest.mark.parametrize(
    ("keys", "measures"),
    [
        ({"board": "7x5"}, ("rectangle", (7, 5), 7, 5)),
        ({"board": "2x3x4"}, ("rectangle", (2, 3, 4), 2, 3)),
        ({"board": 4, "shape": "rhombus"}, ("rhombus", (4, 4), 4, 4)),
        ({"board": "triangle 5"}, ("triangle", (5,), 5, 5)),
        ({"board": 6, "shape": "hexagon"}, ("hexagon", (6,), 11, 11)),
    ],
)
def test_a_puzzle_and_the_board_of_its_piece_tell_their_measures(keys, measures):
    boards = []

    class Spy(Horse):
        def supports(self, board):
            boards.append(board)
            return True

    puzzle = Puzzle(**keys, pieces={Spy(): 1})
    puzzle.count()
    [board] = boards
    assert {(it.shape, it.sides, it.width, it.height) for it in (puzzle, board)} == {measures}
    assert board.dimensions == max(2, len(board.sides))
    assert ((0,) * board.dimensions in board) == (board.shape != "hexagon")


@pytest.mark.parametrize(
    "keys", [*BOARDS, {"board": "hexagon 1..3"}, {"board": "2^1..4"}, {"board": "2x2x1.."}]
)
def test_a_puzzle_reads_back_from_all_that_it_writes(keys):
    puzzle = Puzzle(**keys, pieces={"king": "n"})
    for again in (
        pickle.loads(pickle.dumps(puzzle)),
        eval(repr(puzzle)),
        Puzzle.parse(puzzle.toml),
    ):
        assert (again, hash(again), again.keywords) == (puzzle, hash(puzzle), puzzle.keywords)


def test_puzzles_are_equal_if_their_boards_are():
    assert Puzzle(board="3^3") == Puzzle(board="3x3x3") != Puzzle(board=3)
    assert Puzzle(board="3^2") == Puzzle(board=3, shape="rectangle") == Puzzle(board=3)
    assert len({Puzzle(board=3, shape=it) for it in (None, "rhombus", "triangle", "hexagon")}) == 4
    assert Puzzle(board="1..3", shape="rectangle") == Puzzle(board="1..3")
    assert Puzzle.parse('board = "hexagon 1..3"') == Puzzle(board=range(1, 4), shape="hexagon")


@pytest.mark.parametrize("size", ["3", "2..3"])
def test_replace_keeps_the_shape_unless_it_is_given_another(size):
    hexagon = Puzzle(board=f"hexagon {size}")
    assert hexagon.replace(board=4) == Puzzle(board=4, shape="hexagon")
    assert hexagon.replace(board="triangle 4") == Puzzle(board=4, shape="triangle")
    assert hexagon.replace(shape="rhombus") == Puzzle(board=size, shape="rhombus")
    assert hexagon.replace(shape=None) == Puzzle(board=size)
    with pytest.raises(PuzzleError, match="the shape is"):
        hexagon.replace(board="triangle 4", shape="hexagon")


def test_a_width_is_replaced_only_where_it_is_half_of_the_size():
    assert Puzzle(board="rhombus 3").replace(width=5).sides == (5, 3)
    for puzzle in (CUBE, FLOWER):
        with pytest.raises(PuzzleError, match="whole size"):
            puzzle.replace(width=5)


def test_counts_are_the_known_ones():
    assert (CUBE.count(), CUBE.count(distinct=True)) == (12, 2)
    assert (FLOWER.count(), FLOWER.count_by_amount()) == (19, [1, 7, 9, 2])
    assert standoff.merge(CUBE.shard(index, 3) for index in range(3)) == 12
    assert standoff.merge([FLOWER.shard(0, 1)]) == 19
    heat = CUBE.count_by_square()
    assert (len(heat), set(heat.values()), heat["c2.3"]) == (27, {4}, 4)
    ring = dict.fromkeys(["a2", "a3", "b1", "b3", "c1", "c2"], 5)
    assert FLOWER.count_by_square() == {**ring, "b2": 1}


def test_a_range_gives_rows_with_the_measures_of_its_boards():
    cubes = Puzzle(board="2^1..4", pieces={"wazir": "any"}).series()
    assert [row["count"] for row in cubes] == [3, 7, 35, 743]
    assert [row.get("sides") for row in cubes] == [None, None, (2, 2, 2), (2, 2, 2, 2)]
    rows = FLOWER.replace(board=range(3)).series()
    assert [(row["shape"], row["sides"], row["width"], row["count"]) for row in rows] == [
        ("hexagon", (0,), 0, 1),
        ("hexagon", (1,), 1, 2),
        ("hexagon", (2,), 3, 19),
    ]
    rooks = Puzzle(board="1..5", shape="triangle", pieces={"rook": "max"})
    assert [row["value"] for row in rooks.optima()] == [1, 1, 2, 3, 3]
    assert rooks.replace(board="1..", pieces={"rook": 1}).formula() is not None


def test_pieces_are_compared():
    rows = standoff.compare("rook=2", Anywhere(), "knight", Horse(), board=2, shape="hexagon")
    assert [(row["board"], row["count"]) for row in rows] == [
        ("hexagon 2", count) for count in (6, 6, 21, 21)
    ]
    assert len(standoff.compare(board="2^3")) == 5


def test_placements_are_values():
    first = CUBE.nth(0)
    names = first.squares["rook"]
    assert names[:3] == ["a1.1", "a2.2", "a3.3"]
    forms = [names, " ".join(names), first.squares]
    assert {Placement(CUBE, form) for form in forms} == {first, eval(repr(first))}
    assert pickle.loads(pickle.dumps(first)) == first
    assert CUBE.check(first) and not CUBE.check([Square(0, 0, 0), Square(0, 0, 1)])
    assert CUBE.replace(given={"rook": [Square(0, 0, 0)]}).count() == 4
    assert Placement(FLOWER, "a2").attacked == ["a3", "b1", "b2"]


@pytest.mark.parametrize("size", ["10", "10..11"])
def test_an_unproved_optimum_is_a_placement_on_its_board(size):
    keys = {"shape": "hexagon", "cover": True, "allow_attacks": "all"}
    with pytest.raises(LimitError) as caught:
        Puzzle(board=size, pieces={"knight": "min"}, **keys).optima(timeout=3)
    best = caught.value.best
    assert Puzzle(board=10, pieces={"knight": len(best)}, **keys).check(best)


def test_what_needs_a_rectangle_is_refused_with_the_reason():
    for ask in (
        lambda: CUBE.solve().fen,
        lambda: FLOWER.solve().fen,
        lambda: Placement(FLOWER, "W2/3/3"),
        lambda: CUBE.replace(per_rank=1),
        lambda: FLOWER.replace(holes="corners"),
        lambda: FLOWER.replace(weights=[[1, 2], [3, 4]], maximize="score"),
    ):
        with pytest.raises(PuzzleError, match="only on a rectangle"):
            ask()
    with pytest.raises(PuzzleError, match="off the 3x3x3 board"):
        Placement(CUBE, "a1")
    with pytest.raises(LimitError):
        Puzzle(board="9^30")


@pytest.mark.parametrize("keys", BOARDS)
@pytest.mark.parametrize(
    ("own", "name", "rules"),
    [(Anywhere(), "rook", {}), (Anywhere(), "rook", {"attacks": "1..2"}), (Horse(), "knight", {})],
)
def test_a_piece_counts_as_the_built_in_one_does(keys, own, name, rules):
    ours, theirs = (Puzzle(**keys, **rules, pieces={piece: 3}) for piece in (own, name))
    assert ours.count() == theirs.count() > 0
    assert ours.count(distinct=True) == theirs.count(distinct=True)
    assert pickle.loads(pickle.dumps(ours)) == ours


def test_a_piece_for_rectangles_is_refused_before_it_is_asked():
    for board in ("3^3", "hexagon 3", "rhombus 2..4"):
        with pytest.raises(PuzzleError, match=r"(?s)written for rectangles.*supports\(self, board"):
            Puzzle(board=board, pieces={Flat(): 2})
    with pytest.raises(PuzzleError, match="2x2x2 board"):
        Puzzle(board="2^1..3", pieces={Flat(): 1}).series()
    with pytest.raises(PuzzleError) as caught:
        Puzzle(board="3^3", pieces={"pawn": 2})
    assert "supports" not in str(caught.value)


def test_what_supports_raises_reaches_the_caller():
    class Fussy(Anywhere):
        def supports(self, board):
            return 1 / (board.sides[0] - 3)

    for board in ("3^3", "2..4^3"):
        with pytest.raises(ZeroDivisionError):
            Puzzle(board=board, pieces={Fussy(): 1}).series()


def test_a_short_step_is_filled_with_zeros_but_a_short_square_is_refused():
    class Lance(Horse):
        def attacks(self, board, square):
            return board.ride(square, (0, 1))

    class Careless(Horse):
        def attacks(self, board, square):
            return [(square.file + 1, square.rank)]

    assert Puzzle(board="2^3", pieces={Lance(): 4}).count() == 16
    with pytest.raises(TypeError, match="3 numbers"):
        Puzzle(board="2^3", pieces={Careless(): 2})


def test_a_range_does_not_ask_about_a_large_box_in_advance():
    dimensions = set()

    class Spy(Horse):
        def attacks(self, board, square):
            dimensions.add(board.dimensions)
            return []

    Puzzle(board="3^2..12", pieces={Spy(): 1})
    assert dimensions == {2, 5}


def test_a_square_of_a_box_is_a_longer_tuple():
    square = Square(1, 2, 1)
    assert (square, square.further, square.name, str(square)) == ((1, 2, 1), (1,), "b3.2", "b3.2")
    assert (square.file, square.rank, square._replace(rank=0)) == (1, 2, (1, 0, 1))
    assert eval(repr(square)) == copy.deepcopy(square) == pickle.loads(pickle.dumps(square))


def test_a_square_of_a_rectangle_is_a_named_pair():
    square = Square(file=1, rank=2)
    assert (square, hash(square), square.further) == ((1, 2), hash((1, 2)), ())
    assert (repr(square), square._asdict()) == ("Square(file=1, rank=2)", {"file": 1, "rank": 2})
    assert pickle.loads(b"\x80\x02cstandoff._piece\nSquare\nK\x01K\x02\x86\x81.").name == "b3"
    match square:
        case Square(file, rank):
            assert str(Square._make([rank, file])) == "c2"
