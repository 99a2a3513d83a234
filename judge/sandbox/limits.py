"""Resource limits that a program inherits."""

import resource

from judge.sandbox.facts import Access


def apply_limits(access: Access) -> None:
    _lower(resource.RLIMIT_FSIZE, access.scratch_bytes)
    _lower(resource.RLIMIT_NOFILE, 1024)
    _lower(resource.RLIMIT_CORE, 1)  # Unlike 0, this also keeps the system's crash reporter away.
    # Only the soft stack limit: Python programs raise it themselves, and the memory limit still holds.
    _lower(resource.RLIMIT_STACK, access.stack_bytes, keep_hard=True)


def _lower(which: int, value: int, keep_hard: bool = False) -> None:
    _, hard = resource.getrlimit(which)
    if hard != resource.RLIM_INFINITY:
        value = min(value, hard)
    resource.setrlimit(which, (value, hard if keep_hard else value))
