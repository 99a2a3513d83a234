"""The languages that are known: the built-in ones, then the user's changes."""

import functools
import os
import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from judge.core import program, store
from judge.core.errors import UsageError, did_you_mean
from judge.core.program import Language
from judge.programs.memo import remembered

_ALIASES = {"c++": "cpp", "python3": "python", "py": "python", "py2": "python2", "pypy3": "pypy"}
_ALIASES |= {"js": "javascript", "node": "javascript", "bash": "shell", "sh": "shell", "c#": "csharp"}
_ALIASES |= {"ts": "typescript"}


@functools.cache
def built_in_languages() -> tuple[Language, ...]:
    """Reading their YAML would slow every start, so they are kept in the cache until a file changes."""
    names = ("languages.yaml", "rarer_languages.yaml", "build_tools.yaml", "language_files.py")
    files = [Path(program.__file__), *(Path(__file__).with_name(name) for name in names)]
    versions = [(status.st_size, status.st_mtime_ns) for status in map(os.stat, files)]
    return remembered(_read_built_in, versions)


def _read_built_in(versions: object) -> tuple[Language, ...]:
    from judge.programs import language_files  # Only when the cache lacks them.

    languages = language_files.merged(language_files.common(), language_files.RARER)
    return language_files.merged(languages, language_files.BUILD_TOOLS)


def load_languages(*files: Path) -> tuple[Language, ...]:
    """Later files win; those that do not exist are passed over."""
    languages, home = built_in_languages(), store.config_home()
    for file in filter(os.path.isfile, (home / "languages.yaml", *files) if home else files):
        from judge.programs import language_files  # Most users have no such file.

        languages = language_files.merged(languages, file)
    return _with_dotnet(languages)


def _with_dotnet(languages: tuple[Language, ...]) -> tuple[Language, ...]:
    """C# is built by .NET where its SDK is installed, unless the user has changed how Mono is called."""
    by_id = {each.id: each for each in languages}
    mono, dotnet, tool = by_id["csharp"], by_id.pop("dotnet"), shutil.which("dotnet")
    usual = next(each for each in built_in_languages() if each.id == "csharp")
    has_sdk = tool and Path(tool).resolve().with_name("sdk").is_dir()
    if has_sdk and (mono.compile, mono.run) == (usual.compile, usual.run):
        keys = ("tools", "compile", "run", "env", "readable", "version", "install")
        older = replace(mono, id="mono", name="C# on Mono", extensions=(), marks=())
        by_id["csharp"] = replace(mono, otherwise=older, **{key: getattr(dotnet, key) for key in keys})
        by_id.setdefault("mono", older)
    return tuple(by_id.values())


def language_named(name: str, languages: Iterable[Language]) -> Language:
    by_id = {language.id: language for language in languages}
    found = by_id.get(name) or by_id.get(_ALIASES.get(name.lower(), name.lower()))
    if found is None:
        raise UsageError(f"unknown language '{name}'{did_you_mean(name, by_id)}")
    return found
