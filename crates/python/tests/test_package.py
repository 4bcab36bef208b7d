import doctest
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import nbformat
import standoff
from nbclient import NotebookClient

DOCS = Path(__file__).parents[3] / "docs"
COMMAND = Path(sysconfig.get_path("scripts")) / "standoff"


def test_the_manual_and_the_docstrings_are_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pages = [page for page in DOCS.rglob("*.md") if "```pycon" in page.read_text()]
    results = [doctest.testfile(str(page), module_relative=False) for page in pages]
    results += [doctest.testmod(module) for module in (standoff, standoff._puzzle)]
    assert all(result.attempted and not result.failed for result in results)


def test_the_notebook_runs_and_draws():
    notebook = nbformat.read(DOCS / "eight-queens.ipynb", as_version=4)
    NotebookClient(notebook).execute()
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert sum("image/svg+xml" in data for data in shown) == 7
    assert {"text/plain": "(92, 92)"} in shown


def test_the_chart_of_the_peers_is_current():
    script = [sys.executable, DOCS.parent / "benches/chart_peers.py"]
    assert subprocess.check_output(script, text=True) == (DOCS / "images/peers.svg").read_text()


def test_the_stubs_match_the_module(tmp_path):
    stubtest = [sys.executable, "-m", "mypy.stubtest", "standoff._native"]
    assert subprocess.run(stubtest, cwd=tmp_path).returncode == 0


def test_the_command_answers_with_its_statuses():
    for words, status, out in [
        ("count -b 8", 0, "92\n"),
        ("solve -b 3", 1, ""),
        ("count -b x", 2, ""),
    ]:
        run = subprocess.run([COMMAND, *words.split()], capture_output=True, text=True)
        assert (run.returncode, run.stdout) == (status, out)


def test_the_command_serves_the_page_until_ctrl_c():
    web = [COMMAND, "web", "--port=0", "--no-open"]
    with subprocess.Popen(web, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            page = build_opener(ProxyHandler({})).open(server.stdout.readline().strip()).read()
        finally:
            server.send_signal(signal.SIGINT)
        assert b"<title>standoff</title>" in page
        assert (server.wait(), "Traceback" in server.stderr.read()) == (130, False)
