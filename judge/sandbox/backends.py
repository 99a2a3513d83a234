"""Finds the strongest way to run programs that this machine allows."""

import contextlib
import dataclasses
import functools
import os
import sys
import tempfile

from judge.core.errors import InternalError, UnavailableError
from judge.core.sandbox import Sandbox, SandboxMode
from judge.sandbox.facts import Access, Backend, Watch

_WITH_NAMESPACES, _WITHOUT_NAMESPACES = 10, 11
_trial_pid = _trial_code = 0


def start_trial() -> None:
    """Tries confinement in a fork, while a command that has no threads yet goes on loading."""
    global _trial_pid
    _trial_pid, code = os.fork(), 1
    if not _trial_pid:
        try:
            with tempfile.TemporaryDirectory(prefix="judge-") as folder:
                sandbox = strongest_backend(True, os.path.realpath(folder))[1]
            if sandbox.confined:
                code = _WITH_NAMESPACES if "namespaces" in sandbox.mechanisms else _WITHOUT_NAMESPACES
        finally:
            os._exit(code)


def finish_trial() -> None:
    """If it succeeded, the workers that are forked from now on need no trial of their own."""
    global _trial_pid, _trial_code
    if _trial_pid:
        with contextlib.suppress(ChildProcessError):
            _trial_code = os.waitstatus_to_exitcode(os.waitpid(_trial_pid, 0)[1])
        _trial_pid = 0


def choose_backend(mode: SandboxMode, trial_folder: str) -> tuple[Backend, Sandbox]:
    backend, sandbox = strongest_backend(mode != SandboxMode.OFF, trial_folder)
    if mode == SandboxMode.REQUIRED and not sandbox.confined:
        raise UnavailableError(
            f"confinement is required but not available here: {sandbox.reason}. "
            "If you trust the programs, pass --sandbox auto"
        )
    return backend, dataclasses.replace(sandbox, mode=mode)


@functools.cache
def strongest_backend(may_confine: bool, trial_folder: str) -> tuple[Backend, Sandbox]:
    reason = "it needs Linux"
    if sys.platform == "linux":
        # These load only on Linux.
        from judge.sandbox import landlock, syscalls
        from judge.sandbox.launcher import Layers
        from judge.sandbox.traced_launcher import TracingBackend

        abi = landlock.abi_version()
        plans, is_proven = [Layers()], False
        if not may_confine:
            reason = "--sandbox off"
        elif os.uname().machine not in syscalls.ARCHITECTURES or sys.maxsize < 1 << 32:
            reason = "it needs a 64-bit x86 or Arm system"
        elif not abi:
            reason = "this kernel has no Landlock (Linux 5.13 or later)"
        else:
            plans[:0] = [Layers(abi, namespaces=True), Layers(abi)]
            if is_proven := _trial_code in (_WITH_NAMESPACES, _WITHOUT_NAMESPACES):
                plans = [Layers(abi, namespaces=_trial_code == _WITH_NAMESPACES)]
        for layers in plans:
            tracer = TracingBackend(layers)
            os.makedirs(trial_folder, exist_ok=True)
            try:
                if not is_proven:
                    tracer.launcher(Access((), 8 << 20, 1 << 20), Watch.NOTHING, (), trial_folder).close()
            except (OSError, InternalError) as error:
                reason = f"the system refused {error.args[-1]}" if may_confine else reason
                continue
            if not layers.landlock_abi:
                return tracer, Sandbox(mechanisms=("rlimits", "ptrace"), reason=reason)
            used = ["rlimits", "ptrace", "seccomp", "landlock"]
            if layers.namespaces:
                used.append("namespaces")
            return tracer, Sandbox(confined=True, mechanisms=tuple(used))
    from judge.sandbox.portable import Portable  # psutil is slow to load.

    return Portable(), Sandbox(mechanisms=("rlimits",), reason=reason)
