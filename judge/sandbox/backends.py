"""Finds the strongest way to run programs that this machine allows."""

import os
import sys

from judge.core.errors import InternalError
from judge.core.sandbox import Sandbox
from judge.sandbox.facts import Access, Backend, Watch


def strongest_backend(may_confine: bool, trial_folder: str) -> tuple[Backend, Sandbox]:
    """Tries each in `trial_folder`, and says what the first that works enforces."""
    reason = "it needs Linux"
    if sys.platform == "linux":
        # These load only on Linux.
        from judge.sandbox import landlock, syscalls
        from judge.sandbox.launcher import Layers
        from judge.sandbox.traced_launcher import TracingBackend

        abi = landlock.abi_version()
        plans = [Layers()]
        if not may_confine:
            reason = "--sandbox off"
        elif os.uname().machine not in syscalls.ARCHITECTURES or sys.maxsize < 1 << 32:
            reason = "it needs a 64-bit x86 or Arm system"
        elif not abi:
            reason = "this kernel has no Landlock (Linux 5.13 or later)"
        else:
            plans[:0] = [Layers(abi, namespaces=True), Layers(abi)]
        for layers in plans:
            tracer = TracingBackend(layers)
            os.makedirs(trial_folder, exist_ok=True)
            try:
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
