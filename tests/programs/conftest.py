import functools
from pathlib import Path

import pytest
from support import write

import judge
from judge.core.sandbox import SandboxMode
from judge.programs import compiler
from judge.programs.definitions import load_languages
from judge.programs.snapshot import load_program


@pytest.fixture(scope="session")
def one_worker():
    with judge.Workers(1) as workers:
        yield workers


@pytest.fixture
def build(one_worker):
    """Builds a source, confined, with the languages.yaml of the test's folder if it has one."""

    def run(name, source, **options):
        program = load_program(write(name, source), load_languages(Path("languages.yaml")))
        with one_worker.executor(SandboxMode.REQUIRED) as executor:
            return executor.submit(functools.partial(compiler.build, **options), program).result()

    return run
