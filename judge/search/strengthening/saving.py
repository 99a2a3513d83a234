"""Writes the new tests. No file is ever replaced."""

import itertools
import posixpath
from pathlib import Path

import yaml

from judge.core import files
from judge.core.errors import UsageError
from judge.core.problem import Problem
from judge.problems.saving_tests import files_of_test
from judge.search.strengthening.matrix import Prospect
from judge.search.strengthening.placement import Home, Placement

_SET_ASIDE, _UNPAIRED = "set-aside", (".given", ".proposed")
"""No loader takes these files for a test, so copying the whole folder does not add them."""
_STEM = "hidden"
"""A test whose name says so is hidden from students."""


def check_folder(out: Path) -> None:
    """Finds out before the work that the tests cannot be written."""
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"--out {out}: it cannot be made a folder: {error.strerror}") from None


class NewTestFolder:
    def __init__(self, out: Path, problem: Problem, placement: Placement) -> None:
        self._out, self._placement = out, placement
        self._taken = {posixpath.basename(test.name).casefold() for test in problem.tests}

    def add(self, prospect: Prospect, home: Home) -> str:
        return self._save(prospect, self._placement.subfolder(home), (".in", ".ans"))

    def set_aside(self, prospect: Prospect) -> str:
        return self._save(prospect, _SET_ASIDE, _UNPAIRED)

    def _save(self, prospect: Prospect, subfolder: str, suffixes: tuple[str, str]) -> str:
        """Returns its name. A test that an earlier run wrote here keeps its own."""
        contents = self._contents(prospect, *suffixes)
        for number in itertools.count(1):
            stem = f"{_STEM}-{number}"
            paths = {self._out / subfolder / f"{stem}{suffix}": data for suffix, data in contents.items()}
            is_there = all(files.holds(path, data) for path, data in paths.items())
            if stem not in self._taken and (is_there or not any(self._out.rglob(f"{stem}.*"))):
                break
        self._taken.add(stem)
        for path, data in paths.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            if not is_there:
                files.create(path, data)
        return posixpath.join(subfolder, stem)

    def _contents(self, prospect: Prospect, input_suffix: str, answer_suffix: str) -> dict[str, bytes]:
        """By what follows the test's name. The input comes last, since it makes a test of the rest."""
        contents = files_of_test(prospect.given, prospect.answer, prospect.effects)
        if self._placement.is_icpc and prospect.given.args:
            del contents[".args"]
            contents[".yaml"] = yaml.safe_dump({"args": list(prospect.given.args)}).encode()
        answer, given = contents.pop(".ans"), contents.pop(".in")
        return contents | {answer_suffix: answer, input_suffix: given}
