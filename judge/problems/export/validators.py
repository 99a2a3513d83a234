"""The validators of an exported package, as files."""

import json
import shlex
from collections.abc import Mapping

from judge.core.errors import UsageError
from judge.core.rules import Checker, CheckerProtocol, Rules
from judge.problems.export.imports import carried_modules

Tree = dict[str, bytes]
_NOTHING_TO_BUILD = {"build": b"#!/bin/sh\n# problemtools uses `run` only if this file exists.\n"}
_COMPILE_MODULES = b"#!/bin/sh\npython3 -m compileall -q --invalidation-mode checked-hash judge || true\n"
"""Otherwise every run would compile them again."""


def input_validator(rules: Rules, has_reader: bool) -> Tree:
    if has_reader:
        return _python_validator("validate_input", rules, True)
    return _NOTHING_TO_BUILD | {
        "run": b"#!/bin/sh\n# The problem describes no format, so every input passes.\nexit 42\n"
    }


def checker_flags(rules: Rules) -> list[str]:
    """Those that the package must pass. Other checkers' settings travel with them."""
    return list(rules.checker.args) if rules.checker.protocol == CheckerProtocol.ICPC else []


def output_validator(rules: Rules) -> Tree:
    checker = rules.checker
    if checker.after:
        raise UsageError("an interactor followed by a checker cannot be expressed in a package")
    if checker.program is None:
        return _python_validator("validate_output", rules, checker.function is not None)
    if checker.protocol == CheckerProtocol.ICPC:
        return dict(checker.program.files)
    return _testlib_adapter(checker)


def _python_validator(main: str, rules: Rules, needs_module: bool) -> Tree:
    code, function = (rules.schema.source, rules.checker.function) if needs_module else (None, None)
    modules = filter(None, (code, function))
    settings = {
        "framing": vars(rules.schema.framing),
        "header": rules.header,
        "comparison": vars(rules.checker.comparison),
        "module": code and code.module,
        "checker": function and function.module,
    }
    return _runnable(main, settings, {name: data for each in modules for name, data in each.files if data})


def _runnable(main: str, settings: Mapping[str, object], files: Tree) -> Tree:
    """The files, with one of the programs in `carried` and all that it and they import."""
    files["main.py"] = (
        f"from judge.problems.export.carried.{main} import main\n\nraise SystemExit(main())\n".encode()
    )
    files |= carried_modules(content for name, content in files.items() if name.endswith(".py"))
    files["settings.json"] = json.dumps(settings, indent=2).encode() + b"\n"
    files["run"] = (
        b'#!/bin/sh\n# Needs Python 3.11 or later.\nexec python3 -B "$(dirname "$0")/main.py" "$@"\n'
    )
    files["build"] = _COMPILE_MODULES + files.get("build", b"")
    return files


def _testlib_adapter(checker: Checker) -> Tree:
    program = checker.program
    assert program
    files = {f"source/{name}": content for name, content in program.files}
    if compiler := {"c": "cc", "cpp": "c++"}.get(program.language.id):
        sources = shlex.join(f"source/{name}" for name in program.sources)
        files["build"] = f"{compiler} -O2 -o checker {sources} -lm\n".encode()
    elif program.language.id != "python":
        raise UsageError(
            f"a testlib program in {program.language.name} cannot be exported; C, C++ and Python can"
        )
    settings = {
        "program": "checker" if compiler else f"source/{program.main}",
        "args": checker.args,
        "interactive": checker.interactive,
        "full_points": checker.full_points,
    }
    return _runnable("adapt_testlib", settings, files)
