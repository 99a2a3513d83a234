"""What a C or C++ source includes."""

import functools
import re

from judge.core.program import Program
from judge.programs.parsing import blanked, syntax_tree, walk

PAYS_FROM = 4
"""Precompiling a header costs about two ordinary compiles, and then saves most of each."""
WATCHING = tuple(f"edit {number}" for number in range(PAYS_FROM))
"""As `peers`, says that more edits of this program are to come."""
_DIRECTIVE = r'(?m)^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)[">]'


def includes(source: str, openings: str = '"<') -> list[str]:
    """The files that it names in `#include`, whichever `#if` that stands under."""
    return [name for opening, name in re.findall(_DIRECTIVE, _live_head(source)) if opening in openings]


def can_precompile(program: Program) -> bool:
    """Whether only comments come before the language's large header, so that nothing changes its meaning."""
    header = program.language.precompile
    if not header or "-include" in program.language.compile or program.main not in dict(program.files):
        return False
    return begins_by_including(program.text_of(program.main), header)


def begins_by_including(source: str, header: str) -> bool:
    first = re.match(_DIRECTIVE, _live_head(source).lstrip())
    return first is not None and first.groups() == ("<", header)


@functools.lru_cache(64)
def _live_head(source: str) -> str:
    """The source up to its last include, less what the parser finds to be comments and raw strings.

    The directives themselves are then read by line, as the preprocessor does: the grammar loses one that
    stands within a class or an enum.
    """
    last = source.rfind("include")
    head = source[:last] + source[last:].partition("\n")[0] if last >= 0 else ""
    if not re.search(r'/[/*]|R"', head):  # Most have neither, and the parser is slow to load.
        return head
    nodes = walk(syntax_tree(head + "\n*/", "cpp"))  # The cut may lie within a comment.
    inert = [node.byte_range for node in nodes if node.type in ("comment", "raw_string_literal")]
    return blanked(head.encode("utf-8", "replace").decode("latin-1"), inert).encode("latin-1").decode()
