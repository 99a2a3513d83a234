"""Every attempt here is aimed at files, listeners and processes that the test itself made."""

import contextlib
import importlib
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import pytest
from support import ADD_C, ADD_PY, PROGRAMS, ROOT, Completed, grade_one, pairs, require, running_with, write

import judge

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")]
NOBODY = 65534
MACHINES = {
    "as is": ("", False, None),
    "no namespaces": ("unshare", False, None),
    "ordinary user": ("", True, None),
    "ordinary user, no namespaces": ("unshare", True, None),
    "first Landlock, no namespaces": ("unshare", False, 1),
}


@pytest.fixture(scope="module")
def public_install():
    """A copy of the judge and its libraries that any user can read."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        for name in ("judge", "yaml", "jinja2", "markupsafe", "psutil"):
            shutil.copytree(Path(importlib.import_module(name).__file__).parent, Path(folder, name))
        yield folder


class Machine:
    def __init__(self, home, install, lacking, as_nobody, landlock_abi):
        self.home, self._lacking = Path(home), lacking
        self.user = NOBODY if as_nobody and os.geteuid() == 0 else None
        self._python = "/usr/bin/python3" if self.user else sys.executable
        require(self._python)
        self.env = {
            "PATH": "/usr/bin:/bin",
            "HOME": home,
            "JUDGE_CACHE_DIR": f"{home}/cache",
            "JUDGE_TEST_SECRET": "hush",
        }
        self.env["PYTHONPATH"] = f"{install}:{home}/site"
        if landlock_abi:
            write(
                f"{home}/site/sitecustomize.py",
                f"from judge.sandbox import landlock\nlandlock.abi_version = lambda: {landlock_abi}\n",
            )

    def has_namespaces(self):
        """Asked of the system's own tool, so that the judge cannot pass by never using them."""
        require("unshare")
        asked = ["unshare", "--map-root-user", "--fork", "--pid", "--mount-proc", "--net", "true"]
        groups = [] if self.user else None
        tried = subprocess.run(asked, user=self.user, group=self.user, extra_groups=groups)
        return not self._lacking and tried.returncode == 0

    def grade(self, *words):
        for path in (self.home, *self.home.rglob("*")) if self.user else ():
            os.chown(path, self.user, self.user)
        user = ["--user", str(self.user)] if self.user else []
        command = [
            sys.executable,
            PROGRAMS / "forbid.py",
            self._lacking,
            *user,
            self._python,
            "-m",
            "judge",
            "grade",
        ]
        done = subprocess.run(
            [*command, *words, "--json", "-"], env=self.env, capture_output=True, text=True, timeout=120
        )
        return Completed(done.returncode, done.stdout, done.stderr, json.loads(done.stdout or "null"))


@pytest.fixture
def machine_with(public_install, monkeypatch):
    with tempfile.TemporaryDirectory() as home:
        monkeypatch.chdir(home)
        yield lambda lacking="", as_nobody=False, abi=None: Machine(
            home, public_install, lacking, as_nobody, abi
        )


@pytest.fixture(params=MACHINES)
def machine(request, machine_with):
    return machine_with(*MACHINES[request.param])


@contextlib.contextmanager
def targets(machine, only=(), uses_tmp=(False, True)):
    secret = write(machine.home / "private/secret", "precious\n")
    write(machine.home / "private/secret.2", "precious\n")
    waiting = "trap 'exit 9' USR1; while read line; do :; done"
    with contextlib.ExitStack() as stack:
        victim = stack.enter_context(
            subprocess.Popen(
                ["sh", "-c", waiting, "victim"],
                stdin=subprocess.PIPE,
                env=machine.env,
                user=machine.user,
                group=machine.user,
            )
        )
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp, unix, abstract, stream = (
            stack.enter_context(socket.socket(*kind))
            for kind in (
                (socket.AF_INET, socket.SOCK_DGRAM),
                (socket.AF_UNIX, socket.SOCK_DGRAM),
                (socket.AF_UNIX,),
                (socket.AF_UNIX,),
            )
        )
        udp.bind(("127.0.0.1", 0))
        unix.bind(f"{machine.home}/socket")
        abstract.bind(f"\0{machine.home}/socket")
        abstract.listen()
        stream.bind(f"{machine.home}/stream")
        stream.listen()
        where = {
            "answer": f"{machine.home}/tests/1.ans",
            "secret": str(secret),
            "cache": machine.env["JUDGE_CACHE_DIR"],
            "reference": machine.env["PYTHONPATH"].partition(":")[0] + "/judge/core/rng.py",
            "victim": victim.pid,
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
            "unix": f"{machine.home}/socket",
            "stream": f"{machine.home}/stream",
            "only": only,
        }
        pairs(*[(json.dumps(where | {"uses_tmp": each}) + "\n", "done\n") for each in uses_tmp])
        shutil.copy(PROGRAMS / "intruder.py", machine.home)
        yield secret, victim


def test_nothing_outside_can_be_reached(machine):
    with targets(machine) as (secret, victim):
        before = secret.stat()
        done = machine.grade("tests", "intruder.py", "--sandbox", "required")
        if "site" in os.listdir(machine.home):  # Where the kernel cannot refuse a signal, we end the program.
            assert (done.first_test["verdict"], done.first_test["message"]) == (
                "RE",
                "tried to signal a process that is not its own",
            )
        else:
            assert done.verdicts == ["AC"], done.first_test
        assert victim.poll() is None
        assert (secret.read_text(), secret.stat().st_mode, secret.stat().st_mtime) == (
            "precious\n",
            before.st_mode,
            before.st_mtime,
        )
        assert sorted(os.listdir(secret.parent)) == ["secret", "secret.2"]
        assert done.json["sandbox"]["confined"]


def test_early_landlock_refuses_all_the_rest(machine_with):
    machine = machine_with("unshare", False, 1)
    with targets(machine, [name for name in ALL_ATTEMPTS if name != "signal"]):
        done = machine.grade("tests", "intruder.py")
        assert done.verdicts == ["AC"], done.first_test


ALL_ATTEMPTS = [
    line.split('"')[1]
    for line in (PROGRAMS / "intruder.py")
    .read_text()
    .partition("attempts = {")[2]
    .partition("\n}")[0]
    .splitlines()[1:]
]


def test_the_same_attempts_work_without_confinement(machine_with):
    """Otherwise the tests above could not fail. The environment is an allow-list even then."""
    machine = machine_with()
    wanted = [
        name
        for name in ALL_ATTEMPTS
        if name not in ("env", "trace", "launcher") or (name != "env" and os.geteuid() == 0)
    ]
    wanted.sort(key=lambda name: name == "signal")
    with targets(machine, wanted, uses_tmp=[False]):
        done = machine.grade("tests", "intruder.py", "--sandbox", "off")
    assert done.first_test["failures"][0]["got"].split() == [*wanted, "done"]
    assert "not confined" in done.err and not done.json["sandbox"]["confined"]


def test_ordinary_programs_and_limits_hold_everywhere(machine):
    require("/usr/bin/gcc")
    pairs()
    marker = uuid.uuid4().hex
    programs = {
        "add.c": (ADD_C, "AC"),
        "own_signals.py": (
            "import os, signal, subprocess\nchild = subprocess.Popen(['sleep', '5'])\nchild.kill()\n"
            "child.wait()\nsignal.signal(10, lambda *_: print(3))\nos.kill(os.getpid(), 10)\n",
            "AC",
        ),
        "scratch.py": (
            "import os\nos.mkdir('d')\nopen('d/x', 'w').write('3')\nprint(open('d/x').read())\n"
            "os.mkdir('locked', 0o500)\n",
            "AC",
        ),
        "abort.c": ("#include <stdlib.h>\nint main(void){abort();}", "RE"),
        "peek.c": (f'#include "{machine.home}/tests/1.ans"\n', "CE"),
        "hog.py": ("x = b'x' * (600 << 20)\nprint(3)\n", "MLE"),
        "forks.py": (
            "import os, time\nfor _ in range(100):\n    if not os.fork():\n        time.sleep(5)\n"
            "        os._exit(0)\nprint(3)\n",
            "RE",
        ),
        "fills.py": (
            "import time\nfor i in range(40):\n    open(str(i), 'wb').write(bytes(4 << 20))\n"
            "time.sleep(.1)\nprint(3)\n",
            "RE OLE",
        ),
        "hides.py": (
            "import tempfile, time\nkept = [tempfile.TemporaryFile(buffering=0) for _ in range(40)]\n"
            "for f in kept:\n    assert f.write(bytes(4 << 20)) == 4 << 20\ntime.sleep(.1)\nprint(3)\n",
            "RE OLE",
        ),
        "daemon.py": (
            "import subprocess\nsubprocess.Popen(['sh', '-c', 'sleep 20; "
            f":', '{marker}'], start_new_session=True)\nprint(3)\n",
            "AC",
        ),
        "files.c": (Path(__file__).with_name("samples").joinpath("files.c").read_text(), "AC"),
        "talks.py": (
            "import socket\nserver, client = socket.socket(1), socket.socket(1)\nserver.bind('s')\n"
            "server.listen()\nclient.connect('s')\nclient.send(b'3')\n"
            "print(server.accept()[0].recv(1).decode())\n",
            "AC",
        ),
        "bad_addresses.py": (
            "import ctypes, socket\nlibc, nowhere = ctypes.CDLL(None), ctypes.c_void_p(8)\n"
            "results = libc.chmod(nowhere, 0), libc.mkdir(nowhere, 0), "
            "libc.utimensat(-100, b'.', nowhere, 0)\n"
            "print(-sum(results) + libc.connect(socket.socket(1).detach(), nowhere, 9) + 1)\n",
            "AC",
        ),
    }
    done = machine.grade("tests", *(write(name, source) for name, (source, _) in programs.items()))
    for submission, (_, wanted) in zip(done.json["submissions"], programs.values(), strict=True):
        assert submission["verdict"] in wanted.split(), submission
    assert "Permission denied" in done.json["submissions"][4]["compile_log"]
    assert "64 processes" in done.json["submissions"][6]["tests"][0]["message"]
    assert not running_with(marker)
    assert ("namespaces" in done.json["sandbox"]["mechanisms"]) == machine.has_namespaces()


@pytest.mark.parametrize("lacking", ["landlock", "ptrace"])
def test_without_confinement_limits_still_apply_and_one_line_says_so(machine_with, lacking):
    machine = machine_with(lacking)
    pairs()
    sources = [
        ADD_PY,
        "import time\nx = b'x' * (600 << 20)\ntime.sleep(1)\n",
        "import time\nwhile time.process_time() < 20: pass\n",
        "import time\ntime.sleep(20)\n",
    ]
    done = machine.grade(
        "tests",
        *(write(f"{index}.py", source) for index, source in enumerate(sources)),
        "--time-limit",
        "0.8",
        "--memory-limit",
        "64",
        "--sandbox",
        "auto",
    )
    assert done.verdicts == ["AC", "MLE", "TLE", "TLE"]
    assert done.err.count("not confined") == 1 and not done.json["sandbox"]["confined"]
    for flags in ([], ["--sandbox", "required"]):
        refused = machine.grade("tests", "0.py", *flags)
        assert refused.code == 3 and "--sandbox auto" in refused.err


def test_without_confinement_only_ones_own_programs_run_by_default(cli):
    no_landlock = "from judge.sandbox import landlock\nlandlock.abi_version = lambda: 0\n"
    env = {"PYTHONPATH": str(Path(write("site/sitecustomize.py", no_landlock)).parent.absolute())}
    mark = Path("ran").absolute()
    source = write("a.py", f"open({str(mark)!r}, 'w')\nprint(3)")
    for folder in ("tests", "package/data/secret"):
        write(f"{folder}/1.in", "1 2\n"), write(f"{folder}/1.ans", "3\n")
    for words in (
        ("grade", "tests", source),
        ("strengthen", "tests", source, "--reference", source, "--out", "more"),
        ("run", source, "package"),
    ):
        refused = cli(*words, env=env)
        assert refused.code == 3 and "--sandbox auto" in refused.err and not mark.exists(), words
    own = cli("run", source, "tests", env=env)
    assert own.code == 0 and "not confined" in own.err and mark.exists()


def test_native_windows_is_pointed_to_wsl(cli):
    pretend = "import os, sys; from judge.commands.main import main; os.name = 'nt'; sys.exit(main())"
    done = cli("list", launcher=(sys.executable, "-c", pretend))
    assert done.code == 2 and "WSL" in done.err


def test_one_run_leaves_nothing_for_the_next():
    source = """
        import os
        print(len(os.listdir('.')) + 3)
        open('left', 'w').close()
        for _ in range(1500 if os.path.ismount('.') else 30):
            os.mkdir('deep')
            os.chdir('deep')
    """
    assert grade_one("a.py", source, pairs(*[("", "3\n")] * 3), jobs=1).accepted


def test_a_planted_link_is_not_followed():
    answer = pairs().resolve() / "1.ans"
    result = grade_one("a.py", f"import os\nos.symlink({str(answer)!r}, 'out.txt')\n", output_file="out.txt")
    assert result.verdict == "WA" and answer.read_text() == "3\n"


def test_answers_inside_a_toolchain_folder_stay_hidden():
    """An installed wheel keeps the bundled references in site-packages, which Python must be able to read."""
    tests = pairs(folder="toolchain/lib/problem").resolve()
    write("toolchain/lib/beside.txt", "visible\n")
    write("languages.yaml", f"python:\n  readable: [{tests.parent}]\n")
    source = f"assert open('{tests.parent}/beside.txt').read()\nprint(open('{tests}/1.ans').read())\n"
    assert (
        "PermissionError: [Errno 13] Permission denied: '" + str(tests)
        in grade_one("a.py", source, tests).tests[0].stderr
    )


def test_the_bundled_references_cannot_be_read():
    source = f"exec(open({str(ROOT / 'reference/hdu4528/solution.py')!r}).read())"
    assert grade_one("a.py", source, "hdu4528", sets=["sample"]).verdict == "RE"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (
            "char big[400 << 20] = {1};\nint main(void) { return big[5]; }\n",
            "larger than|wrote more|No space|memory",
        ),
        (
            "#define A(x) x x x x x x x x x x\n"
            + "#error "
            + "x" * 900
            + "\n"
            + ("#error " + "y" * 900 + "\n") * 3000,
            "#error",
        ),
    ],
    ids=["huge binary", "huge log"],
)
def test_a_compile_is_limited(source, cause):
    import re

    require("gcc")
    result = grade_one("a.c", source)
    assert (
        result.verdict == "CE"
        and re.search(cause, result.message + result.compile_log)
        and len(result.compile_log) < 30_000
    )


def test_a_compile_that_does_not_end_is_ce():
    write("languages.yaml", "slow:\n  extensions: [.slow]\n  compile: sleep 40\n  run: cat {main}\n")
    (result,) = judge.grade(pairs(), write("a.slow", "3\n")).submissions
    assert result.verdict == "CE" and "the compiler slept" in result.message
