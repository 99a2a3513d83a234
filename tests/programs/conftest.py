import functools
from pathlib import Path

import pytest
from support import write

from judge.core.sandbox import SandboxMode
from judge.programs import compiler
from judge.programs.definitions import load_languages
from judge.programs.snapshot import load_program


@pytest.fixture
def build(one_worker):
    """Builds a source, confined, with the languages.yaml of the test's folder if it has one."""

    def run(name, source, **options):
        program = load_program(write(name, source), load_languages(Path("languages.yaml")))
        with one_worker.executor(SandboxMode.REQUIRED) as executor:
            return executor.submit(functools.partial(compiler.build, **options), program).result()

    return run
