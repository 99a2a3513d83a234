"""The problem's own programs. Their failure is the problem's fault, never a candidate's."""

from collections.abc import Sequence

from judge.core import text
from judge.core.errors import ProblemError
from judge.core.program import Program
from judge.core.spool import Spool
from judge.core.text import MIB
from judge.programs.compiler import build
from judge.programs.executable import Build
from judge.sandbox.causes import cause_with_stderr
from judge.sandbox.facts import Role
from judge.sandbox.runner import Runner


def build_problem_program(runner: Runner, program: Program, role: str) -> Build:
    built = build(runner, program)
    if built.failure:
        cause = text.tail(built.log) or built.failure
        raise ProblemError(f"{program.path}: the {role} does not compile:\n{cause}")
    return built


def run_problem_program(
    runner: Runner,
    built: Build,
    role: str,
    seconds: float,
    stdin: Spool | None = None,
    args: Sequence[str] = (),
) -> Spool:
    command = built.command(seconds, 2048 * MIB, 1024 * MIB, Role.PROBLEM, args, stdin=stdin or Spool())
    outcome = runner.run(command)
    if not outcome.succeeded:
        cause = built.plain_message(cause_with_stderr(outcome, command).encode())
        raise ProblemError(f"{built.program.path}: the {role} {cause}")
    return outcome.stdout
