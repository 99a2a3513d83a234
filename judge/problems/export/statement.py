"""Turns a Markdown statement into the LaTeX that the legacy format asks for."""

import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

_ESCAPES = {character: "\\" + character for character in "#$%&_{}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_ESCAPES |= {"<": "$<$", ">": "$>$", "|": "$|$", "≤": r"$\le$", "≥": r"$\ge$", "≠": r"$\ne$"}
_ESCAPES |= {"×": r"$\times$", "·": r"$\cdot$", "…": r"\ldots{}", "−": "-", "–": "--", "—": "---"}
_ESCAPES |= {"‘": "`", "’": "'", "“": "``", "”": "''"}
_VERBATIM = "\\begin{verbatim}\n%s\\end{verbatim}\n\n"
_LITERAL = {"fence": _VERBATIM, "code_block": _VERBATIM, "math_inline": "$%s$", "math_block": "\\[%s\\]\n\n"}
_BREAKS = {"softbreak": "\n", "hardbreak": "\\newline\n", "hr": "\\bigskip\n\n"}
_AROUND = {
    "paragraph": "%s\n\n",
    "heading": "\\section*{%s}\n\n",
    "strong": r"\textbf{%s}",
    "em": r"\emph{%s}",
    "code_inline": r"\texttt{%s}",
    "bullet_list": "\\begin{itemize}\n%s\\end{itemize}\n\n",
    "ordered_list": "\\begin{enumerate}\n%s\\end{enumerate}\n\n",
    "list_item": r"\item{} %s",
    "blockquote": "\\begin{quote}\n%s\\end{quote}\n\n",
    "tr": "{}%s \\\\\n",
}


def escaped(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in text)


def to_latex(title: str, markdown: str) -> str:
    parser = (
        MarkdownIt("commonmark", {"html": False}).enable("table").use(dollarmath_plugin, allow_space=False)
    )
    body = SyntaxTreeNode(parser.parse(re.sub(r"\A\s*# [^\n]*", "", markdown)))
    return (
        f"%% plainproblemname: {' '.join(title.split())}\n\\problemname{{{escaped(title)}}}\n\n{_latex(body)}"
    )


def _latex(node: SyntaxTreeNode) -> str:
    if node.type in _LITERAL:
        return _LITERAL[node.type] % node.content
    if node.type in ("text", "code_inline"):
        inner = escaped(node.content)
    else:
        inner = (" & " if node.type == "tr" else "").join(map(_latex, node.children))
    if node.type == "table":
        return f"\\begin{{tabular}}{{{'l' * len(node[0][0].children)}}}\n{inner}\\end{{tabular}}\n\n"
    return _BREAKS.get(node.type) or _AROUND.get(node.type, "%s") % inner
