"""Jobs that build a program and watch it, and a worker to run them in."""

import dataclasses
import os
from pathlib import Path
from unittest import mock

import pytest
from support import own_workers, write

from judge.core.errors import UnavailableError
from judge.core.sandbox import SandboxMode
from judge.core.spool import Spool
from judge.programs.compiler import build
from judge.programs.definitions import load_languages
from judge.programs.snapshot import load_program
from judge.sandbox import file_habits, file_trouble, watched_runs
from judge.workers.shared import Workers


def command_for(runner, program, given):
    built = build(runner, program)
    assert not built.failure, built.log
    return built.command(5, 512 << 20, 1 << 20, stdin=Spool(given))


def run(runner, program, given, **changes):
    return runner.run(dataclasses.replace(command_for(runner, program, given), **changes))


def choice(runner, program, given):
    return file_habits.choose_redirection(runner, command_for(runner, program, given))


def redirected(runner, program, given):
    """Chosen on one test, and used on another."""
    chosen = choice(runner, program, b"5 5\n")
    return chosen, run(runner, program, given, redirection=chosen)


def refusal(runner, program, given):
    return file_trouble.explain_refusal(runner, command_for(runner, program, given))


def trouble(runner, program, given):
    command = command_for(runner, program, given)
    return file_trouble.find_file_trouble(runner, command, runner.run(command))


def hurried(runner, program, given, then):
    """Runs the job `then` with a brief watch that lasts only 0.2 s."""
    with mock.patch.object(watched_runs, "_SECONDS_TO_SHOW_HABITS", 0.2):
        return then(runner, program, given)


@pytest.fixture(scope="module")
def watch():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)
        with own_workers():  # The lasting one could not import the jobs.
            workers = Workers(1)
        with workers:

            def call(job, name, source, given=b"1 2\n", sandbox=SandboxMode.REQUIRED, **changes):
                program = load_program(write(name, source), load_languages())
                with workers.executor(sandbox) as executor:
                    try:
                        return executor.submit(job, program, given, **changes).result()
                    except UnavailableError as error:
                        pytest.skip(str(error))

            yield call
