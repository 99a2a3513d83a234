"""Runs a command as if the machine lacked something.

Usage: forbid.py unshare,landlock,ptrace [--user N] COMMAND..."""

import errno
import os
import sys

from judge.sandbox import kernel, landlock, seccomp, syscalls

lacking, *command = sys.argv[1:]
machine = os.uname().machine
numbers = syscalls.guarded(machine) | {"landlock": landlock.CREATE_RULESET}
rules = {numbers[name]: seccomp.fail(errno.EPERM) for name in lacking.split(",") if name}
kernel.install_filter(seccomp.assemble(machine, rules, seccomp.ALLOW))
if command[0] == "--user":
    _, user, *command = command
    os.setgroups([])
    os.setgid(int(user))
    os.setuid(int(user))
os.execv(command[0], command)
