"""Tells a file's language: from its extension or, failing that, from a second extension or its text."""

import ast
import builtins
import os
import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.core.program import Language
from judge.programs.parsing import code_only
from judge.programs.python_imports import parse_python
from judge.programs.source_text import to_utf8
from judge.programs.toolchain import tool_names

MOST_BYTES_GUESSED = 4 << 20
EXECUTABLE_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\2")
_MARKS_NEEDED = 2
_LOOKS_LIKE_CPP = rb"using\s+namespace|std::|#\s*include\s*<[\w/+]+>|<bits/"
_CONTROL = r"[\x00-\x08\x0e-\x19\x1c-\x1f]"
_SENTENCE = r"[ \t]*(?:[^\W\d_]+[,.:;!?']?[ ]){5,}[^;=({]*"
_DOCUMENTS = (
    ".pdf .doc .docx .odt .rtf .ppt .pptx .xls .xlsx .rst .tex .html .htm .xml .css .json .ipynb .csv "
    ".yml .yaml .toml .log .png .jpg .jpeg .gif .svg .mp4 .exe .dll .o .obj .class .jar .pyc .ans"
)
_NOT_PROGRAMS = r"(?i)readme|licen[cs]e|makefile|dockerfile|cmakelists|requirements"


class LanguageGuess(NamedTuple):
    language: Language
    evidence: str

    def note_on(self, file: str) -> str:
        return f"{posixpath.basename(file)} was taken for {self.language.name} from its {self.evidence}"


def extension(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def is_executable(path: str | os.PathLike[str]) -> bool:
    with open(path, "rb") as file:
        return file.read(8).startswith(EXECUTABLE_MARKS)


def language_of(name: str, content: bytes, languages: Sequence[Language]) -> Language | None:
    """By its extension alone."""
    # .C is C++ by one convention, and C from a system that shouts.
    suffix = ".cpp" if name.endswith(".C") and re.search(_LOOKS_LIKE_CPP, content) else extension(name)
    found = next((language for language in languages if suffix in language.extensions), None)
    # Perl shares .pl with Prolog, whose programs must not be blamed for being bad Perl.
    if found and found.fallback and found.unlike and re.search(found.unlike.encode(), content, re.M):
        return None
    return found


def may_be_source(name: str, size: int, languages: Sequence[Language]) -> bool:
    """Whether a file is worth reading to find a program, or the files that it needs."""
    suffix = extension(name)
    if any(suffix in language.extensions for language in languages):
        return True
    is_companion = any(suffix in language.companions for language in languages)
    return size <= MOST_BYTES_GUESSED and (is_companion or suffix not in _DOCUMENTS.split())


def possible_program(name: str, content: bytes, languages: Sequence[Language]) -> str:
    """Its text; empty for a document, a binary file or prose."""
    is_named_as_source = language_of(posixpath.splitext(name)[0], b"", languages)
    if content.startswith(b"#!"):
        return to_utf8(content).content.decode()
    if extension(name) in _DOCUMENTS.split() or len(content) > MOST_BYTES_GUESSED:
        return ""
    if re.match(_NOT_PROGRAMS, posixpath.basename(name)) and not is_named_as_source:
        return ""
    source = to_utf8(content).content.decode()
    if _is_python(source):
        return source
    is_binary = len(re.findall(_CONTROL, source[:4000])) * 100 > len(source[:4000])
    if is_binary or re.search("(?m)^```", source) or not re.search(r"[(=;<$\"']|[a-z]\.[a-z]", source):
        return ""
    start = source[:20_000]
    return "" if _is_prose(start) and _is_prose(code_only(code_only(start, "cpp"), "python")) else source


def _is_prose(text: str) -> bool:
    lines = [line for line in text.splitlines() if line.strip()]
    return 3 * sum(re.fullmatch(_SENTENCE, line[:300]) is not None for line in lines) > len(lines)


def _is_python(source: str) -> bool:
    """Whether it parses, and imports or calls something of Python's. Data and single words parse too."""
    tree = parse_python(source) if "(" in source else None
    for node in ast.walk(tree) if tree else ():
        match node:
            case ast.Call(ast.Name(name)) if hasattr(builtins, name):
                return True
            case ast.ImportFrom() | ast.Import():
                return True
    return False


def guess_language(name: str, content: bytes, languages: Sequence[Language]) -> LanguageGuess | None:
    """For a file whose extension is not a language's."""
    source = possible_program(name, content, languages)
    if not source:
        return None
    if by_shebang := language_running(shebang(source.encode()), languages):
        return LanguageGuess(by_shebang, "first line")
    # Tables of constants fill the middle of the largest sources.
    ends = source if len(source) < 40_000 else f"{source[:20_000]}\n{source[-20_000:]}"
    ends = "\n".join(" ".join(line.split())[:400] for line in ends.splitlines() if line.strip())
    scores = {language.id: _score(ends, language) for language in languages}
    if _is_python(source):
        scores["python"] = max(_MARKS_NEEDED, *scores.values()) + 1
    best = max(languages, key=lambda language: scores[language.id])
    # In `a.py.txt` or `a.cpp (1)`, the inner extension stands unless the text speaks against it.
    inner = re.search(r"(\.[\w+]+?)(?:\.\w+|[ _~-].*)$", posixpath.basename(name))
    named = language_of(f"a{inner[1]}", content, languages) if inner else None
    if named and (scores[named.id] or scores[best.id] < _MARKS_NEEDED):
        return LanguageGuess(named, "name")
    return LanguageGuess(best, "text") if scores[best.id] >= _MARKS_NEEDED else None


def _score(ends: str, language: Language) -> int:
    if language.unlike and re.search(language.unlike, ends, re.M):
        return 0
    return sum(re.search(mark, ends, re.M) is not None for mark in language.marks)


def shebang(content: bytes) -> list[str]:
    """The command on a script's first line."""
    if not content.startswith(b"#!"):
        return []
    words = os.fsdecode(content[2:256].partition(b"\n")[0]).split()
    return [word for word in words[1:] if word != "-S"] if words and words[0].endswith("/env") else words


def language_running(command: Sequence[str], languages: Sequence[Language]) -> Language | None:
    """The language whose tool a command starts."""
    tool = os.path.basename(command[0]) if command else ""
    if versioned := re.fullmatch(r"(python|pypy)(\d?)[\d.]*", tool):
        tool = "python2" if versioned[2] == "2" else f"{versioned[1]}3"
    return next((language for language in languages if tool in tool_names(language)), None)
