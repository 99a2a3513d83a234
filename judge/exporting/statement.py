"""RunAloneLock a Markdown statement into the LaTeX that the legacy format asks for."""

import re

_ESCAPES = {character: "\\" + character for character in "#$%&_{}"}
_ESCAPES |= {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
}
_ESCAPES |= {
    "|": "$|$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "≠": r"$\ne$",
    "×": r"$\times$",
    "…": r"\ldots{}",
    "−": "-",
}
_ESCAPES |= {"–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''", "·": r"$\cdot$"}
_INLINE = re.compile(r"`([^`]+)`|(\$[^$\s][^$]*\$)|\*\*(.+?)\*\*|\*(\S.*?)\*|!?\[([^\]]*)\]\([^)]*\)")


def escaped(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in text)


def _inline(text: str) -> str:
    parts, position = [], 0
    for found in _INLINE.finditer(text):
        code, mathematics, bold, emphasis, link = found.groups()
        parts.append(escaped(text[position : found.start()]))
        if code:
            parts.append(rf"\texttt{{{escaped(code)}}}")
        elif bold or emphasis:
            parts.append(rf"\{'textbf' if bold else 'emph'}{{{_inline(bold or emphasis)}}}")
        else:
            parts.append(mathematics or escaped(link))
        position = found.end()
    return "".join(parts) + escaped(text[position:])


def to_latex(title: str, markdown: str) -> str:
    lines = [f"%% plainproblemname: {title}", rf"\problemname{{{escaped(title)}}}"]
    environment = ""

    def switch(to: str) -> None:
        nonlocal environment
        if to != environment:
            lines.extend([rf"\end{{{environment}}}"] * bool(environment) + [rf"\begin{{{to}}}"] * bool(to))
            environment = to

    is_fenced = False
    for line in re.sub(r"\A\s*# [^\n]*", "", markdown).splitlines():
        item = re.match(r"\s*(?:([-*+])|\d+\.)\s+(.*)", line)
        if line.startswith("```"):
            is_fenced = not is_fenced
            switch("verbatim" if is_fenced else "")
        elif is_fenced or line.startswith("|"):
            switch("verbatim")
            lines.append(line)
        elif item:
            switch("itemize" if item[1] else "enumerate")
            lines.append(r"\item{} " + _inline(item[2]))
        elif heading := re.match(r"#+\s+(.*)", line):
            switch("")
            lines.append(rf"\section*{{{_inline(heading[1])}}}")
        else:
            switch(environment if line.startswith(" ") and environment != "verbatim" else "")
            lines.append(_inline(line))
    switch("")
    return "\n".join(lines) + "\n"
