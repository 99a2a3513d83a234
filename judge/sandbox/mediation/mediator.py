"""Deals with the system calls that the filter hands to the tracer, for one run.

Confinement never rests on a path that is read or changed here: Landlock still judges the call.
"""

import errno
import functools
import os
import re
from collections.abc import Callable

from judge.core.spool import Spool
from judge.sandbox import procfs, seccomp
from judge.sandbox.facts import Command, FileResult, FileUse, TraceNotes, Watch
from judge.sandbox.mediation import file_names
from judge.sandbox.mediation.attributes import ScratchFiles
from judge.sandbox.mediation.calls import SystemCall
from judge.sandbox.mediation.local_sockets import LocalSockets
from judge.sandbox.mediation.pacing import Pacer
from judge.sandbox.mediation.path_calls import PATH_CALLS, Intent, PathUse, path_uses
from judge.sandbox.mediation.redirection import StandIns
from judge.sandbox.scratch import Scratch

_TEMPORARY_FOLDERS = {"/tmp": ".tmp", "/var/tmp": ".var-tmp", "/dev/shm": ".shm"}
_ABOUT_ITSELF = re.compile(r"/proc/(self|\d+)/(status|statm?|maps|smaps|cmdline|environ|limits|auxv|comm|io)")
_STANDARD_INPUT = ("/dev/stdin", "/dev/fd/0", "/proc/self/fd/0")
_OPENS = (Intent.READ, Intent.WRITE, Intent.UPDATE)
_MOST_FILE_USES = 200


class Mediator:
    def __init__(
        self, command: Command, scratch: Scratch, seen: TraceNotes, is_confined: bool, has_own_proc: bool
    ) -> None:
        self._command, self._scratch, self._seen = command, scratch, seen
        self._is_confined, self._lacks_proc = is_confined, is_confined and not has_own_proc
        self._own_folders = (scratch.path, *command.access.readable[:1])
        self._files = ScratchFiles(scratch.path, self._translate)
        self.sockets = LocalSockets(f"{scratch.path}.sockets", self._files.make_empty_file)
        self._pacer = Pacer(command.stdin, seen.printed, seen.reads) if command.paced else None
        self._stand_ins = StandIns(command.redirection, seen.written) if command.redirection else None

    def handle(self, call: SystemCall) -> None:
        if call.name in seccomp.ATTRIBUTES:
            self._files.set_attribute(call)
            return
        if call.name == "socket":
            self._seen.network_refused = True
            call.answer(-errno.EPERM)
            return
        try:
            if self._pacer:
                self._pacer.handle(call)
            if call.name in PATH_CALLS:
                for use in path_uses(call):
                    self._on_path(call, use)
        except OSError:  # A bad address, which the call itself will now report.
            return

    def _translate(self, path: str) -> str:
        """Leads a path in one of the system's temporary folders into the scratch folder."""
        if not self._is_confined or not path.startswith("/"):
            return path
        plain = os.path.normpath(path)
        real = (self._scratch.path, *_with_targets(self._command.access.readable))
        for folder, stand_in in _TEMPORARY_FOLDERS.items():
            if file_names.is_inside(plain, [folder]) and not file_names.is_inside(plain, real):
                if plain != folder and any(file_names.is_inside(each, [plain]) for each in real):
                    break  # On the way to a real folder, which may itself lie in /tmp.
                self._scratch.place({stand_in: None})
                return f"{self._scratch.path}/{stand_in}{plain.removeprefix(folder)}"
        return path

    def _on_path(self, call: SystemCall, use: PathUse) -> None:
        if Watch.PATHS not in self._command.watch:
            self._seen.needs_translation |= self._translate(use.path) != use.path
            return
        is_test_file = (
            self._command.files.get(os.path.normpath(self._own_name(use.path))) is self._command.stdin
        )
        if use.intent in _OPENS and (is_test_file or use.path in _STANDARD_INPUT):
            self._seen.reopened_input = True
        is_data = use.intent is not Intent.OTHER and self._is_data(use)
        if is_data and self._stand_ins:
            self._redirect(call, use, self._stand_ins)
            return
        target = self._copy_from_proc(call, use) or self._translate(use.path)
        if target != use.path:
            call.replace_path(use.argument, target)
        if self._command.observed and _is_worth_noting(use) and (is_data or use.intent in _OPENS):
            call.on_return.append(self._recorder(use, is_data, was_moved=target != use.path))

    def _is_data(self, use: PathUse) -> bool:
        """Whether it is a file of the program's own choosing, and not one that it was given."""
        readable, path = self._command.access.readable, use.path
        if file_names.belongs_to_runtime(path, readable[1:], self._own_folders):
            return False
        below_scratch = os.path.normpath(path).removeprefix(f"{self._scratch.path}/")
        if below_scratch in self._command.files or below_scratch in self._command.collect:
            return False
        whole = os.path.normpath(os.path.join(self._scratch.path, path))
        if any(file_names.is_inside(each, [whole]) for each in (*self._own_folders, *readable, "/")):
            return False
        is_shipped = file_names.is_inside(whole, readable[:1]) and os.path.exists(whole)
        return use.intent is Intent.WRITE or not is_shipped

    def _own_name(self, path: str) -> str:
        """Some runtimes put the current or the program's folder before a name, and that varies by run."""
        return next((path[len(own) + 1 :] for own in self._own_folders if path.startswith(f"{own}/")), path)

    def _redirect(self, call: SystemCall, use: PathUse, stand_ins: StandIns) -> None:
        use = use._replace(path=self._own_name(use.path))
        use = use._replace(intent=stand_ins.intent_of(use.path, use.intent))
        found = stand_ins.find(use.path, use.intent)
        record = self._recorder(use, is_data=True, was_moved=False)
        if isinstance(found, int):
            call.answer(found)
            if _is_worth_noting(use):
                record(found)
            return
        call.replace_path(use.argument, f"{self._scratch.path}/{found}")
        if call.name in ("open", "openat") and use.intent is Intent.WRITE:
            # On its author's machine the file may have been there already.
            call.replace(use.argument + 1, call.integer(use.argument + 1) | os.O_CREAT)
            call.replace(use.argument + 2, 0o644)
        if use.intent in _OPENS:
            call.on_return.append(record)

    def _copy_from_proc(self, call: SystemCall, use: PathUse) -> str:
        """Without a PID namespace /proc stays closed, so a program gets a copy of a page about itself."""
        page = _ABOUT_ITSELF.fullmatch(use.path) if self._lacks_proc and use.intent is Intent.READ else None
        if not page:
            return ""
        process = procfs.number(procfs.read(call.thread, "status"), b"Tgid")
        if page[1] not in ("self", str(process)):
            return ""
        name = f".proc-{os.urandom(6).hex()}"
        with open(f"/proc/{process}/{page[2]}", "rb") as source:
            self._scratch.place({name: Spool(source.read(4 << 20))})
        call.on_return.append(lambda result: self._scratch.discard(name))
        self._seen.needs_translation = True
        return f"{self._scratch.path}/{name}"

    def _recorder(self, use: PathUse, is_data: bool, was_moved: bool) -> Callable[[int], None]:
        def record(code: int) -> None:
            is_hidden = was_moved and code == -errno.ENOENT and os.path.exists(use.path)
            if code >= 0:
                result = FileResult.OPENED
            elif self._is_confined and (is_hidden or -code in (errno.EACCES, errno.EPERM, errno.EROFS)):
                result = FileResult.REFUSED
            else:
                result = FileResult.MISSING
            if use.intent is Intent.LOOK and result is FileResult.OPENED:
                return
            name = use.path if result is FileResult.REFUSED else self._own_name(use.path)
            found = FileUse(name, use.intent is Intent.WRITE, result)
            uses = self._seen.file_uses if is_data else self._seen.system_refusals
            is_wanted = is_data or result is FileResult.REFUSED
            if is_wanted and found not in uses and len(uses) < _MOST_FILE_USES:
                uses.append(found)

        return record


@functools.lru_cache(8)
def _with_targets(paths: tuple[str, ...]) -> tuple[str, ...]:
    """A tool that is named by a link may look itself up by its real path."""
    return (*paths, *map(os.path.realpath, paths))


def _is_worth_noting(use: PathUse) -> bool:
    return use.intent in _OPENS or (use.intent is Intent.LOOK and file_names.names_a_file(use.path))
