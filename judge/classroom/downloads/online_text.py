"""A program that was typed or pasted into a platform's editor, which stores it as HTML."""

from html.parser import HTMLParser

from judge.core.archive import Item
from judge.core.text import decode_typed

NAME = "online text"
_BLOCKS = {"p", "div", "pre", "li", "tr", "h2", "h3", "h4"}
_NOT_TYPED = {"title", "style", "script", "h1"}  # Canvas heads the page with the student's name.


class _Typed(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]
        self._skipping = self._in_pre = self._after_break = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._skipping |= tag in _NOT_TYPED
        self._in_pre |= tag == "pre"
        if tag == "br" or (tag in _BLOCKS and self.lines[-1]):
            self.lines.append("")
        self._after_break = tag == "br"

    def handle_endtag(self, tag: str) -> None:
        self._skipping &= tag not in _NOT_TYPED
        self._in_pre &= tag != "pre"
        if tag in _BLOCKS and self.lines[-1]:
            self.lines.append("")

    def handle_data(self, data: str) -> None:
        is_page_layout = "\n" in data and not data.strip(" \t\r\n") and not self._in_pre
        if self._skipping or is_page_layout:
            return
        data = data.replace("\r\n", "\n").replace("\xa0", " ")
        first, *rest = (data.removeprefix("\n") if self._after_break else data).split("\n")
        self.lines[-1] += first
        self.lines += rest
        self._after_break = False


def typed_text(page: str) -> str:
    parser = _Typed()
    parser.feed(page)
    parser.close()
    return "\n".join(parser.lines).strip() + "\n"


def as_source(page: Item) -> Item:
    if (read := page.read) is None:
        return page
    return Item(NAME, page.size, lambda: typed_text(decode_typed(read())).encode())
