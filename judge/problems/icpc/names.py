"""Which of a package's files the format sees, and a word on those that were probably meant to be seen."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from judge.programs.recognise import listing

_ALLOWED = re.compile(r"(?!__MACOSX$|__pycache__$)[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,254}")
_HARMLESS = re.compile(r"\..*|__MACOSX|__pycache__|.*~")
_PROGRAM_FOLDERS = ("input_validators", "input_format_validators", "output_validators", "submissions")
_DATA_FOLDERS = ("sample", "secret", "invalid_input", "invalid_output", "valid_output")
_LIKE_DATA = re.compile(r"(?i).*\.(in|ans|ya?ml)(\.txt)?")


def entries(folder: Path) -> list[Path]:
    """In the format's order, without the names that it says to ignore."""
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted(path for path in found if _ALLOWED.fullmatch(path.name))


def passed_over(package: Path) -> Iterator[str]:
    folders = [package / name for name in _PROGRAM_FOLDERS] + entries(package / "submissions")
    paths = [path for folder in folders if folder.is_dir() for path in folder.iterdir()]
    misnamed = [path for path in paths if not _ALLOWED.fullmatch(path.name)]
    unused = [path for path in package.iterdir() if re.fullmatch(r"(?i)judge\.ya?ml", path.name)]
    for parent, below, files in os.walk(package / "data"):
        folder, present = Path(parent), set(files)
        data_like = [name for name in files if _LIKE_DATA.fullmatch(name)]
        misnamed += [folder / name for name in below + data_like if not _ALLOWED.fullmatch(name)]
        below[:] = [name for name in below if _ALLOWED.fullmatch(name) and not name.endswith(".files")]
        if folder == package / "data":
            others = [name for name in below if name not in _DATA_FOLDERS]
            unused += [folder / name for name in others if any((folder / name).rglob("*.in"))]
            below[:] = [name for name in below if name in _DATA_FOLDERS]
        unused += [
            folder / name for name in data_like if _ALLOWED.fullmatch(name) and not _is_read(name, present)
        ]
    for found, words in ((misnamed, "ignored, since the format forbids such names"), (unused, "not used")):
        if names := sorted(
            str(path.relative_to(package)) for path in found if not _HARMLESS.fullmatch(path.name)
        ):
            yield f"{words}: {listing(names, 5)}"


def _is_read(name: str, beside: set[str]) -> bool:
    stem, ending = os.path.splitext(name)
    has_input = any(f"{stem}.in{part}" in beside for part in ("", ".part0", ".part00", ".part1"))
    return name in ("testdata.yaml", "test_group.yaml") or (ending in (".in", ".ans", ".yaml") and has_input)
