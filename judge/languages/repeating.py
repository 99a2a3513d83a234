"""Runs one of the problem's Python scripts many times for one start of the interpreter.

Starting Python and importing `random` takes far longer than making a small input.
"""

import dataclasses
import re
from collections.abc import Sequence
from pathlib import Path

from judge.languages.executable import Build
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.text import MIB

_PRELOADED = re.compile(
    rb"\b(argparse|bisect|collections|copy|dataclasses|decimal|fractions|functools|heapq|itertools|math"
    rb"|operator|random|re|string|typing)\b"
)


def run_each(runner: Runner, built: Build, runs: Sequence[tuple[Sequence[str], bytes]]) -> list[Spool]:
    """The outputs of the first few runs, each given as its arguments and input.

    It gives none for another language, and stops before a run that fails or after about a second.
    The caller makes the remaining runs in the ordinary way, which also tells what went wrong.
    """
    program = built.program
    if len(runs) < 2 or program.language.id != "python" or program.language.run[-1] != "{main}":
        return []
    imports = b" ".join(re.findall(rb"(?m)^(?:import|from) .*", dict(program.files)[program.main]))
    modules = sorted({name.decode() for name in _PRELOADED.findall(imports)})
    files = {f".{index}.in": Spool(data) for index, (_, data) in enumerate(runs) if data}
    plan = Spool(repr((modules, [list(args) for args, _ in runs])).encode())
    names = [f".{index}.out" for index in range(len(runs))]
    command = built.command(3, 2048 * MIB, 64 * MIB, "author", stdin=plan, files=files, collect=tuple(names))
    driver = Path(__file__).with_name("forking_driver.py").read_text(encoding="utf-8")
    *interpreter, script = command.argv
    outcome = runner.run(dataclasses.replace(command, argv=(*interpreter, "-c", driver, script)))
    return [outcome.files[name] for name in names[: outcome.stdout.size] if name in outcome.files]
