"""Builds a program with the fixes that it needs, or says which those would be."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from judge.core import store
from judge.core.errors import UnavailableError
from judge.core.program import Family, Program
from judge.programs.build_cache import record_path
from judge.programs.executable import Build
from judge.programs.lenient import search
from judge.programs.lenient.fixes import Fix, Fixes, other_language, with_fixes
from judge.programs.toolchain import find_toolchain
from judge.sandbox.runner import Runner


@dataclass
class Mender:
    runner: Runner
    program: Program
    compiled: Callable[[Program], Build]

    def mended(self) -> Build:
        return self._attempt(self._chosen())

    def in_other_language(self) -> Build:
        return self._attempt(search.find_language(self.program, self._attempt))

    def with_advice(self, failed: Build) -> Build:
        try:
            fixes = self._chosen()
        except UnavailableError:  # It is plainly in the other language, whose compiler could not be asked.
            would_accept = self._described((other_language(self.program.language),))
            failure = f"{failed.failure}; it looks like Python 2, which is not installed"
            return replace(failed, failure=failure, would_accept=would_accept)
        if (mended := self._attempt(fixes)).failure:
            return failed
        changes = ", ".join(dict.fromkeys(fix.text for fix in fixes))
        error = re.sub(r"[;.] [Dd]id you mean .*", "", failed.failure)  # That guess is wrong, then.
        failure = f"{error}; it compiles {changes}, which --lenient allows"
        return replace(failed, failure=failure, would_accept=mended.accommodations)

    def _attempt(self, fixes: Fixes) -> Build:
        built = self.compiled(with_fixes(self.program, fixes) if fixes else self.program)
        return replace(built, accommodations=self._described(fixes))

    def _described(self, fixes: Fixes) -> tuple[str, ...]:
        """Each completes 'It was ...'."""
        verb = "run" if self.program.language.family is Family.PYTHON else "built"
        return tuple(dict.fromkeys(f"{verb} {fix.text}" for fix in fixes))

    def _chosen(self) -> Fixes:
        """They are chosen once, and every worker and later run finds them in the cache."""
        toolchain = find_toolchain(self.program.language)
        record = record_path(self.runner, toolchain, "chosen fixes", self.program.digest)
        with store.locked(record):
            if saved := store.read_record(record):
                fixes = tuple(Fix(*map(_as_tuple, fields)) for fields in saved)
                if not self._attempt(fixes).failure:
                    return fixes
            fixes = search.find_fixes(self.program, self._attempt)
            if not self._attempt(fixes).failure:
                store.write_record(record, fixes)
            return fixes


def _as_tuple(saved: Any) -> Any:
    return tuple(saved) if isinstance(saved, list) else saved
