"""The fixtures that a user's own tests get."""

import os
import subprocess
import sys

import pytest
from support import ROOT, write

USERS_TESTS = f"""
import pytest, psutil
seen = []

@pytest.mark.parametrize("port", ["solution.py", "wrong/no_blank_line.py"])
def test_port(assert_ports_agree, port):
    try:
        assert_ports_agree("maxsum", "{ROOT}/reference/maxsum/" + port, sets=["sample"], seconds=0.1, seed=1)
    finally:
        seen.append({{child.pid for child in psutil.Process().children()}})

def test_the_workers_were_shared():
    assert seen[0] and seen[0] <= seen[1]
"""


@pytest.mark.slow
def test_ports_share_workers_and_a_wrong_one_fails_with_its_shrunk_input():
    command = [sys.executable, "-m", "pytest", "-p", "judge.pytest_plugin", write("test_it.py", USERS_TESTS)]
    alone = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    out = subprocess.run(command, capture_output=True, text=True, env=alone).stdout
    assert "1 failed, 2 passed" in out and "input:\n    2\n    1 0\n    1 0\n" in out, out
