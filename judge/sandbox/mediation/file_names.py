"""What a path that a program uses is for, as far as its name tells."""

import posixpath
import re
from collections.abc import Iterable

_SYSTEM_FOLDERS = re.compile(r"/(usr|lib\w*|s?bin|etc|proc|sys|dev|run|var|opt|nix|snap|gnu)(/|$)")
_RUNTIME_FILES = re.compile(
    r"""(^|/)[.<]  # Settings, and Python's <string>.
    | \.(so(\.[\d.]+)?|py[cwi]?|_?pth|class|jar|jsa|[cm]?js|json|node|rb|gemspec|php|ini|cfg|conf|config
        |pmc?|lua|properties|dll|exe|[mp]db|la|mo|zip|bin|debug|dw[op])$
    | (^|/)(__pycache__|node_modules|package\.json|META-INF|hsperfdata_\w*|hs_err_pid.*|glibc-hwcaps|pymp-\w+
        |pybuilddir\.txt|Setup\.local|gems\.rb|Gemfile|mono\.\d+|CASESENSITIVETEST\w+|5\.\d+\.\d+
        |sem\.[\w-]+)(/|$)""",
    re.VERBOSE,
)
_DATA_SUFFIX = re.compile(r"(?<!pybuilddir)\.(txt|in|inp|out|ans|dat)$", re.IGNORECASE)
_INPUT_WORDS = {"in", "inp", "input", "inputs", "infile", "inputfile", "stdin"}
_TEST_WORDS = {"test", "sample", "example", "data", "small", "large"}
_ANSWER_WORDS = {"ans", "answer", "answers", "expected", "correct", "output", "outputs", "outfile", "stdout"}
_VAGUE_ANSWER_WORDS = {"out", "ou", "res", "result", "results", "sol", "solution"}
_LOG_WORDS = {"err", "error", "errors", "stderr", "log", "debug", "dbg", "trace", "con", "conout", "nul"}
_TABLE_WORDS = {"cache", "cached", "memo", "precomputed", "precalc", "config", "settings"}


def normalise(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/"))


def is_inside(path: str, folders: Iterable[str]) -> bool:
    return any(path == folder or path.startswith(f"{folder}/") for folder in folders)


def belongs_to_runtime(path: str, toolchain: Iterable[str], own_folders: Iterable[str]) -> bool:
    """Whether a language's runtime, rather than the program, would be the one to look for it."""
    path = normalise(path)
    for folder in own_folders:
        path = path.removeprefix(f"{folder}/")
    if is_inside(path, (*toolchain, "/proc", "/sys", "/dev")):
        return True
    if _DATA_SUFFIX.search(path):
        return False
    return bool(_SYSTEM_FOLDERS.match(path) or _RUNTIME_FILES.search(re.sub(r"^(\.\./)+", "", path)))


def _words(path: str) -> list[str]:
    name = posixpath.basename(normalise(path))
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def names_a_file(path: str) -> bool:
    """Rather than a folder."""
    has_suffix = bool(posixpath.splitext(normalise(path))[1])
    return not path.endswith(("/", "\\")) and (has_suffix or names_an_input(path))


def names_an_input(path: str) -> bool:
    return bool(_INPUT_WORDS & set(_words(path)))


def names_an_output(path: str) -> bool:
    """For a file that is written."""
    words = _words(path)
    return bool(set(words) & (_ANSWER_WORDS | _VAGUE_ANSWER_WORDS)) and words[-1] not in _INPUT_WORDS


def names_a_log(path: str) -> bool:
    return bool(_LOG_WORDS & set(_words(path))) and not names_an_output(path)


def may_be_the_input(path: str) -> bool:
    """For a file that is read. `lights_out.txt` may be; `1.out`, `expected.txt` and `memo.dat` may not."""
    words = _words(path)
    suffix = posixpath.splitext(normalise(path))[1][1:].lower()
    if suffix in _ANSWER_WORDS | _VAGUE_ANSWER_WORDS | {"a", "ok"}:
        return False
    if _INPUT_WORDS & set(words):
        return True
    folder = posixpath.basename(posixpath.dirname(normalise(path))).lower()
    telling = set(words) - _TEST_WORDS - {suffix}
    is_answer = bool(telling) and telling <= _VAGUE_ANSWER_WORDS
    return not (is_answer or {*words, folder} & _ANSWER_WORDS or telling & _TABLE_WORDS)
