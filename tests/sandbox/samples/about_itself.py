import getpass
import os
import platform
import resource
import time

with open("/proc/self/status") as status:
    assert "VmRSS" in status.read()
assert platform.system() and os.cpu_count() and resource.getrusage(resource.RUSAGE_SELF) and time.ctime()
assert os.path.expanduser("~") != "~" and getpass.getuser()
with open("/dev/stdin") as given, open("/dev/stderr", "w") as log:
    print("adding", file=log)
    print(sum(map(int, given.read().split())))
