"""Finds the judge's own modules that a validator imports, so that a package can carry them."""

import re
from collections.abc import Iterable
from pathlib import Path

import judge
from judge.programs.python_imports import imported_modules

_ROOT = Path(judge.__file__).parents[1]


def carried_modules(sources: Iterable[bytes]) -> dict[str, bytes]:
    """Imports inside functions count too. The top package is cut down to the names that are asked of it."""
    files, public, pending = dict[str, bytes](), dict[str, str](), list(sources)
    for source in pending:
        for name in _imports(source):
            if (short := name.removeprefix("judge.")) in judge.__all__ and not _paths(name):
                home = getattr(getattr(judge, short), "__module__", "judge")
                public[short], name = f"from {home} import {short}\n", home
            for path in _paths(name):
                if (file := path.relative_to(_ROOT).as_posix()) not in files:
                    files[file] = path.read_bytes()
                    pending.append(files[file])
    return files | {"judge/__init__.py": "".join(sorted(public.values())).encode()}


def _imports(source: bytes) -> list[str]:
    """Dotted names below `judge`. After a plain `import judge`, those are its attributes."""
    names = imported_modules(source)
    if re.search(rb"(?m)^\s*import .*\bjudge\b(?!\.)", source):
        names += [name.decode() for name in re.findall(rb"\bjudge\.\w+", source)]
    return [name for name in names if name.startswith("judge.")]


def _paths(name: str) -> list[Path]:
    """A module's file. A package that lists its own modules to load them brings them all."""
    stem = _ROOT / name.replace(".", "/")
    found = [path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()]
    return sorted(stem.glob("*.py")) + found if found and b"pkgutil" in found[0].read_bytes() else found
