import http.client
import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from support import grade_one, write

from judge.commands.loading import load_problem
from judge.core.errors import UsageError
from judge.problems.listener import Listener

PROBLEM = {
    "name": "A. Sum: of two",
    "timeLimit": 1500,
    "memoryLimit": 64,
    "tests": [{"input": "1 2\n", "output": "3\n"}],
    "input": {"type": "file", "fileName": "sum.in"},
    "output": {"type": "stdout"},
    "batch": {"id": "x", "size": 2},
}


def post(port, problem=PROBLEM, method="POST", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    headers = {"Content-Type": "application/json"} | {k.replace("_", "-"): v for k, v in headers.items()}
    connection.request(method, "/", json.dumps(problem).encode(), headers)
    status = connection.getresponse().status
    connection.close()
    return status


@pytest.fixture
def listener():
    refusals = []
    with Listener(Path("home").absolute(), 0, lambda received: None, refusals.append) as server:
        server.refusals = refusals
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def written():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize(
    "headers", [{}, {"Origin": "chrome-extension://abc"}, {"Origin": "moz-extension://1-2"}]
)
def test_a_problem_becomes_a_folder_with_its_limits(listener, headers):
    assert listener.server_address[0] == "127.0.0.1" and post(listener.server_port, **headers) == 200
    problem = load_problem("home/a-sum-of-two", {})
    rules, (test,) = problem.rules, problem.tests
    assert (problem.title, rules.input_file, problem.warnings) == ("A. Sum: of two", "sum.in", ())
    assert (rules.limits.time_seconds, rules.limits.memory_bytes) == (1.5, 64 << 20)
    assert Path(test.answer.path).read_text() == "3\n"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://example.com"}, 403),
        ({"Origin": "http://localhost:8000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "rebound.example.com:10043"}, 403),
        ({"Content_Type": "text/plain"}, 415),
        ({"Content_Length": str(1 << 30)}, 413),
        ({"Content_Length": "-1"}, 411),
        ({"problem": {"tests": 1}}, 400),
        ({"problem": PROBLEM | {"input": {"type": "file", "fileName": "../x"}}}, 400),
    ],
)
def test_other_requests_are_refused_aloud_and_write_nothing(listener, headers, status):
    assert post(listener.server_port, **headers) == status
    assert len(listener.refusals) == 1 and not written()
    assert post(listener.server_port) == 200


def test_a_page_that_asks_for_leave_gets_none(listener):
    assert post(listener.server_port, method="OPTIONS", Origin="https://example.com") == 501


@pytest.mark.parametrize("name", ["../outside", "..", "", "a/b", "\0", "题" * 300])
def test_a_name_cannot_lead_outside_the_folder(listener, name):
    assert post(listener.server_port, PROBLEM | {"name": name}) == 200
    assert {Path(file).parent.parent for file in written()} == {Path("home")}


def test_nothing_is_overwritten_and_the_same_problem_is_not_written_twice(listener):
    write("elsewhere/1.in", "mine")
    Path("home/a-sum-of-two").symlink_to("../elsewhere")
    assert [post(listener.server_port) for _ in range(2)] == [200, 200]
    assert written() == [
        "elsewhere/1.in",
        *(f"home/a-sum-of-two-2/{n}" for n in ("1.ans", "1.in", "judge.yaml")),
    ]
    assert Path("elsewhere/1.in").read_text() == "mine"


def test_a_port_that_is_taken_is_named(listener):
    with pytest.raises(UsageError, match=f"port {listener.server_port}.*--port"):
        Listener(Path("home"), listener.server_port, print, print)


@pytest.mark.slow
def test_the_command_takes_a_whole_contest_and_then_stops():
    command = [sys.executable, "-m", "judge", "listen", "round", "--port", "0", "--once"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = int(process.stdout.readline().split()[3].rstrip("."))
            assert [post(port, PROBLEM | {"name": name}) for name in "AB"] == [200, 200]
            out, _ = process.communicate(timeout=20)
        finally:
            process.kill()
    assert process.returncode == 0 and "round/a: A (1 test)" in out and "round/b: B (1 test)" in out


def test_a_pattern_for_the_input_file_means_the_standard_streams(listener):
    files = {
        "input": {"type": "regex", "pattern": "a.*"},
        "output": {"type": "file", "fileName": "a_out.txt"},
    }
    post(listener.server_port, PROBLEM | files)
    for path in ("home/a-sum-of-two", write("a.json", json.dumps(PROBLEM | files))):
        rules = load_problem(path, {}).rules
        assert (rules.input_file, rules.output_file) == ("", "")


def test_no_answer_is_made_up(listener):
    post(listener.server_port, PROBLEM | {"tests": [{"input": "1 2\n", "output": ""}]})
    assert written() == ["home/a-sum-of-two/1.in", "home/a-sum-of-two/judge.yaml"]


@pytest.mark.slow
def test_a_problem_that_lacks_its_checker_accuses_no_program(listener):
    plain = PROBLEM | {"input": {}}
    post(listener.server_port, plain | {"interactive": True})
    custom = write("a.json", json.dumps(plain | {"customCheckerPath": "check.py"}))
    for problem, flag in (("home/a-sum-of-two", "--interactor"), (custom, "--checker")):
        (test,) = grade_one("a.py", "print(4)", problem).tests
        assert test.verdict == "JE" and flag in test.message
    assert grade_one("a.py", "print(3)", custom, checker="lines").accepted
