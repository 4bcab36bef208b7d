"""The command, the server and Python give the same answers and the same refusals."""

import json
import re
import subprocess
import sysconfig
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from standoff import LimitError, Puzzle, PuzzleError

COMMAND = Path(sysconfig.get_path("scripts")) / "standoff"
LEVEL = "A B B B\nA B C C\nA A C D\nA A D D\n"
BISHOPS = "board = 5\npieces.bishop = 'max'"

# A puzzle, a question with its options, the same in Python, and the key that Python returns.
ANSWERS = [
    ("board = 8", "count", {}, Puzzle.count, "count"),
    ("board = 8", "count", {"distinct": True}, Puzzle.count, "count"),
    ("board.size = 5\nboard.wrap = 'torus'", "count", {"up_to": "shifts"}, Puzzle.count, "count"),
    ("board = 7", "count", {"verify": True}, Puzzle.count, "count"),
    (LEVEL, "count", {}, Puzzle.count, "count"),
    (BISHOPS, "optimum", {}, Puzzle.optimum, "value"),
    ("board = 6", "solve", {}, lambda it: it.solve().squares, "placement"),
    ("board = 8", "solve", {"nth": 40}, lambda it, nth: it.nth(nth - 1).squares, "placement"),
    (
        "board = 8",
        "solve",
        {"random": True, "seed": 7},
        lambda it, random, seed: it.sample(seed).squares,
        "placement",
    ),
    (LEVEL, "check", {}, lambda it: it.check().verdict, "verdict"),
    (
        "board = 4",
        "check",
        {"placement": "a1 b2"},
        lambda it, placement: it.check(placement).faults,
        "faults",
    ),
    (LEVEL, "explain", {}, lambda it: it.explain().grade, "grade"),
    (
        LEVEL,
        "hint",
        {"excluded": "a1"},
        lambda it, excluded: it.hint(None, excluded)["text"],
        "text",
    ),
    ("board = '1..20'\npieces.rook = 2", "formula", {}, lambda it: it.formula(), None),
]

REFUSALS = [
    ("board = 8\npieces.qeen = 8", "count", {}, Puzzle.count),
    ("board = 100000000", "count", {}, Puzzle.count),
    ("board = 2000\npieces.rook = 9\nboard_size = 1", "count", {}, Puzzle.count),
    ("board = '4..6'", "solve", {}, Puzzle.solve),
    ("board = 8", "count", {"up_to": "turns"}, Puzzle.count),
    ("board = 8", "optimum", {}, Puzzle.optimum),
    ("board = 8", "formula", {}, Puzzle.formula),
    ("board = 4", "check", {"placement": "a1", "verify": True}, Puzzle.check),
    ("board = 4", "check", {"placement": "z9"}, Puzzle.check),
    ("board = 4", "hint", {"excluded": "e5"}, Puzzle.hint),
    ("board.regions = 'AB/AB'\npieces.rook = 2", "count", {}, Puzzle.count),
    (BISHOPS, "export", {"format": "dimacs"}, Puzzle.export),
]


@pytest.fixture(scope="module")
def server():
    web = [COMMAND, "web", "--port=0", "--no-open", "--quiet"]
    with subprocess.Popen(web, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip()
        process.terminate()


def by_command(text, question, options):
    flags = [
        "--" + name.replace("_", "-") + ("" if value is True else f"={value}")
        for name, value in {"format": "json", **options}.items()
    ]
    line = [COMMAND, question, "-", "--quiet", *flags]
    return subprocess.run(line, input=text, capture_output=True, text=True)


def by_server(address, text, question, options):
    lists = {name: [options[name]] for name in ("up_to", "excluded") if name in options}
    body = json.dumps({"ask": question, "puzzle": text, **options, **lists}).encode()
    with build_opener(ProxyHandler({})).open(Request(address + "ask", body)) as response:
        return [json.loads(line) for line in response]


def without_time(row):
    return {key: value for key, value in row.items() if key != "seconds"}


def plain(message):
    """Each front end has its own spelling of an option."""
    return re.sub("--|`", "", message.splitlines()[0].removeprefix("error: ")).replace("=", "")


@pytest.mark.parametrize(("text", "question", "options", "ask", "key"), ANSWERS)
def test_the_answers_are_the_same(server, text, question, options, ask, key):
    rows = [json.loads(line) for line in by_command(text, question, options).stdout.splitlines()]
    served = [it["answer"] for it in by_server(server, text, question, options) if "answer" in it]
    assert [*map(without_time, served)] == [*map(without_time, rows)]
    expected = rows[-1] if key is None else rows[-1][key]
    assert ask(Puzzle.parse(text), **options) == (int(expected) if key == "count" else expected)


@pytest.mark.parametrize(("text", "question", "options", "ask"), REFUSALS)
def test_the_refusals_are_the_same(server, text, question, options, ask):
    run = by_command(text, question, options)
    with pytest.raises({2: PuzzleError, 3: LimitError}[run.returncode]) as raised:
        ask(Puzzle.parse(text), **options)
    failure = by_server(server, text, question, options)[-1]["failure"]
    assert plain(run.stderr) == plain(failure["message"]) == plain(str(raised.value))
    for words in (str(raised.value), failure["message"], *failure["help"]):
        assert not re.search(r"\B--[a-z]|`standoff ", words)
