"""Runs a Python script many times for one start of the interpreter.

Starting Python and importing `random` takes far longer than making a small input.
"""

import dataclasses
import itertools
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from judge.core.rules import Limits
from judge.core.spool import Spool
from judge.core.text import MIB
from judge.programs.executable import Build
from judge.sandbox.facts import Role
from judge.sandbox.runner import Runner

# Modules that every Python 3 has, and whose import shows nothing and keeps no state for a run.
_PRELOADED = (
    "argparse array bisect cmath collections copy dataclasses datetime decimal enum fractions functools gc "
    "heapq io itertools json math operator os queue random re statistics string struct threading time typing"
)
_GENEROUS = Limits(time_seconds=4, memory_bytes=2048 * MIB, time_factors={})


def run_each(
    runner: Runner, built: Build, runs: Sequence[tuple[Sequence[str], bytes]], limits: Limits | None = None
) -> list[Spool]:
    """The outputs of the first few runs, each given as its arguments and input. A candidate has `limits`.

    It gives none for another language. It stops after about a second, and before a run that fails or needs
    half of a limit. The caller makes the remaining runs in the ordinary way, which tells what went wrong.
    """
    program, role = built.program, Role.CANDIDATE if limits else Role.PROBLEM
    if len(runs) < 2 or program.language.id != "python" or program.language.run[-1] != "{main}":
        return []
    limits = limits or _GENEROUS
    imports = " ".join(re.findall(r"(?m)^\s*(?:import|from) .*", program.text_of(program.main)))
    own = {re.split(r"[./]", name)[0] for name, _ in program.files}
    modules = sorted(set(re.findall(r"\w+", imports)) & set(_PRELOADED.split()) - own)
    seconds = limits.seconds_for(program.language.id) / 2
    memory = limits.memory_bytes // 2 // (1 if sys.platform == "darwin" else 1024)  # As getrusage counts.
    files = {f".{index}.in": Spool(data) for index, (_, data) in enumerate(runs) if data}
    plan = Spool(repr((modules, [list(args) for args, _ in runs], seconds, memory)).encode())
    names = [f".{index}.out" for index in range(len(runs))]
    command = built.command(
        1 + min(seconds, 2),
        limits.memory_bytes,
        64 * MIB,
        role,
        stdin=plan,
        files=files,
        collect=tuple(names),
    )
    driver = Path(__file__).with_name("forking_driver.py").read_text(encoding="utf-8")
    *interpreter, script = command.argv
    outcome = runner.run(dataclasses.replace(command, argv=(*interpreter, "-c", driver, script)))
    outputs = (outcome.files.get(name) for name in names[: outcome.stdout.size])
    most = limits.output_bytes if role is Role.CANDIDATE else command.output_bytes
    return list(filter(None, itertools.takewhile(lambda each: each and each.size <= most, outputs)))
