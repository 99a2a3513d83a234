"""Writes a new problem into a workspace."""

import re
from pathlib import Path

from judge import store
from judge.errors import UsageError
from judge.languages.loading import walk_files

_TEMPLATE = Path(__file__).with_name("template")


def scaffold(name: str, workspace: Path, like: Path | None = None) -> list[Path]:
    """Copies the template, or the problem whose folder is `like`. Nothing is ever overwritten."""
    if not re.fullmatch("[A-Za-z0-9][A-Za-z0-9_-]{0,60}", name):
        raise UsageError(f"'{name}' cannot be a problem's id: use letters, digits, '_' and '-'")
    source, old = (like.parents[1], like.name) if like else (_TEMPLATE, "example")
    files = {}
    for folder in ("cases", "reference"):
        for file in walk_files(source / folder / old):
            files[workspace / folder / name / file] = source / folder / old / file
    if (source / "generators" / f"{old}.py").is_file():
        files[workspace / "generators" / f"{name}.py"] = source / "generators" / f"{old}.py"
    for taken in (workspace / "cases" / name, workspace / "reference" / name, *files):
        if taken.exists():
            raise UsageError(f"{taken} already exists")
    contents = {target: origin.read_bytes() for target, origin in files.items()}
    for target, content in contents.items():
        if target.parent.name == "generators" and f"reference.{old}".encode() in content:
            if not name.isidentifier():
                raise UsageError(f"'{old}' imports its reference, so a copy's id must be a Python name")
            contents[target] = content.replace(f"reference.{old}".encode(), f"reference.{name}".encode())
    for target, content in contents.items():
        store.write_atomically(target, content if like else content.replace(b"PROBLEM_ID", name.encode()))
    return list(files)
