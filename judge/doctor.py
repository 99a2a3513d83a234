"""Shows what works on this machine, by trying it."""

import os
import tempfile
from collections.abc import Sequence

from judge import text
from judge.errors import JudgeError, UnavailableError
from judge.grading.trial import Trial
from judge.languages.compiler import hello_program
from judge.languages.toolchain import find_toolchain
from judge.model.program import Language
from judge.model.results.audit import Check
from judge.model.rules import Rules
from judge.model.verdict import Verdict
from judge.sandbox.facts import Access, Command
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.workers.executor import Executor

_PROTECTIONS = {
    "rlimits": "file size, open files and stack are limited",
    "ptrace": "exact time and memory; processes are counted, and die with the judge",
    "landlock": "only the toolchain, the build and the scratch folder can be opened",
    "seccomp": "no sockets, no tracing, no signals to others, no changing of modes",
    "namespaces": "read-only mounts, a private scratch disk, no other processes in sight",
}


def examine(executor: Executor, languages: Sequence[Language]) -> tuple[Check, ...]:
    protections = executor.submit(protections_job)
    jobs = [executor.submit(language_job, language) for language in languages]
    return (*(job.result() for job in jobs), *protections.result())


def language_job(runner: Runner, language: Language) -> Check:
    try:
        version = find_toolchain(language).version
    except UnavailableError as error:
        return Check(language.id, "skip", str(error))
    if not language.hello:
        return Check(language.id, "warn", f"{version}; not tried, since it has no `hello` program")
    try:
        trial = Trial(runner, Rules(), hello_program(language))
        if trial.build.failure:
            return Check(
                language.id,
                "fail",
                f"{version}: a trivial program does not build",
                (text.tail(trial.build.log),),
            )
        result, _ = trial.test("hello", Spool(), Spool(b"hello\n"))
    except (JudgeError, OSError) as error:
        return Check(language.id, "fail", f"{version}: {error}")
    if result.verdict is not Verdict.AC:
        return Check(
            language.id,
            "fail",
            f"{version}: a trivial program gets {result.verdict}",
            (result.message, result.stderr),
        )
    return Check(
        language.id,
        "pass",
        f"{version}  ({result.cpu_seconds * 1000:.0f} ms, {text.size(result.memory_bytes)})",
    )


def protections_job(runner: Runner) -> list[Check]:
    sandbox = runner.sandbox
    checks = [
        Check(name, "pass", f"active: {effect}")
        if name in sandbox.mechanisms
        else Check(name, "skip", "not active")
        for name, effect in _PROTECTIONS.items()
    ]
    with tempfile.NamedTemporaryFile(prefix="judge-doctor-") as secret:
        os.write(secret.fileno(), b"secret\n")
        argv = ("/bin/sh", "-c", 'read line < "$0" && echo "$line"; echo ran', secret.name)
        said = runner.run(
            Command(argv, {}, Access((), 8 * text.MIB, text.MIB), 5, 5, 256 * text.MIB, text.MIB)
        ).stdout.read()
    if not sandbox.confined:
        return [*checks, Check("confinement", "warn", sandbox.warning)]
    if said != b"ran\n":
        return [
            *checks,
            Check(
                "confinement", "fail", "a confined program read a file outside its folders, or did not start"
            ),
        ]
    return [*checks, Check("confinement", "pass", "a program that tried to read a private file was refused")]
