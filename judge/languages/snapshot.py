"""Takes a snapshot of a program: a source file, an executable, a folder or a command line."""

import dataclasses
import fnmatch
import os
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge import text
from judge.errors import UsageError, describe_os_error, did_you_mean
from judge.languages import syntax
from judge.languages.recognise import NoProgramError, extension, language_of, recognise
from judge.languages.toolchain import tool_names
from judge.model.program import Language, Program

MAX_SOURCE_BYTES = 16 * text.MIB
MAX_EXECUTABLE_BYTES = 200 * text.MIB
MAX_FILES = 1000
BINARY = Language("binary", "Executable", run=("{main}",))
_EXECUTABLE_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\2")
_NOISE = re.compile(
    "|".join(
        map(
            fnmatch.translate,
            (".*", "__MACOSX", "__pycache__", "node_modules", "venv", "site-packages", "CMakeFiles",
             "cmake-build-*", "*.dSYM", "Thumbs.db", "desktop.ini", "tempCodeRunnerFile.*", "*~"),
        )
    )
)  # fmt: skip


def is_noise(name: str) -> bool:
    """What editors, build tools and operating systems leave beside code."""
    return _NOISE.match(name) is not None


def walk_files(folder: Path, follow_links: bool = False) -> Iterator[str]:
    """Plain files below a folder, without noise. A link could lead to an answer, so links are left out."""
    for parent, folders, names in os.walk(folder):
        if "pyvenv.cfg" in names and parent != str(folder):
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not is_noise(name))
        below = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        for name in sorted(names):
            path = f"{parent}/{name}"
            if not is_noise(name) and os.path.isfile(path) and (follow_links or not os.path.islink(path)):
                yield below + name


def read_files(folder: Path, names: Sequence[str], most_bytes: int = MAX_SOURCE_BYTES) -> dict[str, bytes]:
    if len(names) > MAX_FILES:
        raise UsageError(f"a program may have at most {MAX_FILES:,} files")
    if sum((folder / name).stat().st_size for name in names) > most_bytes:
        raise UsageError(f"a program may be at most {text.size(most_bytes)}")
    return {name: (folder / name).read_bytes() for name in names}


def known_extensions(languages: Sequence[Language]) -> set[str]:
    return {each for language in languages for each in language.extensions + language.companions}


def load_program(
    where: str | Path,
    languages: Sequence[Language],
    forced: Language | None = None,
    name: str = "",
    entry: Sequence[str] = ("main.*",),
    trusted: bool = False,
) -> Program:
    """A `trusted` file, one of the problem's own, may include the headers beside it."""
    path = Path(where)
    name = name or Path(os.path.abspath(path)).name
    try:
        if path.is_dir():
            wanted = known_extensions(languages)
            names = list(walk_files(path, trusted))
            files = read_files(path, [each for each in names if trusted or extension(each) in wanted])
            return recognise(
                name, str(where), dict.fromkeys(names, b"") | files, languages, forced, entry, trusted
            )
        if path.is_file():
            return _load_file(path, name, str(where), languages, forced, trusted)
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None
    except UsageError as error:
        raise type(error)(f"{where}: {error}") from None
    siblings = os.listdir(path.parent) if path.parent.is_dir() else []
    advice = did_you_mean(path.name, siblings)
    problem = "not a plain file or folder" if path.exists() else "no such file or folder"
    raise UsageError(f"{where}: {problem}{advice if 'did you' in advice and not path.exists() else ''}")


def _load_file(
    path: Path, name: str, shown: str, languages: Sequence[Language], forced: Language | None, trusted: bool
) -> Program:
    with open(path, "rb") as file:
        head = file.read(256)
    if head.startswith(_EXECUTABLE_MARKS) and not language_of(path.name, head, languages):
        content = read_files(path.parent, [path.name], MAX_EXECUTABLE_BYTES)[path.name]
        return Program(name, shown, BINARY, (("program", content),), "program")
    if not forced and not language_of(path.name, head, languages):
        forced = _from_shebang(head, languages)
        if forced is None:
            known = " ".join(each for language in languages for each in language.extensions)
            kind = (
                "a Windows program"
                if head.startswith(b"MZ")
                else "neither an executable nor in a known language"
            )
            raise NoProgramError(
                f"it is {kind} ({known}); name one with --language, or add it to languages.yaml"
            )
    files = read_files(path.parent, [path.name])
    pending = list(files) if trusted else []
    for current in pending:
        for included in syntax.quoted_includes(files[current].decode("utf-8", "replace")):
            if (
                included not in files
                and ".." not in included
                and included[0] != "/"
                and (path.parent / included).is_file()
            ):
                files |= read_files(path.parent, [included])
                pending.append(included)
    return recognise(name, shown, files, languages, forced)


def _from_shebang(head: bytes, languages: Sequence[Language]) -> Language | None:
    if not head.startswith(b"#!"):
        return None
    words = os.fsdecode(head[2:].partition(b"\n")[0]).split()
    if words and words[0].endswith("/env"):
        words = [word for word in words[1:] if word != "-S"]
    return _language_running([*words, "{main}"], languages) if words else None


def _language_running(words: Sequence[str], languages: Sequence[Language]) -> Language:
    """A language for one command line. A known language's tool is found and confined as usual."""
    tool = re.sub(r"^(python|pypy)[\d.]*$", r"\g<1>3", os.path.basename(words[0]))
    known = next((language for language in languages if tool in tool_names(language)), None)
    base = known or Language("command", "Command", version=())
    return dataclasses.replace(
        base, compile=(), run=tuple(words), sanitize=(), quick_start=(), precompile="", entry="", hello=""
    )


def load_command(line: str, languages: Sequence[Language]) -> Program:
    """The files and folders that a command line names are copied; it can read no others."""
    try:
        words = shlex.split(line)
        files: dict[str, bytes] = {}
        for index, word in enumerate(words):
            path = Path(word)
            if not word or not os.path.exists(word) or (index == 0 and _is_installed_tool(word)):
                continue
            local = (
                os.path.relpath(path)
                if not os.path.relpath(path).startswith("..")
                else f"{index}/{path.name}"
            )
            if path.is_dir():
                found = read_files(path, list(walk_files(path)), MAX_EXECUTABLE_BYTES)
                files |= {os.path.normpath(f"{local}/{name}"): content for name, content in found.items()}
            elif path.is_file():
                files[local] = read_files(path.parent, [path.name], MAX_EXECUTABLE_BYTES)[path.name]
            else:
                continue
            words[index] = "{build}/" + local
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None
    except (ValueError, UsageError) as error:
        raise UsageError(f"the command `{line}`: {error}") from None
    if not words:
        raise UsageError("the command is empty")
    if "/" in words[0] and not words[0].startswith("{") and not os.path.exists(words[0]):
        raise UsageError(f"{words[0]}: no such file")
    return Program(line, line, _language_running(words, languages), tuple(sorted(files.items())), "")


def _is_installed_tool(word: str) -> bool:
    return (
        "/" not in word and shutil.which(word) is not None or Path(os.path.abspath(word)).parent.name == "bin"
    )


def load_candidate(
    given: str | Path,
    languages: Sequence[Language],
    forced: Language | None = None,
    entry: Sequence[str] = (),
) -> Program:
    """A path, or else a command line such as 'python3 -O sol.py'."""
    first, *rest = str(given).split() or [""]
    if isinstance(given, str) and rest and not os.path.lexists(given) and shutil.which(first):
        return load_command(given, languages)
    return load_program(given, languages, forced, entry=[*entry, "main.*"])
