"""What hides a test from students: its name, or a setting. `Group.hidden_tests` gives the result."""

import re
from collections.abc import Sequence
from pathlib import Path

from judge.core.errors import UsageError, did_you_mean
from judge.core.problem import Group

REGRESSIONS = "regressions"
"""The set of kept counterexamples, any of which may have been cut from a hidden test."""
_SECRET = re.compile(r"(?i)secret(?!ar[iy])|hidden|private")
_ONLY_SECRET = r"(?i)([\W\d_]|tests?|cases|data)*(secrets?|hidden|private)([\W\d_]|tests?|cases|data)*"
_PUBLIC = r"(?i)sample|example|public|visible"


def says_secret(name: str) -> bool:
    return bool(_SECRET.search(name))


def hiding_folder(paths: Sequence[Path], set_name: str) -> str:
    """The name that hides a set by where its tests lie, if one does. `paths` all stand for that place.

    A problem may be called secret-santa, or lie in private/, and still have samples to show.
    """
    if re.match(_PUBLIC, set_name):
        return next((path.stem for path in paths if re.fullmatch(_ONLY_SECRET, path.stem)), "")
    # The topmost folder is left out, since macOS keeps /tmp in /private.
    above = [name for path in paths for name in path.parts[2:-1][-3:] if re.fullmatch(_ONLY_SECRET, name)]
    return next(filter(says_secret, [*(path.name for path in paths), *above]), "")


def tests_named(root: Group, name: str) -> set[str]:
    """Those in the sets or subfolders of that name, in any letter case and at any depth."""
    part = f"/{name.casefold().strip('/')}/"
    return {
        test.name
        for group in root.groups()
        for test in group
        if part in f"/{group.name}/".casefold() or part in f"/{test.name}".casefold()
    }


def with_hidden(root: Group, names: Sequence[str]) -> Group:
    """Hides the named sets as well, and with them the regressions."""
    hidden = root.hidden_tests()
    for name in names:
        if not (found := tests_named(root, name)):
            raise UsageError(f"--hidden: unknown case set '{name}'{did_you_mean(name, root.names())}")
        hidden |= found | tests_named(root, REGRESSIONS)
    return root.hiding(hidden)
