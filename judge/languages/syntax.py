"""The little that must be read from source text before a compiler sees it."""

import contextlib
import re

from judge.text import guess_encoding

_COMMENT_OR_STRING = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.[^\'\n]{0,8}|[^\'\\\n])\'', re.S
)
_JAVA_MARK = re.compile(
    r"(?<![\w$.])(?:(?:class|enum|interface|record)\s+(?P<type>[\w$]+)(?=\s*(?:[{<(]|extends\b|implements\b|permits\b))"
    r"|(?P<main>void\s+main\s*\(\s*(?:\)|(?:final\s+|@\w+\s+)*(?:java\.lang\.)?String\s*(?:\[|\.\.\.|[\w$]+\s*\[)))"
    r"|(?P<word>public|static)\b)|[{};]"
)
_CODING = re.compile(rb"(?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")
_ENCODING_NAMES = {"gb18030": "GBK", "utf-8-sig": "UTF-8 with a BOM", "cp1252": "Windows-1252"}


def to_utf8(data: bytes, honours_coding_line: bool) -> tuple[bytes, str]:
    """The source as UTF-8 with plain newlines, and the encoding that it was converted from, if any."""
    encoding = guess_encoding(data)
    declared = _CODING.match(data) if honours_coding_line else None
    if declared and encoding in ("gb18030", "cp1252", "latin-1"):
        with contextlib.suppress(LookupError, UnicodeError):  # A false declaration leaves the guess.
            data.decode(declared[1].decode())
            encoding = declared[1].decode()
    converted = data.decode(encoding, "replace").encode()
    converted = converted.replace(b"\r\n", b"\n").replace(b"\r", b"\n").removesuffix(b"\x1a")
    if honours_coding_line and (declared := _CODING.match(converted)):
        converted = converted[: declared.start(1)] + b"utf-8" + converted[declared.end(1) :]
    return converted, "" if encoding == "utf-8" else _ENCODING_NAMES.get(encoding, encoding.upper())


def without_comments(source: str) -> str:
    """For languages with C's comments and strings, both of which become spaces."""
    return _COMMENT_OR_STRING.sub(" ", source)


def java_classes(source: str) -> tuple[str, list[str]]:
    """The public top-level class, if any, and the full names of the classes with a main, best first."""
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
            if scopes and all(scopes):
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


def imports(source: str, stem: str) -> bool:
    """Whether a line that brings in other files names this one."""
    name = re.compile(rf"(?<![\w-]){re.escape(stem)}(?![\w-])")
    lines = re.findall(
        r"^\s*(?:from|import|source|\.)\s[^\n]*|\b(?:require|import|from) ?\(?['\"][^\n)]*", source, re.M
    )
    return any(name.search(line.partition("#")[0]) for line in lines)


def quoted_includes(source: str) -> list[str]:
    return re.findall(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"', source, re.M)


def begins_by_including(source: bytes, header: str) -> bool:
    """Whether only comments come before the #include, so that nothing can have changed its meaning."""
    before, found, _ = source.partition(b"<%b>" % header.encode())
    if not found or b"\\" in before:
        return False
    return re.fullmatch(rb"(?>\s|//[^\n]*\n|/\*.*?\*/)*+#[ \t]*include[ \t]*", before, re.S) is not None
