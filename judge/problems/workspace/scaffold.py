"""Writes a new problem into a workspace."""

import os
import re
from pathlib import Path

from judge.core.errors import UsageError
from judge.core.files import write
from judge.problems.workspace.case_sets import set_name
from judge.programs.snapshot import walk_files

_TEMPLATE = Path(__file__).with_name("template")


def scaffold(name: str, workspace: Path, like: Path | None = None) -> list[Path]:
    """Copies the template, or the problem whose folder is `like`. Nothing is ever overwritten."""
    if not re.fullmatch("[A-Za-z0-9][A-Za-z0-9_-]{0,60}", name):
        raise UsageError(f"'{name}' cannot be a problem's id: use letters, digits, '_' and '-'")
    source, old = (like.parents[1], like.name) if like else (_TEMPLATE, "example")
    files = {
        workspace / folder / name / file: (source / folder / old / file).read_bytes()
        for folder in ("cases", "reference")
        for file in walk_files(source / folder / old)
    }
    settings = b"\n".join(content for target, content in files.items() if set_name(target))
    module = workspace / "generators" / f"{name}.py"
    for file, content in _renamed(_generator_files(source / "generators", old, settings), old, name).items():
        target = workspace / "generators" / file
        if target == module or not target.is_file() or target.read_bytes() != content:  # Helpers are shared.
            files[target] = content
    for taken in (workspace / "cases" / name, workspace / "reference" / name, *files):
        if taken.exists():
            raise UsageError(f"{taken} already exists")
    for target, content in files.items():
        write(target, content if like else content.replace(b"PROBLEM_ID", name.encode()))
    return list(files)


def _word(text: str) -> re.Pattern[bytes]:
    return re.compile(rb"(?<!\w)" + re.escape(os.fsencode(text)) + rb"(?!\w)")


def _generator_files(folder: Path, problem: str, settings: bytes) -> dict[str, bytes]:
    """A problem's module, and each helper or program that it, its settings or one of those names."""
    unused = set(walk_files(folder, follow_links=True)) if folder.is_dir() else set()
    found: dict[str, bytes] = {}
    while True:
        text = b"\n".join((settings, *found.values()))
        named = {
            file
            for file in unused
            if file == f"{problem}.py" or _word(Path(file).parts[0].removesuffix(".py")).search(text)
        }
        if not named:
            return found
        found |= {file: (folder / file).read_bytes() for file in sorted(named)}
        unused -= named


def _renamed(files: dict[str, bytes], old: str, new: str) -> dict[str, bytes]:
    """A module that imports the reference must import the copy's, so it needs a name of its own too."""
    importers = [file for file, content in files.items() if _word(f"reference.{old}").search(content)]
    if importers and not new.isidentifier():
        raise UsageError(f"'{old}' imports its reference, so a copy's id must be a Python name")
    helpers = {
        stem: f"{new}_{stem.removeprefix(f'{old}_')}"
        for stem in (file.removesuffix(".py") for file in importers if new != old)
        if stem != old and stem.isidentifier()
    }
    for before, after in {f"reference.{old}": f"reference.{new}", **helpers}.items():
        files = {file: _word(before).sub(after.encode(), content) for file, content in files.items()}
    names = {f"{before}.py": f"{after}.py" for before, after in {old: new, **helpers}.items()}
    return {names.get(file, file): content for file, content in files.items()}
