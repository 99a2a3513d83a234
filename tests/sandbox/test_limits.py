"""Time, memory and output. Every loop and allocation is bounded, in case a limit fails to stop it."""

import subprocess
import sys

import pytest
from support import ADD_C, grade_one, pairs, require, write

import judge

pytestmark = pytest.mark.slow

MIB = 1 << 20
BURN = "import time\ndef burn(seconds):\n    while time.process_time() < seconds: pass\n"
TOUCH = (
    "#include <stdio.h>\n#include <stdlib.h>\n"
    'int main(void){volatile char*p=malloc(%d+1);for(long i=0;i<%d;i+=4096)p[i]=1;%s;puts("3");}'
)


@pytest.mark.parametrize(("size", "ending"), [(0, ""), (0, "abort()"), (3 * MIB, ""), (100 * MIB, "")])
def test_memory_is_the_programs_own_and_agrees_with_gnu_time(size, ending):
    require("gcc", "/usr/bin/time")
    subprocess.run(["gcc", "-O2", "-o", "touch", write("touch.c", TOUCH % (size, size, ending))], check=True)
    timed = subprocess.run(["/usr/bin/time", "-f", "%M", "./touch"], capture_output=True, text=True)
    theirs = int(timed.stderr.split()[-1]) * 1024
    ballast = b"x" * (120 * MIB)
    ours = judge.grade(pairs(), "touch").submissions[0].tests[0].memory_bytes
    assert abs(ours - theirs) <= max(MIB, theirs / 10) and ballast


HOGS = {
    "gcc": ("hog.c", TOUCH % (900 * MIB, 900 * MIB, "")),
    "python3": ("hog.py", "kept = [b'x' * (1 << 20) + bytes([i % 256]) for i in range(900)]\nprint(3)\n"),
    "java": (
        "Hog.java",
        "public class Hog { public static void main(String[] a) { var kept = new "
        "java.util.ArrayList<long[]>(); for (int i = 0; i < 900; i++) kept.add(new long[1 << 17]); "
        "System.out.println(3); } }",
    ),
    "javac": (
        "Big.java",
        "public class Big { public static void main(String[] a) { System.out.println(new long[1 << "
        "27].length >> 27 | 2); } }",
    ),
    "node": (
        "hog.js",
        "const kept = []; for (let i = 0; i < 900; i++) kept.push(new Array(1 << 17).fill(i + 0.5)); "
        "console.log(3);",
    ),
}


@pytest.mark.parametrize("tool", HOGS)
def test_a_hog_is_stopped_near_its_limit_and_is_mle(tool):
    require(tool)
    (test,) = grade_one(*HOGS[tool], memory_limit=128, time_limit=10).tests
    assert test.verdict == "MLE" and test.memory_bytes < 400 * MIB


def test_children_share_the_memory_limit_but_shared_pages_count_once():
    spread = (
        "import os, time\nfor _ in range(4):\n    if not os.fork():\n        x = b'x' * (40 << 20)\n"
        "        time.sleep(1)\n        os._exit(0)\nos.wait()\nprint(3)\n"
    )
    shared = (
        "import os, time\nx = b'x' * (70 << 20)\nif not os.fork():\n    time.sleep(.2)\n    os._exit(0)\n"
        "os.wait()\nfor _ in range(30):\n    os.system('true')\nprint(3)\n"
    )
    result = judge.grade(pairs(), [write("spread.py", spread), write("shared.py", shared)], memory_limit=110)
    assert [each.verdict for each in result.submissions] == ["MLE", "AC"]


def test_a_child_with_its_own_memory_cannot_pose_as_a_vfork_child():
    require("gcc")
    source = (
        "#define _GNU_SOURCE\n#include <sched.h>\n#include <signal.h>\n#include <stdio.h>\n"
        "char stack[1 << 16]; int child(void *unused) { return 0; }\n"
        "int spawn(int flags) { return clone(child, stack + sizeof stack, flags | SIGCHLD, 0) > 0; }\n"
        'int main(void) { printf("%d", 3 * spawn(CLONE_VFORK | CLONE_VM) + spawn(CLONE_VFORK)); }'
    )
    assert grade_one("a.c", source).accepted


@pytest.mark.parametrize("spawn", ["os.system('true')", "os.wait() if os.fork() else os._exit(0)"])
def test_short_lived_children_add_nothing_to_the_peak(spawn):
    source = f"import os\nx = b'x' * (70 << 20)\nfor _ in range(300):\n    {spawn}\nprint(3)\n"
    (test,) = grade_one("a.py", source, memory_limit=110, time_limit=20).tests
    assert test.verdict == "AC" and test.memory_bytes < 90 * MIB


@pytest.mark.parametrize(
    ("tool", "name", "source"),
    [
        (
            "gcc",
            "reserve.c",
            "#include <stdio.h>\n#include <sys/mman.h>\nchar big[1<<30];\n"
            "int main(void){big[9]=1;"
            'puts(mmap(0,8L<<30,3,MAP_PRIVATE|MAP_ANONYMOUS|MAP_NORESERVE,-1,0)==MAP_FAILED?"no":"3");}',
        ),
        (
            "gcc",
            "deep.c",
            "#include <stdio.h>\nint f(int n){volatile char pad[1000];pad[0]=0;"
            'return n?f(n-1)+pad[0]:3;}\nint main(void){printf("%d\\n",f(150000));}',
        ),
        (
            "java",
            "Deep.java",
            "class Deep { static int f(int n) { return n == 0 ? 3 : f(n - 1); "
            "} public static void main(String[] a) { System.out.println(f(1000000)); } }",
        ),
        (
            "java",
            "Array.java",
            "class Array { public static void main(String[] a) { int[] big = new int[45 << 20]; "
            "for (int i = 0; i < 3000000; i++) big[i] = new int[50].length; System.out.println(3); } }",
        ),
        ("node", "deep.js", "const f = (n) => n ? f(n - 1) + 0 : 3; console.log(f(500000));"),
        (
            "python3",
            "thread.py",
            "import sys, threading, resource\nresource.setrlimit(resource.RLIMIT_STACK, (-1, -1))\n"
            "sys.setrecursionlimit(10**6)\nthreading.stack_size(512 << 20)\n"
            "f = lambda n: f(n - 1) if n else 3\n"
            "threading.Thread(target=lambda: print(f(200000))).start()\n",
        ),
    ],
)
def test_untouched_memory_is_free_and_the_stack_may_use_the_limit(tool, name, source):
    require(tool)
    result = grade_one(name, source)
    assert result.accepted, result


@pytest.mark.parametrize(
    "source",
    [
        BURN + "burn(20)",
        BURN
        + (
            "import os\nfor _ in range(6):\n    if not os.fork():\n        burn(.25)\n        os._exit(0)\n"
            "    os.wait()\nprint(3)"
        ),
        BURN
        + (
            "import os, signal\nsignal.signal(signal.SIGCHLD, signal.SIG_IGN)\nr, w = os.pipe()\n"
            "for _ in range(6):\n    if not os.fork():\n        burn(.25)\n        os._exit(0)\n"
            "os.close(w)\nos.read(r, 1)\nprint(3)"
        ),
        BURN + "import threading\nthreading.Thread(target=burn, args=[1.5]).start()\nprint(3)",
        "import time\ntime.sleep(20)",
        "import os, signal, time\nos.close(1)\nos.close(2)\n"
        "signal.signal(signal.SIGTERM, signal.SIG_IGN)\ntime.sleep(20)",
        "import os, signal\nos.kill(os.getpid(), signal.SIGSTOP)\nprint(3)",
    ],
    ids=["loop", "children", "unwaited children", "thread", "sleep", "closed streams", "stopped"],
)
def test_time_limit(source):
    assert grade_one("a.py", source, time_limit=0.5).verdict == "TLE"


def test_only_a_borderline_timeout_is_run_again():
    result = judge.grade(
        pairs(),
        [write("near.py", BURN + "burn(.6)\nprint(3)"), write("far.py", BURN + "burn(9)")],
        time_limit=0.5,
    )
    assert [(each.tests[0].verdict, each.tests[0].runs) for each in result.submissions] == [
        ("TLE", 3),
        ("TLE", 1),
    ]


def test_a_borderline_timeout_that_does_not_recur_is_accepted():
    counter = write("runs", "").resolve()
    source = BURN + (
        f"with open({str(counter)!r}, 'r+') as f:\n    burn(0 if f.read() else .7)\n"
        "    f.write('x')\nprint(3)"
    )
    (test,) = grade_one("a.py", source, time_limit=0.5, sandbox="off").tests
    assert (test.verdict, test.runs) == ("AC", 2)


def test_a_busy_machine_does_not_turn_ac_into_tle():
    neighbours = [
        subprocess.Popen(
            [sys.executable, "-c", "import time\nend = time.time() + 30\nwhile time.time() < end: pass"]
        )
        for _ in range(8)
    ]
    try:
        assert grade_one("a.py", BURN + "burn(.25)\nprint(3)", time_limit=0.3).accepted
    finally:
        for each in neighbours:
            each.kill()
            each.wait()


def test_output_is_capped_but_standard_error_and_unread_input_are_harmless():
    tests = pairs(("1 2\n" * 2_000_000, "3\n"))
    flood = "import sys\nfor _ in range(100):\n    sys.%s.write('x' * 1000000)\nprint(3)"
    result = judge.grade(tests, [write("out.py", flood % "stdout"), write("err.py", flood % "stderr")])
    assert [each.verdict for each in result.submissions] == ["OLE", "AC"]
    assert len(result.submissions[1].tests[0].stderr) < 1000


def test_signals_are_reset():
    require("gcc")
    source = (
        "#include <signal.h>\n#include <stdio.h>\n"
        "int main(void){sigset_t s;sigprocmask(0,0,&s);int n=3;for(int i=1;i<32;"
        'i++)n+=sigismember(&s,i)+(i!=9&&i!=19&&signal(i,SIG_DFL)!=SIG_DFL);printf("%d\\n",n);}'
    )
    assert grade_one("a.c", source).accepted


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a.c", "int main(void){*(volatile int*)0=1;}", "SIGSEGV (segmentation fault"),
        ("a.c", "#include <stdlib.h>\nint main(void){abort();}", "SIGABRT (aborted"),
        ("a.c", ADD_C.replace("return 0", "return 7"), "exit code 7"),
        ("a.c", "#include <signal.h>\nint main(void){raise(SIGKILL);}", "SIGKILL"),
        ("a.py", "print(3)\n1 / 0", "exit code 1; ZeroDivisionError"),
        ("a.py", "raise MemoryError", "MemoryError"),
    ],
)
def test_a_run_time_error_says_why(name, source, words):
    require("gcc")
    result = grade_one(name, source)
    assert result.verdict == "RE" and words in result.tests[0].failures[0].message


def test_memory_comes_before_time_and_a_crash():
    assert (
        grade_one(
            "a.py", "x = b'x' * (100 << 20)\n" + BURN + "burn(2)\n1 / 0", memory_limit=50, time_limit=1
        ).verdict
        == "MLE"
    )
