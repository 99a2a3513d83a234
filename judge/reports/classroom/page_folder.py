"""A folder with a page for each student, which may have been used before."""

import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.core import files, store
from judge.core.results.assignment import AssignmentResult
from judge.core.results.grade import GradeResult
from judge.core.text import count, slug

_STAMP = re.compile(rb"<!-- judge: ([0-9a-f]+) -->\n\Z")
_KICKER = re.compile(rb'<p class="kicker">(Feedback|Staff view: not for students)</p>')


def file_names(result: GradeResult) -> Iterator[str]:
    taken = {"index"}
    for submission in result.submissions:
        key = submission.key
        is_bare = slug(key) == slug(submission.name)
        name = slug(key) if is_bare else f"{slug(submission.name)[:30]}-{slug(key)[:30]}"
        while name.casefold() in taken:
            name = f"{name[:50]}-{store.digest(f'{name}{key}'.encode(errors='replace'))[:6]}"
        taken.add(name.casefold())
        yield f"{name}.html"


def write_pages(result: GradeResult, folder: Path, pages: Iterable[str]) -> list[str]:
    """`pages` are in the order of the submissions. Returns a notice if anything was moved away."""
    parts = [each.result for each in result.problems] if isinstance(result, AssignmentResult) else []
    subject = store.key_of([(each.problem, each.test_digests) for each in (result, *parts)])
    names = list(file_names(result))
    notices = _clear(folder, subject, set(names))
    for name, page in zip(names, pages, strict=True):
        content = page.encode("utf-8", "backslashreplace")
        stamp = f"<!-- judge: {store.key_of(subject, content)} -->\n"
        files.write(folder / name, content + stamp.encode(), like=files.REPORT)
    return notices


def _clear(folder: Path, subject: str, needed: set[str]) -> list[str]:
    """Deletes this problem's untouched pages. Other pages, and files in the way, move to a folder beside."""
    in_the_way = []
    for path in folder.glob("*.html"):
        content = path.read_bytes() if path.is_file() else b""
        stamp = _STAMP.search(content[-100:])
        if stamp and stamp[1].decode() == store.key_of(subject, content[: -len(stamp[0])]):
            files.remove(path, like=files.REPORT)
        elif stamp or _KICKER.search(content) or path.name in needed:
            in_the_way.append(path)
    if not in_the_way:
        return []
    places = (Path(f"{folder.resolve()}-earlier-{number}") for number in itertools.count(1))
    aside = next(place for place in places if not place.exists())
    for path in in_the_way:
        files.move(path, aside / path.name)
    return [f"{folder}: {count(len(in_the_way), 'page')} for other tests, or edited, moved to {aside}"]
