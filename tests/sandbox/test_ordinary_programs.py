"""Ordinary programs get the same verdict with confinement and without, with namespaces and without."""

import shutil
import sys
from pathlib import Path

import pytest
from support import PROGRAMS, pairs, require

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")]

SAMPLES = Path(__file__).with_name("samples")
TOOLS = {
    ".c": "gcc",
    ".cpp": "g++",
    ".py": "python3",
    ".java": "javac",
    ".js": "node",
    ".go": "go",
    ".rs": "rustc",
    ".cs": "mcs",
    ".pas": "fpc",
    ".rb": "ruby",
    ".php": "php",
    ".sh": "bash",
}
WITHOUT_NAMESPACES = (sys.executable, PROGRAMS / "forbid.py", "unshare", sys.executable, "-m", "judge")


@pytest.mark.parametrize("suffix", TOOLS)
def test_confinement_changes_no_verdict(cli, suffix):
    """Each sample checks several things by itself, and says on standard error which one failed."""
    require(TOOLS[suffix])
    programs = [shutil.copy(path, ".") for path in sorted(SAMPLES.glob(f"*{suffix}"))]
    words = ("grade", pairs(), *programs, "--time-limit", "20", "--memory-limit", "512", "--sandbox")
    runs = {
        "confined": cli(*words, "required"),
        "without namespaces": cli(*words, "required", launcher=WITHOUT_NAMESPACES),
        "not confined": cli(*words, "off"),
    }
    assert "namespaces" not in runs["without namespaces"].json["sandbox"]["mechanisms"]
    failures = [
        (how, each["name"], each["message"], [test["stderr"] for test in each["tests"]])
        for how, done in runs.items()
        for each in done.json["submissions"]
        if each["verdict"] != "AC"
    ]
    assert programs and not failures
