"""The little that must be read from source text before a compiler sees it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

_COMMENT_OR_STRING = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.[^\'\n]{0,8}|[^\'\\\n])\'', re.S
)
_JAVA_MARK = re.compile(
    r"(?<![\w$.])(?:(?:class|enum|interface|record)\s+(?P<type>[\w$]+)(?=\s*(?:[{<(]|extends\b|implements\b|permits\b))"
    r"|(?P<main>void\s+main\s*\(\s*(?:\)|(?:final\s+|@\w+\s+)*(?:java\.lang\.)?String\s*(?:\[|\.\.\.|[\w$]+\s*\[)))"
    r"|(?P<word>public|static)\b)|[{};]"
)
_PYTHON_COMMENT_OR_STRING = re.compile(
    r"#[^\n]*|(\"\"\"|''').*?(?:\1|\Z)|\"(?:\\.|[^\"\\\n])*\"?|'(?:\\.|[^'\\\n])*'?", re.S
)
_HEADING = re.compile(
    r"\b(?!(?:_t|w)?main\b|(?:if|for|while|switch|catch|constexpr)\b)(\w+)\s*\([^;{}()]*\)\s*\{"
)
_BRACE = re.compile("[{}]")
_DIRECTIVE = re.compile(r"(?m)^[ \t]*#[ \t]*(?:define[ \t]+(?P<macro>\w+))?(?:\\\r?\n|.)*")


def without_comments(source: str) -> str:
    """For languages with C's comments and strings, both of which become spaces. Every position is kept."""
    return _COMMENT_OR_STRING.sub(_blank, source)


def without_python_comments(source: str) -> str:
    return _PYTHON_COMMENT_OR_STRING.sub(_blank, source)


def _blank(found: re.Match[str]) -> str:
    return "\n".join(" " * len(line) for line in found[0].split("\n"))


def without_idle_functions(code: str) -> str:
    """Blanks each C function whose name stands nowhere else. `code` is without comments and strings."""
    mentions = Counter(re.findall(r"\w+", code))
    pieces, done = [], 0
    for heading in _HEADING.finditer(code):
        if mentions[heading[1]] > 1 or heading.start() < done:
            continue
        depth, end = 1, len(code)
        for brace in _BRACE.finditer(code, heading.end()):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                end = brace.end()
                break
        pieces += [code[done : heading.start()], re.sub(r"[^\n]", " ", code[heading.start() : end])]
        done = end
    return "".join([*pieces, code[done:]])


def without_idle_directives(code: str) -> str:
    """Of C's `#` lines, keeps only the macros that are used. A contestant's template has many others."""
    macros: dict[str, list[str]] = defaultdict(list)
    for directive in _DIRECTIVE.finditer(code):
        macros[directive["macro"]].append(directive[0])
    used = set(re.findall(r"\w+", _DIRECTIVE.sub(" ", code)))
    waiting = list(used)
    while waiting:
        more = set(re.findall(r"\w+", " ".join(macros.get(waiting.pop(), ())))) - used
        used |= more
        waiting += more
    return _DIRECTIVE.sub(lambda found: found[0] if found["macro"] in used else _blank(found), code)


def string_literals(source: str) -> Iterator[re.Match[str]]:
    return (found for found in _COMMENT_OR_STRING.finditer(source) if found[0].startswith('"'))


def line_at(source: str, position: int) -> int:
    return source.count("\n", 0, position) + 1


def java_classes(source: str) -> tuple[str, list[str]]:
    """The public top-level class, if any, and the full names of the classes with a main, best first.

    A main method outside every class makes the file itself a class, which is given as ''.
    """
    code = without_comments(source)
    package = re.search(r"\bpackage\s+([\w$.\s]+?)\s*;", code)
    prefix = "".join(package[1].split()) + "." if package else ""
    public, pending = "", ""
    mains: list[tuple[bool, bool, str]] = []
    scopes: list[str] = []
    modifiers: set[str] = set()
    for mark in _JAVA_MARK.finditer(code):
        if mark["word"]:
            modifiers.add(mark["word"])
        elif mark["type"]:
            pending = mark["type"]
            public = public or (pending if "public" in modifiers and not scopes else "")
        elif mark["main"]:
            if not scopes:
                return "", [""]
            if all(scopes):
                is_classic = "static" in modifiers and "String" in mark["main"]
                mains.append((not is_classic, scopes not in ([public], ["Main"]), prefix + "$".join(scopes)))
        else:
            if mark[0] == "{":
                scopes.append(pending)
            elif mark[0] == "}":
                del scopes[-1:]
            pending, modifiers = "", set()
    mains.sort(key=lambda main: main[:2])
    return public, [name for _, _, name in mains]


def scala_main(source: str) -> str:
    """The full name of the object that starts the program; empty if there is none."""
    code = without_comments(source)
    start = re.search(r"@main\s+def\s+(\w+)|\bdef\s+main\s*\(|\b(?:extends|with)\s+App\b", code)
    if not start:
        return ""
    objects = [
        found
        for found in re.finditer(r"\bobject\s+(\w+)", code[: start.start()])
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start())
    ]
    name = start[1] or (objects[-1][1] if objects else "")
    return name and ".".join([*re.findall(r"(?m)^\s*package\s+(?!object\b)([\w.]+)", code), name])


def imports(source: str, stem: str) -> bool:
    """Whether a line that brings in other files names this one."""
    name = re.compile(rf"(?<![\w-]){re.escape(stem)}(?![\w-])")
    statement = r"^\s*(?:from|import|source|require\w*|include\w*|\.)[\s(][^\n]*"
    statement = r"^\s*from\s.*\([^)]*|" + statement
    lines = re.findall(statement + r"|\b(?:require|import|from) ?\(?['\"][^\n)]*", source, re.M)
    return any(name.search(re.sub("#.*", "", line)) for line in lines)


def includes(source: str) -> list[str]:
    return re.findall(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]', source, re.M)


def quoted_includes(source: str) -> list[str]:
    return re.findall(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"', source, re.M)


def begins_by_including(source: bytes, header: str) -> bool:
    """Whether only comments come before the #include, so that nothing can have changed its meaning."""
    before, found, _ = source.partition(b"<%b>" % header.encode())
    if not found or b"\\" in before:
        return False
    return re.fullmatch(rb"(?>\s|//[^\n]*\n|/\*.*?\*/)*+#[ \t]*include[ \t]*", before, re.S) is not None
