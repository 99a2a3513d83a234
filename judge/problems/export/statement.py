"""Turns a Markdown statement into the LaTeX that every version of the format takes, with its pictures."""

import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from judge.core.problem import Problem
from judge.core.text import decode_typed

_ESCAPES = {character: "\\" + character for character in "#$%&_{}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_ESCAPES |= {"<": "$<$", ">": "$>$", "|": "$|$", "≤": r"$\le$", "≥": r"$\ge$", "≠": r"$\ne$"}
_ESCAPES |= {"×": r"$\times$", "·": r"$\cdot$", "…": r"\ldots{}", "−": "-", "–": "--", "—": "---"}
_ESCAPES |= {"‘": "`", "’": "'", "“": "``", "”": "''"}
_VERBATIM = "\\begin{verbatim}\n%s\\end{verbatim}\n\n"
_LITERAL = {"fence": _VERBATIM, "code_block": _VERBATIM, "math_inline": "$%s$", "math_block": "\\[%s\\]\n\n"}
_BREAKS = {"softbreak": "\n", "hardbreak": "\\newline\n", "hr": "\\bigskip\n\n"}
_PICTURE = "\\begin{center}\n\\includegraphics[width=0.6\\textwidth]{%s}\n\\end{center}\n"
_PICTURE_KINDS = (".png", ".jpg", ".jpeg", ".pdf")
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


def statement_files(problem: Problem, notes: list[str]) -> dict[str, bytes]:
    folder, tree = Path(problem.folder).resolve(), dict[str, bytes]()

    def picture(address: str) -> str | None:
        path = (folder / unquote(address)).resolve()
        if not (path.is_relative_to(folder) and path.is_file() and path.suffix.lower() in _PICTURE_KINDS):
            notes.append(f"left out the picture {address}: it must be a PNG, JPEG or PDF file in {folder}")
            return None
        name = re.sub("[^A-Za-z0-9]+", "-", path.stem).strip("-") or "picture"
        name = f"{name}-{len(tree)}" if name + path.suffix.lower() in tree else name
        tree[name + path.suffix.lower()] = path.read_bytes()
        return name + path.suffix.lower()

    source = folder / "statement.md"
    markdown = (
        decode_typed(source.read_bytes()) if source.is_file() else "The statement is yet to be written.\n"
    )
    latex = to_latex(problem.title, markdown, picture)
    return tree | {"problem.en.tex": latex.encode()}


def to_latex(title: str, markdown: str, picture: Callable[[str], str | None] = lambda address: None) -> str:
    """`picture` gives the name under which a picture is kept. If it has none, its description stands in."""
    parser = (
        MarkdownIt("commonmark", {"html": False}).enable("table").use(dollarmath_plugin, allow_space=False)
    )
    body = SyntaxTreeNode(parser.parse(re.sub(r"\A\s*# [^\n]*", "", markdown)))
    head = f"%% plainproblemname: {' '.join(title.split())}\n\\problemname{{{escaped(title)}}}\n\n"
    return head + _latex(body, picture)


def _latex(node: SyntaxTreeNode, picture: Callable[[str], str | None]) -> str:
    if node.type == "image" and (name := picture(str(node.attrs["src"]))):
        return _PICTURE % name
    if node.type in _LITERAL:
        return _LITERAL[node.type] % node.content
    if node.type in ("text", "code_inline"):
        inner = escaped(node.content)
    else:
        inner = (" & " if node.type == "tr" else "").join(_latex(each, picture) for each in node.children)
    if node.type == "table":
        return f"\\begin{{tabular}}{{{'l' * len(node[0][0].children)}}}\n{inner}\\end{{tabular}}\n\n"
    return _BREAKS.get(node.type) or _AROUND.get(node.type, "%s") % inner
