import subprocess
import sys

import pytest
from support import ROOT


@pytest.mark.slow
def test_the_benchmark_checks_its_least_sizes_and_reaches_one():
    words = [sys.executable, "-m", "benchmarks.bugs", "least", "read", "--only", "score", "--seconds", "100"]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True)
    assert "| score | 6 | 6 |" in done.stdout and "1 found, 1 at their least size" in done.stdout, done.stderr
