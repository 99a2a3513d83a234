"""TeX: statements in the styles of Kattis and Polygon, and single formulas. Nothing is included or run."""

import functools
import logging
import re
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from judge.problems.statements.passages import Passage, check_depth, check_length, passages_of_text

_HEADINGS = {
    "InputFile": "Input",
    "OutputFile": "Output",
    "Example": "Examples",
    "Examples": "Examples",
    "Note": "Note",
    "Notes": "Note",
    "Explanation": "Note",
    "Scoring": "Scoring",
    "Constraints": "Constraints",
    "Interaction": "Interaction",
}
# A macro's arguments, and what stands for it.
_MACROS = {
    **{name: ("", f"\n\n{heading}\n\n") for name, heading in _HEADINGS.items()},
    **dict.fromkeys(("section", "subsection", "subsubsection", "paragraph"), ("*[{", "\n\n%(3)s\n\n")),
    **dict.fromkeys(("texttt", "t", "mathtt"), ("{", "`%s`")),
    **dict.fromkeys(("frac", "dfrac", "tfrac", "cfrac"), ("{{", "(%s) / (%s)")),
    **dict.fromkeys(("text", "textrm", "textit", "textbf", "textsf", "textsc", "mbox", "emph"), ("{", "%s")),
    **dict.fromkeys(("mathrm", "mathit", "mathbf", "mathsf", "mathcal", "operatorname"), ("{", "%s")),
    **dict.fromkeys(("boldsymbol", "bm", "underline", "overline", "num", "numprint"), ("{", "%s")),
    **dict.fromkeys(("label", "ref", "caption", "footnote", "color", "input", "include"), ("{", "")),
    **dict.fromkeys(("le", "leq", "leqq", "leqslant"), ("", " ≤ ")),
    **dict.fromkeys(("ge", "geq", "geqq", "geqslant"), ("", " ≥ ")),
    **dict.fromkeys(("ne", "neq"), ("", " ≠ ")),
    **dict.fromkeys(("cdot", "times", "ast"), ("", " * ")),
    **dict.fromkeys(("dots", "ldots", "cdots", "dotsc", "dotsb", "vdots", "ddots"), ("", " ... ")),
    **dict.fromkeys(("vert", "lvert", "rvert", "mid"), ("", "|")),
    **dict.fromkeys(("mod", "bmod"), ("", " mod ")),
    **{name: ("", f" {name} ") for name in ("sum", "prod")},
    **{name: ("", f" {name}") for name in ("min", "max", "gcd", "log")},
    **dict.fromkeys(("hspace", "vspace"), ("*{", " ")),
    "problemname": ("{", "%s\n\n"),
    "illustration": ("{{{", ""),
    "includegraphics": ("[{", ""),
    "epigraph": ("{{", ""),
    "href": ("{{", "%(2)s"),
    "textcolor": ("{{", "%(2)s"),
    "sqrt": ("[{", "sqrt(%(2)s)"),
    "pmod": ("{", " (mod %s)"),
    "item": ("[", "\n\n"),
    "\\": ("*[", "\n\n"),
    "lt": ("", " < "),
    "gt": ("", " > "),
    "ell": ("", "l"),
    "lbrace": ("", "{"),
    "rbrace": ("", "}"),
    "lbrack": ("", "["),
    "rbrack": ("", "]"),
}
_ENVIRONMENTS = {"tabular": "[{", "array": "[{", "problem": "{{{{{"}
_COMMENT = re.compile(r"(?<!\\)%.*\n?[ \t]*")
_CONSTANT = re.compile(
    r"\\(?:(?:re)?newcommand\*?|def)\s*\{?\\([A-Za-z]+)\}?\s*\{((?:[^{}#]|\{[^{}]*\}){0,80})\}"
)
_VERBATIM = re.compile(
    r"\\begin\{(verbatim|lstlisting)\}(?P<block>.*?)(?:\\end\{\1\}|\Z)"
    r"|\\exmp\{(?P<input>.*?)(?:\}%?\s*\{(?P<answer>.*?)(?:\}%?\s*(?=\\exmp|\\end)|\Z)|\Z)",
    re.DOTALL,
)
_VERB = re.compile(r"\\verb\*?([^\sA-Za-z])(.{0,200}?)\1")
_TYPEWRITER = re.compile(r"\{\\(?:tt|ttfamily)\b\s*")
_POLYGON_HEAD = re.compile(r"\\begin\{problem\}\{(.{0,200}?)\}\{[^{}]*\}\{[^{}]*\}\{([^{}]*)\}\{([^{}]*)\}")
_ESCAPED = str.maketrans({sign: "\\" + sign for sign in "%#&${}"} | {"\\": r"\textbackslash{}"})


def passages_of_tex(source: str) -> list[Passage]:
    check_length(len(source))
    source = _VERB.sub(lambda found: rf"\texttt{{{found[2].translate(_ESCAPED)}}}", source)
    constants = dict(_CONSTANT.findall(_COMMENT.sub("", source)))
    source = _CONSTANT.sub("", source).split(r"\begin{document}")[-1]
    source = re.sub(r"\\([A-Za-z]+)(?:\{\})?", lambda found: constants.get(found[1], found[0]), source)
    check_length(len(source))
    source = _POLYGON_HEAD.sub(r"\1\n\nTime limit: \2\n\nMemory limit: \3\n\n", source)
    passages: list[Passage] = []
    start = 0
    for found in _VERBATIM.finditer(source):
        passages += _paragraphs(source[start : found.start()])
        start = found.end()
        if found["block"] is not None:
            passages.append(Passage(found["block"].strip("\n"), is_block=True))
        else:
            for heading, text in (("Sample Input", found["input"]), ("Sample Output", found["answer"] or "")):
                plain = re.sub(r"\\([#%&_${}])", r"\1", _COMMENT.sub("", text)).replace("~", " ")
                passages += [Passage(heading), Passage(plain.strip("\n"), is_block=True)]
    return passages + _paragraphs(source[start:])


def _paragraphs(source: str) -> list[Passage]:
    text = _to_text(_COMMENT.sub("", source), math_mode="verbatim")
    lines = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))
    return passages_of_text("\n".join(filter(None, lines)))


@functools.lru_cache(maxsize=1024)
def text_of_formula(tex: str) -> str:
    """With Unicode signs. Braces stay around a group of several characters, as in `10^{18}`."""
    if not re.search(r"[\\{~]", tex):
        return tex
    tex = re.sub(r"(?<!\\)&", " ", tex)
    tex = re.sub(r"\\not\s*=", r"\\ne ", re.sub(r"(?<!\\)%", r"\\%", tex))
    tex = re.sub(r"(?<=\d)(?:\\[,;: ]|\{,\}|,\\!|~)\s*(?=\d{3}(?!\d))", "", tex)
    return _to_text(tex, math_mode="text", keep_braced_groups=True)


def _to_text(source: str, **options: Any) -> str:
    depth = 0
    for found in re.finditer(r"\\begin\b|\\end\b|\\[A-Za-z]+\s*(?=\\)|\\.|[{}\[\]]", source):
        depth = max(0, depth + (found[0] in ("{", "[", r"\begin")) - (found[0] in ("}", "]", r"\end")))
        check_depth(depth)
    parsing, writing = _contexts()
    walker = latexwalker.LatexWalker(_TYPEWRITER.sub(r"\\texttt{", source), parsing, tolerant_parsing=True)
    writer = latex2text.LatexNodes2Text(writing, strict_latex_spaces="based-on-source", **options)
    try:
        return str(writer.nodelist_to_text(walker.get_latex_nodes()[0]))
    except (LookupError, AttributeError, TypeError, ValueError):  # A macro lacks its arguments.
        return source


@functools.cache
def _contexts() -> tuple[Any, Any]:
    """How macros are parsed, and how they are written."""
    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    parsing = latexwalker.get_default_latex_context_db()
    parsing.add_context_category(
        "statements",
        macros=[macrospec.MacroSpec(name, arguments) for name, (arguments, _) in _MACROS.items()],
        environments=[macrospec.EnvironmentSpec(*each) for each in _ENVIRONMENTS.items()],
        prepend=True,
    )
    writing = latex2text.get_default_latex_context_db()
    writing.add_context_category(
        "statements",
        macros=[latex2text.MacroTextSpec(name, text) for name, (_, text) in _MACROS.items()],
        environments=[
            latex2text.EnvironmentTextSpec(name, "\n\n%s\n\n")
            for name in ("itemize", "enumerate", "description", "center", "tabular", "array", "cases")
        ],
        specials=[latex2text.SpecialsTextSpec("&", " | "), latex2text.SpecialsTextSpec("~", " ")],
        prepend=True,
    )
    return parsing, writing
