"""Checks one entry of differences.yaml: a port with the difference, and a faithful one."""

import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

import yaml

import judge

DIFFERENCES: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("differences.yaml").read_bytes())[
    "differences"
]


def checked(name: str, folder: Path, **options: Any) -> judge.GradeResult:
    """From the samples alone. The result has the wrong port first."""
    entry, reference, tests = DIFFERENCES[name], folder / "reference.py", folder / "tests"
    tests.mkdir(parents=True)
    reference.write_text(entry["reference"], encoding="utf-8")
    given = [(text, "") for text in entry.get("samples", ())] + [("", a) for a in entry.get("arguments", ())]
    for number, (text, arguments) in enumerate(given):
        command = [sys.executable, str(reference), *shlex.split(arguments)]
        (tests / f"{number}.ans").write_bytes(subprocess.check_output(command, input=text.encode()))
        (tests / f"{number}.{'args' if arguments else 'in'}").write_bytes((arguments or text).encode())
    ports = [folder / f"{side}-{entry['file']}" for side in ("wrong", "right")]
    for port, side in zip(ports, ("wrong", "right"), strict=True):
        port.write_text(entry["port"].replace("@", entry[side]), encoding="utf-8")
    return judge.check_ports(tests, ports, reference=reference, **options)
