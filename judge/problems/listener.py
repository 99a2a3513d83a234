"""Takes problems from the Competitive Companion browser extension, and writes each as a folder of tests."""

import contextlib
import itertools
import re
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import yaml

from judge.core import files
from judge.core.errors import UsageError, describe_os_error, users_files
from judge.core.text import MIB, one_line, slug
from judge.problems.companion import MAX_BYTES, SentProblem, parse
from judge.problems.settings import NEEDS_INTERACTOR

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?", re.IGNORECASE)
_EXTENSION_ORIGIN = re.compile(r"(chrome|moz|safari-web)-extension://[\w.@{}-]+")


class Received(NamedTuple):
    problem: SentProblem
    folder: Path
    is_new: bool


def write_problem(problem: SentProblem, home: Path) -> Received:
    """Into a folder that is made for it, so nothing is overwritten; unless the same one is there."""
    contents = _contents(problem)
    name = slug(problem.name.replace(".", " ")).lower()
    for folder in (home / (f"{name}-{number}" if number > 1 else name) for number in itertools.count(1)):
        with contextlib.suppress(FileExistsError):
            folder.mkdir()
            break
        if all(files.holds(folder / file, content) for file, content in contents.items()):
            return Received(problem, folder, is_new=False)
    for file, content in contents.items():
        files.create(folder / file, content)
    return Received(problem, folder, is_new=True)


def _contents(problem: SentProblem) -> dict[str, bytes]:
    def given(keys: dict[str, object]) -> dict[str, object]:
        return {key: value for key, value in keys.items() if value}

    settings = {
        "format": 1,
        "title": one_line(problem.name, 200),
        "limits": given({"time": problem.seconds, "memory": problem.memory_mib}),
        "interactive": problem.lacks == NEEDS_INTERACTOR,
        "files": given({"input": problem.input_file, "output": problem.output_file}),
    }
    contents = {"judge.yaml": yaml.safe_dump(given(settings), allow_unicode=True, sort_keys=False).encode()}
    for number, (test_input, answer) in enumerate(problem.tests, 1):
        contents[f"{number}.in"] = test_input
        if answer.strip():
            contents[f"{number}.ans"] = answer
    return contents


class Listener(ThreadingHTTPServer):
    """On loopback only. Port 0 takes any that is free."""

    def __init__(
        self, home: Path, port: int, on_problem: Callable[[Received], None], on_refusal: Callable[[str], None]
    ) -> None:
        self.home, self.on_problem, self.on_refusal = home, on_problem, on_refusal
        self.one_at_a_time = threading.Lock()
        with users_files():
            home.mkdir(parents=True, exist_ok=True)
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise UsageError(
                f"cannot listen on port {port}: {error.strerror}; --port names another"
            ) from None


class _Handler(BaseHTTPRequestHandler):
    server: Listener
    timeout = 10

    def do_POST(self) -> None:
        status, refusal = self._objection() or (HTTPStatus.OK, "")
        try:
            if not refusal:
                with self.server.one_at_a_time:  # That also bounds the memory in use.
                    problem = parse(self.rfile.read(int(self.headers["Content-Length"])))
                    received = write_problem(problem, self.server.home)
        except UsageError as error:
            status, refusal = HTTPStatus.BAD_REQUEST, str(error)
        except OSError as error:
            status, refusal = HTTPStatus.INTERNAL_SERVER_ERROR, describe_os_error(error)
        if refusal:
            self.server.on_refusal(refusal)
        with contextlib.suppress(ConnectionError):  # The extension does not wait for a reply.
            self.send_response(status)
            self.send_header("Content-Length", "0")
            self.end_headers()
        if not refusal:
            self.server.on_problem(received)

    def _objection(self) -> tuple[HTTPStatus, str] | None:
        """A page cannot hide its origin, nor send JSON to another without leave, which is never given.

        A page whose own name was pointed at this machine shows that name as the host.
        """
        origin, host = self.headers.get("Origin"), self.headers.get("Host", "")
        length = self.headers.get("Content-Length", "")
        if origin is not None and not _EXTENSION_ORIGIN.fullmatch(origin):
            return HTTPStatus.FORBIDDEN, f"it came from a web page, {one_line(origin)}"
        if not _LOOPBACK_HOST.fullmatch(host):
            return HTTPStatus.FORBIDDEN, f"it was meant for another host, '{one_line(host)}'"
        if self.headers.get_content_type() != "application/json":
            return HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "it is not marked as application/json"
        if not re.fullmatch("[0-9]{1,18}", length):
            return HTTPStatus.LENGTH_REQUIRED, "it does not state its length"
        if int(length) > MAX_BYTES:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"it is larger than {MAX_BYTES // MIB} MiB"
        return None

    def log_message(self, format: str, *args: object) -> None:
        """Problems and refusals are reported in our own words."""
