"""judge solve"""

import sys
from typing import Unpack

from judge.commands.command_line import Call, Subcommand
from judge.commands.job import opened
from judge.commands.loading import load_problem, read_input
from judge.commands.output import say
from judge.commands.parameters import ProblemName, job
from judge.core.errors import UsageError
from judge.core.options import Options, Topic
from judge.problems.generation.reference import solve_job


@job
def solve(problem: ProblemName, data: str | bytes, **options: Unpack[Options]) -> str:
    """The reference's output for an input, which is validated first."""
    loaded = load_problem(problem, options)
    if loaded.reference is None:
        raise UsageError(f"{problem} has no reference solution")
    if loaded.rules.checker.interactive:
        raise UsageError(f"{problem} is interactive, so an input alone has no answer")
    content = data.encode() if isinstance(data, str) else data
    with opened(loaded, options) as running:
        answer = running.executor.submit(solve_job, loaded.rules, loaded.reference, content, "standard input")
        return answer.result().decode("utf-8", "surrogateescape")


def main(call: Call) -> int:
    if sys.stdin.isatty():
        load_problem(call.values["problem"], call.options)  # A wrong name is said before anything is typed.
        say("Reading the input; end it with Ctrl-D.", to_stderr=True)
    sys.stdout.buffer.write(call.run(solve, data=read_input("-")).encode("utf-8", "surrogateescape"))
    return 0


COMMAND = Subcommand((solve,), main, ("read", "encoding", Topic.RUNNING))
