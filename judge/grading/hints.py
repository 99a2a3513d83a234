"""Advice for a rejected program that opens files by name."""

import re

from judge.model.program import Program
from judge.model.rules import Rules
from judge.text import one_line

_OPENS = re.compile(
    r"""\b(?:f?(?:re)?open|[io]?fstream\s*\w*|File(?:Reader|Writer|InputStream|OutputStream)?|PrintWriter"""
    r"""|(?:read|write)FileSync|Open|Create|ReadFile|read_to_string|Paths?(?:\.get|\.of)?)\s*[({]\s*["']([^"'\n]+)["']"""
)
_NOT_HERE = re.compile(
    r"^\s*#\s*(?:ifndef\s+ONLINE_JUDGE|ifdef\s+(?!ONLINE_JUDGE)\w+).*?^\s*#\s*e(?:ndif|lse)|//[^\n]*|^\s*#[^\n]*",
    re.M | re.S,
)
_MISSING = re.compile(r"No such file|FileNotFound|NoSuchFile|ENOENT", re.I)


def file_hint(program: Program, rules: Rules, stderr: str) -> str:
    names = []
    for name, content in program.files:
        if name in program.sources:
            names += _OPENS.findall(_NOT_HERE.sub("", content[:200_000].decode("utf-8", "replace")))
    allowed = (rules.input_file, rules.output_file, *(name for name, _ in program.files))
    names = [name for name in names if name not in allowed and not name.startswith(("/dev/", "/proc/"))]
    if not names and not (_MISSING.search(stderr) and "pause" not in stderr):
        return ""
    what = f"opens the file '{one_line(names[0])}'" if names else "tried to open a missing file"
    source, target = rules.input_file or "standard input", rules.output_file or "standard output"
    return f"hint: the program {what}, but must read {source} and write {target}"
