"""A program's own data files, which lie in its working folder when it runs."""

import os
import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.pairing import files_of_tests, is_named_like_a_test
from judge.core.program import Language, Program
from judge.core.text import MIB
from judge.programs.detection import EXECUTABLE_MARKS, extension, language_of
from judge.programs.neighbours import MayCopy

MAX_DATA_BYTES = 16 * MIB
_NOT_DATA = (
    r"(?i)(.*/)?(readme[^/]*|licen[cs]e[^/]*|makefile|cmakelists\.txt|[^/]*\.(pdf|docx?|odt|rtf|pptx?"
    r"|ipynb|mp4|zip|tar|tgz|rar|7z|exe|dll|pdb|o|class|jar|pyc|h|hh|hpp|hxx|iml|sln|\w\w+proj))"
)
_QUOTED_NAME = rb"[\"'](?:\./)?((?:\w[\w -]*/)*\w[\w .-]*\.\w+)[\"']"


class Unread(bytes):
    """Stands for a file that was too large to read, or of no use."""


def may_be_data(name: str) -> bool:
    return not re.fullmatch(_NOT_DATA, name)


def without_tests(files: Mapping[str, bytes], languages: Sequence[Language]) -> dict[str, bytes]:
    """A program's folder often holds tests too, and no answer may come within its reach."""
    others = [name for name in files if not language_of(name, b"", languages)]
    tests = files_of_tests([name for name in others if "vendor" not in name.split("/")])
    return {name: content for name, content in files.items() if name not in tests}


def with_data(
    program: Program, main: str, files: Mapping[str, bytes], languages: Sequence[Language]
) -> Program:
    """Its author may have run it from the folder of `main`, or from any above, so each of those will do."""
    data, room = dict[str, bytes](), MAX_DATA_BYTES
    own = {content for name, content in program.files if name in program.sources}
    wanted = {
        name: content
        for name, content in files.items()
        if may_be_data(name)
        and not (isinstance(content, Unread) or content in own or content.startswith(EXECUTABLE_MARKS))
        and not language_of(name, b"", languages)
    }
    for folder in Path(main).parents:
        prefix = f"{folder}/".removeprefix("./")
        for name in sorted(wanted, key=lambda name: len(wanted[name])):
            short = name.removeprefix(prefix)
            if name.startswith(prefix) and len(wanted[name]) <= room and not clashes(short, data):
                data[short], room = wanted[name], room - len(wanted[name])
        if all(name.startswith(prefix) for name in wanted):
            break
    return replace(program, data=tuple(sorted(data.items())))


def clashes(name: str, others: Mapping[str, object]) -> bool:
    """Whether one of the others has that name, is a file where it needs a folder, or lies below it."""
    return any(f"{name}/".startswith(f"{each}/") or each.startswith(f"{name}/") for each in others)


def with_named_data(program: Program, folder: Path, may_copy: MayCopy) -> Program:
    """A lone source takes along the files beside it that it names in a string."""
    data, room = dict[str, bytes](), MAX_DATA_BYTES
    names = {os.fsdecode(name) for _, content in program.files for name in re.findall(_QUOTED_NAME, content)}
    for name in sorted(names):
        path = Path(os.path.realpath(folder), posixpath.normpath(name))
        is_code = extension(name) in program.language.extensions
        if is_code or not os.path.isfile(path) or not may_be_data(name) or is_named_like_a_test(name):
            continue
        if path.resolve() == path and may_copy(path) and path.stat().st_size <= room:
            data[name] = path.read_bytes()
            room -= len(data[name])
    return replace(program, data=tuple(data.items())) if data else program
