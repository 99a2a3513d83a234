"""judge doctor: shows what works on this machine, by trying it."""

import functools
import os
import tempfile
from typing import Unpack

from judge.commands.command_line import Call, Subcommand
from judge.commands.job import opened
from judge.commands.loading import load_problem
from judge.commands.output import say
from judge.core import store, text
from judge.core.errors import JudgeError, UnavailableError
from judge.core.input import Input
from judge.core.options import Options, Topic
from judge.core.program import Language
from judge.core.results.audit import Check, CheckStatus
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.grading.judged_program import JudgedProgram
from judge.programs.compiler import hello_program
from judge.programs.toolchain import find_toolchain
from judge.reports.terminal.audit import check_lines
from judge.sandbox import facts
from judge.sandbox.runner import Runner

_PROTECTIONS = {
    "rlimits": "file size, open files and stack are limited",
    "ptrace": "exact time and memory; processes are counted, and die with the judge",
    "landlock": "only the toolchain, the build and the scratch folder can be opened",
    "seccomp": "no sockets, no tracing, no signals to others, no changing of modes",
    "namespaces": "read-only mounts, a private scratch disk, no other processes in sight",
}


def examine(**options: Unpack[Options]) -> tuple[Check, ...]:
    problem = load_problem(None, options)
    with opened(problem, options) as running:
        protections = running.executor.submit(protections_job)
        trials = [running.executor.submit(language_job, each) for each in problem.languages]
        return (*(trial.result() for trial in trials), *protections.result())


def main(call: Call) -> int:
    checks = call.run(examine)
    say("\n".join([*check_lines(checks), f"\nCache: {store.cache_home()}"]))
    return int(any(check.status is CheckStatus.FAIL for check in checks))


def language_job(runner: Runner, language: Language) -> Check:
    check = functools.partial(Check, language.id)
    try:
        version = find_toolchain(language).version
    except UnavailableError as error:
        return check(CheckStatus.SKIP, str(error))
    if language.manifests:
        return check(CheckStatus.PASS, f"{version}; builds a folder that holds {language.manifests[0]}")
    if not language.hello:
        return check(CheckStatus.WARN, f"{version}; not tried, since it has no `hello` program")
    try:
        trial = JudgedProgram(runner, Rules(), hello_program(language))
        if trial.build.failure:
            log = text.tail(trial.build.log)
            return check(CheckStatus.FAIL, f"{version}: a trivial program does not build", (log,))
        result, _ = trial.test(Input(origin="hello"), Spool(b"hello\n"))
    except (JudgeError, OSError) as error:
        return check(CheckStatus.FAIL, f"{version}: {error}")
    if result.verdict is not Verdict.AC:
        said = (result.message, result.stderr)
        return check(CheckStatus.FAIL, f"{version}: a trivial program gets {result.verdict}", said)
    cost = f"{result.cpu_seconds * 1000:.0f} ms, {text.size(result.memory_bytes)}"
    return check(CheckStatus.PASS, f"{version}  ({cost})")


def protections_job(runner: Runner) -> list[Check]:
    checks = [
        Check(name, CheckStatus.PASS, f"active: {effect}")
        if name in runner.sandbox.mechanisms
        else Check(name, CheckStatus.SKIP, "not active")
        for name, effect in _PROTECTIONS.items()
    ]
    return [*checks, Check("confinement", *_try_to_escape(runner))]


def _try_to_escape(runner: Runner) -> tuple[CheckStatus, str]:
    if not runner.sandbox.confined:
        return CheckStatus.WARN, runner.sandbox.warning
    with tempfile.NamedTemporaryFile(prefix="judge-doctor-") as secret:
        os.write(secret.fileno(), b"secret\n")
        command = facts.Command(
            argv=("/bin/sh", "-c", 'read line < "$0" && echo "$line"; echo ran', secret.name),
            env={},
            access=facts.Access((), 8 * text.MIB, text.MIB),
            cpu_seconds=5,
            idle_seconds=5,
            memory_bytes=256 * text.MIB,
            output_bytes=text.MIB,
        )
        if runner.run(command).stdout.read() != b"ran\n":
            return CheckStatus.FAIL, "a confined program read a file outside its folders, or did not start"
    return CheckStatus.PASS, "a program that tried to read a private file was refused"


COMMAND = Subcommand((examine,), main, (Topic.RUNNING,))
