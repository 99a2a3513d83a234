"""The validators of an exported package, as files."""

import json
import shlex

from judge.errors import UsageError
from judge.exporting.imports import carried_modules
from judge.model.rules import Checker, CheckerProtocol, Rules

Tree = dict[str, bytes]
_NOTHING_TO_BUILD = {"build": b"#!/bin/sh\n# problemtools uses `run` only if this file exists.\n"}
_HERE = 'here=$(dirname "$0")\n'
_TESTLIB_EXIT = (
    'case $? in 0) exit 42;; 2|4|8) echo yes > "$3/presentation_error.txt"; exit 43;; 1|7) exit 43;'
    "; esac\nexit 1\n"
)


def input_validator(rules: Rules, has_reader: bool) -> Tree:
    if has_reader:
        return _python_validator("validate_input", rules, True)
    return _NOTHING_TO_BUILD | {
        "run": b"#!/bin/sh\n# The problem describes no format, so every input passes.\nexit 42\n"
    }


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
    code, function = (rules.format.source, rules.checker.function) if needs_module else (None, None)
    modules = filter(None, (code, function))
    files = {name: content for module in modules for name, content in module.files if content}
    files["main.py"] = (
        f"from judge.exporting.carried.{main} import main\n\nraise SystemExit(main())\n".encode()
    )
    files |= carried_modules(content for name, content in files.items() if name.endswith(".py"))
    settings = {
        "framing": vars(rules.format.framing),
        "header": rules.header,
        "comparison": vars(rules.checker.comparison),
        "module": code and code.module,
        "checker": function and function.module,
    }
    files["settings.json"] = json.dumps(settings, indent=2).encode() + b"\n"
    files["run"] = (
        f'#!/bin/sh\n# Needs Python 3.11 or later.\n{_HERE}exec python3 -B "$here/main.py" "$@"\n'.encode()
    )
    return _NOTHING_TO_BUILD | files


def _testlib_adapter(checker: Checker) -> Tree:
    """build and run scripts that give a testlib program the ICPC arguments and exit codes."""
    program = checker.program
    assert program
    files = {f"source/{name}": content for name, content in program.files}
    if program.language.id in ("c", "cpp"):
        sources = shlex.join(f"source/{name}" for name in program.sources)
        files["build"] = (
            f"#!/bin/sh\n{'cc' if program.language.id == 'c' else 'c++'} -O2 -o checker {sources} -lm\n"
        ).encode()
        command = '"$here/checker"'
    elif program.language.id == "python":
        command = f'python3 -B "$here"/source/{shlex.quote(program.main)}'
    else:
        raise UsageError(
            f"a testlib program in {program.language.name} cannot be exported; C, C++ and Python can"
        )
    saving = "" if checker.interactive else 'cat > "$3/output"\n'
    call = f'{command} "$1" "$3/output" "$2" {shlex.join(checker.args)} 2> "$3/judgemessage.txt"\n'
    return _NOTHING_TO_BUILD | files | {"run": f"#!/bin/sh\n{_HERE}{saving}{call}{_TESTLIB_EXIT}".encode()}
