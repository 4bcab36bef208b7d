import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from functools import partial

import pytest
import standoff
from standoff import LimitError, Puzzle, PuzzleError

ENDLESS = Puzzle(board=26)


def test_a_limit_raises_with_what_was_finished():
    with pytest.raises(LimitError, match="time"):
        ENDLESS.count(timeout=0.1)
    with pytest.raises(LimitError, match="memory"):
        Puzzle(board=14, pieces={"knight": 14}).count(max_memory="1MB", engine="sweep")
    with pytest.raises(LimitError) as caught:
        Puzzle(board="4..26").series(timeout=0.5)
    assert [row["count"] for row in caught.value.rows[:3]] == [2, 10, 4]


@pytest.mark.parametrize("ask", [Puzzle.solve, Puzzle.optimum])
def test_an_unproved_optimum_is_no_answer(ask):
    puzzle = Puzzle(board=24, pieces={"knight": "min"}, cover=True, allow_attacks="all")
    with pytest.raises(LimitError) as caught:
        ask(puzzle, timeout=2)
    best = caught.value.best
    assert puzzle.replace(pieces={"knight": len(best)}).check(best)
    assert caught.value.bound < len(best)
    assert "not proved" in str(best) and "not proved" in best.svg()


@pytest.mark.parametrize(
    "limits",
    [{"timeout": float("nan")}, {"threads": 0}, {"max_memory": "lots"}, {"engine": "steam"}],
)
def test_bad_limits_are_refused(limits):
    with pytest.raises(PuzzleError):
        Puzzle(board=4).count(**limits)


def test_an_unknown_keyword_is_refused():
    with pytest.raises(TypeError, match="timeot"):
        Puzzle(board=4).solutions(timeot=1)


def test_progress_comes_on_the_callers_thread_and_can_stop_the_work():
    heard = []
    Puzzle(board=15).count(progress=lambda done: heard.append((done, threading.get_ident())))
    assert heard[-1][0] == 1
    assert all(0 <= done <= 1 and thread == threading.get_ident() for done, thread in heard)
    with pytest.raises(ZeroDivisionError):
        Puzzle(board=22).count(progress=lambda done: 1 / 0)


@pytest.mark.parametrize("work", [ENDLESS.count, lambda: list(Puzzle(board=60).solutions())])
def test_other_threads_run_and_ctrl_c_stops_the_work(work):
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work()


def test_shards_are_shared_out_and_the_command_reads_them(tmp_path):
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        shards = pool.map(partial(Puzzle(board=12).shard, parts=3), range(3))
    assert standoff.merge(reversed(shards)) == 14200
    with pytest.raises(PuzzleError, match="missing"):
        standoff.merge(shards[1:])
    merge = [sys.executable, "-m", "standoff", "merge", "-"]
    assert subprocess.check_output(merge, input="".join(shards), text=True) == "14200\n"


def test_a_stopped_listing_never_looks_whole():
    listing = Puzzle(board=60).solutions(timeout=0.05)
    with pytest.raises(LimitError):
        list(listing)
    with pytest.raises(RuntimeError, match="stopped"):
        list(listing)
    with pytest.raises(RuntimeError, match="StopIteration"):
        Puzzle(board="4..22").series(progress=lambda done: next(iter(())))


def test_verify_is_refused_where_nothing_would_be_verified():
    four = Puzzle(board=4)
    for ask in (
        four.solutions,
        partial(four.check, "a1"),
        standoff.compare,
    ):
        with pytest.raises(PuzzleError, match="verify"):
            ask(verify=True)


def draw(_):
    return Puzzle(board=20, pieces={"rook": 20}).sample().index


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_forked_workers_draw_apart():
    draw(None)
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        assert len(set(pool.map(draw, range(4), chunksize=1))) == 4


def test_an_optimum_leaves_out_the_fixed_pieces_and_none_asks_for_no_maps():
    assert Puzzle(board=8, pieces={"queen": "max", "blocker": 1}).optimum() == 9
    assert Puzzle(board=8).count(up_to=None) == 92
    assert (Puzzle(board=8).solve().index, Puzzle(board=30).solve().index) == (0, None)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it cannot fork")
@pytest.mark.filterwarnings("ignore:This process")
def test_a_listing_is_refused_in_a_fork_and_goes_on_in_its_parent():
    listing = Puzzle(board=10).solutions()
    taken = [next(listing) for _ in range(100)]
    if (child := os.fork()) == 0:
        try:
            next(listing)
        except RuntimeError:
            os._exit(0)
        finally:
            os._exit(1)
    assert (os.waitpid(child, 0)[1], len(taken + list(listing))) == (0, 724)
