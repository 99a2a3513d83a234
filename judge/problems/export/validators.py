"""The validators of an exported package, as files."""

import io
import json
import shlex
import zipfile
from collections.abc import Mapping

from judge.core.errors import UsageError
from judge.core.rules import Checker, CheckerProtocol, Rules
from judge.problems.export.imports import carried_modules

Tree = dict[str, bytes]
_NOTHING_TO_BUILD = {"build": b"#!/bin/sh\n# problemtools uses `run` only if this file exists.\n"}
_BUILD = b"""#!/bin/sh
# It needs Python 3.11 or later, and a judge's python3 may be an older PyPy.
for python in python3 python3.14 python3.13 python3.12 python3.11; do
    "$python" -c 'import tomllib' 2> /dev/null && break
done
echo "$python" > interpreter
"$python" -m compileall -q --invalidation-mode checked-hash judge || true
"""
_RUN = b"""#!/bin/sh
here=$(dirname "$0") python=python3
[ -f "$here/interpreter" ] && read -r python < "$here/interpreter"
exec "$python" -B "$here/main.py" "$@"
"""
_MAIN = """\
import os, sys

sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))  # It may have been built beside a link to it.
from judge.problems.export.carried.{} import main

raise SystemExit(main())
"""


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


def without_folders(tree: Tree) -> Tree:
    """BAPCtools takes no folder within a program, so `build` unpacks those."""
    if not tree.get("build", b"").startswith(_BUILD):
        return tree
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(name for name in tree if "/" in name):
            archive.writestr(zipfile.ZipInfo(name), tree[name], zipfile.ZIP_DEFLATED)
    build = tree["build"].replace(b"\n", b"\npython3 -m zipfile -e folders.zip .\n", 1)
    flat = {name: data for name, data in tree.items() if "/" not in name}
    return flat | {"folders.zip": packed.getvalue(), "build": build}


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
    files["main.py"] = _MAIN.format(main).encode()
    files |= carried_modules(content for name, content in files.items() if name.endswith(".py"))
    files["settings.json"] = json.dumps(settings, indent=2).encode() + b"\n"
    files["run"] = _RUN
    files["build"] = _BUILD + files.get("build", b"")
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
