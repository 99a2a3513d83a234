"""A saved web page. Formulas may be TeX source, or what MathJax or KaTeX made of it."""

import re
from typing import Any

import lxml.etree

from judge.problems.statements.notation import script
from judge.problems.statements.passages import Passage, check_depth, check_length

_MAX_ELEMENTS = 200_000
_UNSEEN = {"head", "title", "style", "script", "noscript", "template", "nav", "footer", "button", "select"}
_UNSEEN |= {"textarea", "svg", "iframe", "del", "s"}
_UNSEEN_CLASSES = {"MathJax_Preview", "input-output-copier", "btn-copy", "div-btn-copy", "btn-pre"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_LINES = {"p", "div", "li", "ul", "ol", "dl", "dt", "dd", "tr", "table", "section", "article", "center"}
_LINES |= {"blockquote", "br", "hr", "header", "main", "aside", "address", "summary", "caption", *_HEADINGS}
_CODE = {"code", "tt", "kbd", "samp"}
_RENDERED = re.compile(r"\b(?:katex|MathJax(?:_Display|_SVG|_SVG_Display|_CHTML)?|MJXc-display)(?![\w-])")
_MATHML = {
    "msup": "{0}^{{{1}}}",
    "mover": "{0}^{{{1}}}",
    "msub": "{0}_{{{1}}}",
    "munder": "{0}_{{{1}}}",
    "msubsup": "{0}_{{{1}}}^{{{2}}}",
    "munderover": "{0}_{{{1}}}^{{{2}}}",
    "mfrac": "({0}) / ({1})",
    "msqrt": "sqrt({all})",
}


def passages_of_page(html: str) -> list[Passage]:
    root = _parse(html)
    if root is None:
        return []
    if root.xpath("//*[@class='lang-en']//text()[normalize-space()]"):
        for other in root.xpath("//*[@class='lang-ja']"):
            other.clear(keep_tail=True)
    # Codeforces, whose sidebar would follow the notes.
    statements = root.xpath("//div[@class='problem-statement']")
    walk = _Walk()
    for element in statements or [root]:
        walk.add(element)
    walk.end_line()
    return walk.passages


def _parse(html: str) -> Any:
    parser = lxml.etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = lxml.etree.fromstring(html.encode(errors="replace"), parser) if html.strip() else None
    depth = 0
    for number, (event, _) in enumerate(() if root is None else lxml.etree.iterwalk(root, ("start", "end"))):
        depth += 1 if event == "start" else -1
        check_depth(depth)
        if number > 2 * _MAX_ELEMENTS:
            check_length(number)
    return root


class _Walk:
    """Collects the passages of a page, in the order in which they are read."""

    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self._line = ""
        self._characters = 0

    def end_line(self, is_heading: bool = False) -> None:
        if self._line.strip():
            self.passages.append(Passage(" ".join(self._line.split()), is_heading=is_heading))
        self._line = ""

    def add(self, element: Any) -> None:
        whole = _as_a_whole(element)
        if whole is not None:
            self._write(whole)
        elif element.tag == "pre":
            self.end_line()
            self._write(_preformatted(element))
            self.passages.append(Passage(self._line.removeprefix("\n"), is_block=True))
            self._line = ""
        elif element.tag == "table" and element.find(".//pre") is not None:
            self._add_samples(element)
        else:
            if element.tag in _LINES:
                self.end_line()
            if element.tag in ("td", "th") and self._line.strip():
                self._write(" | ")
            self._write(element.text or "")
            for child in element:
                self.add(child)
                self._write(child.tail or "")
            if element.tag in _LINES:
                self.end_line(element.tag in _HEADINGS)

    def _add_samples(self, table: Any) -> None:
        """Puts a column's heading before each of its cells."""
        rows = [row.xpath("td|th") for row in table.xpath("tr|*/tr")]
        has_headings = len(rows) > 1 and all(cell.find(".//pre") is None for cell in rows[0])
        headings = rows.pop(0) if has_headings and len(rows[0]) == len(rows[1]) > 1 else []
        for row in rows:
            for column, cell in enumerate(row):
                for each in (*headings[column : column + 1], cell):
                    self.end_line()
                    self.add(each)
        self.end_line()

    def _write(self, text: str) -> None:
        self._characters += len(text.strip())
        check_length(self._characters)
        self._line += text


def _as_a_whole(element: Any) -> str | None:
    """The text of a formula, a script or a piece of code; nothing for what is not seen; otherwise None."""
    tag, classes = element.tag, element.get("class", "").split()
    if _is_tex_script(element):
        return _formula(element.text or "")
    if tag in _UNSEEN or _UNSEEN_CLASSES.intersection(classes):
        return ""
    if re.search(r"display:\s*none", element.get("style", "")):
        return ""
    if tag in ("math", "mjx-container") or _RENDERED.search(element.get("class", "")):
        return "" if _is_tex_script(element.getnext()) else _formula(_source_of(element))
    if tag == "var" or {"math", "tex-span"}.intersection(classes):
        inside = _inside(element)
        return inside if re.search(r"\\[(\[]|\$", inside) else "\n".join(map(_formula, inside.split("\n")))
    if tag == "sup" or "upper-index" in classes:
        return script("^", re.sub(r"\\[()]", "", _inside(element)))
    if tag == "sub" or "lower-index" in classes:
        return script("_", re.sub(r"\\[()]", "", _inside(element)))
    if (tag in _CODE or "tex-font-style-tt" in classes) and not element.xpath("ancestor::pre|.//pre"):
        return f"`{_inside(element).strip()}`"
    return None


def _is_tex_script(element: Any) -> bool:
    return element is not None and element.tag == "script" and element.get("type", "").startswith("math/tex")


def _formula(tex: str) -> str:
    return rf"\({tex}\)" if tex.strip() else tex


def _inside(element: Any) -> str:
    """The text within an element, with its line breaks."""
    text: str = element.text or ""
    for child in element:
        whole = _as_a_whole(child)
        if child.tag == "br":
            text += "" if (child.tail or "").startswith("\n") else "\n"
        elif whole is None and child.tag in _LINES:
            text += "\n" if text and not text.endswith("\n") else ""
            text += _inside(child).removesuffix("\n") + "\n"
        else:
            text += _inside(child) if whole is None else whole
        text += child.tail or ""
    return text


def _preformatted(element: Any) -> str:
    return _inside(element).replace("\xa0", " ")


def _source_of(rendered: Any) -> str:
    """A rendered formula's TeX if the page kept it, or else what its MathML or its layout says."""
    for annotation in rendered.iter("annotation"):
        return annotation.text or ""
    if rendered.get("data-mathml") and rendered.find(".//math") is None:
        rendered = _parse(rendered.get("data-mathml"))
    return _from_markup(next(rendered.iter("math"), rendered))


def _from_markup(element: Any) -> str:
    parts = [_from_markup(child) + (child.tail or "").strip() for child in element]
    whole = re.sub("([{}])", r"\\\1", element.text or "") + "".join(parts)
    if element.get("class") == "msupsub":  # KaTeX marks a box that reaches below the line.
        return script("_" if element.xpath("*[contains(@class, 'vlist-t2')]") else "^", whole)
    return _MATHML.get(element.tag, "{all}").format(*parts, "", "", "", all=whole)
