"""Programs that open files by name: telling them why they fail, and giving them the test."""

from fnmatch import fnmatchcase

import pytest
from sandbox.watching import choice, hurried, redirected, refusal, run, trouble, watch  # noqa: F401
from support import ADD_C, ADD_PY, write

from judge.core.sandbox import SandboxMode
from judge.sandbox.file_habits import describe_redirection
from judge.sandbox.file_trouble import Trouble

pytestmark = pytest.mark.slow
# ruff: noqa: F811

SUM = "sum(map(int, %s.read().split()))"
C = '#include <stdio.h>\nint main(int c,char**v){int a=0,b=0;%s;scanf("%%d %%d",&a,&b);printf("%%d\\n",a+b);}'
BY_NAME = {
    "freopen.c": (C % 'freopen("in.txt","r",stdin)', "in.txt", ""),
    "windows.c": (
        C % r'freopen("C:\\Users\\A B\\a.in","r",stdin);freopen("D:\\o\\a.out","w",stdout)',
        "C:\\Users\\A B\\a.in",
        "D:\\o\\a.out",
    ),
    "twice.c": (
        C % 'freopen("a.in","r",stdin);freopen("../b.in","r",stdin);freopen("err.txt","w",stderr)',
        "../b.in",
        "",
    ),
    "writes.c": (C % 'freopen("/Users/me/sums.txt","w",stdout)', "", "/Users/me/sums.txt"),
    "waits.c": (
        '#include <stdio.h>\nint main(){int a=0,b=0;FILE*f=fopen("a.txt","r");if(f)fscanf(f,"%d %d",&a,&b);'
        'printf("%d\\n",a+b);getchar();}',
        "a.txt",
        "",
    ),
    "streams.cpp": (
        '#include <fstream>\nint main(){std::fstream i("lights_out.txt"),o("out.txt");int a,b;i>>a>>b;'
        'o<<a+b<<"\\n";}',
        "lights_out.txt",
        "out.txt",
    ),
    "outfirst.py": (
        "o = open('out.txt', 'w')\nprint(%s, file=o)\no.close()\nprint('done')" % (SUM % "open('in')"),
        "in",
        "out.txt",
    ),
    "checks.py": (
        "import os\nos.chdir('/home/me/cup')\nassert os.path.isfile('data/x.txt')\n"
        "assert not os.path.exists('out/x.out')\nos.makedirs('out', exist_ok=True)\n"
        "with open('out/x.out', 'x') as o: print(%s, file=o)" % (SUM % "open('data/x.txt')"),
        "data/x.txt",
        "out/x.out",
    ),
    "temporary.py": (
        "with open('work.txt', 'w') as o: o.write(open('/tmp/in.txt').read())\nprint(%s)"
        % (SUM % "open('work.txt')"),
        "/tmp/in.txt",
        "",
    ),
    "Files.java": (
        """import java.io.*; import java.util.*;
        public class Files { public static void main(String[] a) throws Exception {
            File f = new File("src/input.txt"), g = new File("C:/out/result.txt");
            if (!f.exists()) return;
            if (!g.exists()) g.createNewFile();
            Scanner s = new Scanner(f);
            try (PrintWriter w = new PrintWriter(g)) { w.println(s.nextInt() + s.nextInt()); } } }""",
        "src/input.txt",
        "C:/out/result.txt",
    ),
    "files.js": (
        "const fs = require('fs'), [a, b] = fs.readFileSync('./input.txt', 'utf8').split(' ');\n"
        "fs.writeFile('output.txt', `${+a + +b}\\n`, () => {});",
        "./input.txt",
        "output.txt",
    ),
    "files.go": (
        'package main\nimport ("fmt"; "os")\nfunc main() { f, _ := os.Open("/home/me/a.in"); '
        'o, _ := os.Create("a.out"); var a, b int; fmt.Fscan(f, &a, &b); fmt.Fprintln(o, a+b) }',
        "/home/me/a.in",
        "a.out",
    ),
    "files.cs": (
        r"""using System.IO; class A { static void Main() {
            var w = File.ReadAllText(@"C:\cup\in.txt").Split();
            using (var o = new StreamWriter(@"..\..\out.txt")) o.WriteLine(int.Parse(w[0]) + int.Parse(w[1]));
        } }""",
        "*in.txt",
        "*out.txt",
    ),
    "relative.cs": (
        """using System.IO; class A { static void Main() {
            var w = new StreamReader("in3.txt").ReadLine().Split();
            using (var o = new StreamWriter("out3.txt")) o.WriteLine(int.Parse(w[0]) + int.Parse(w[1]));
            System.Console.WriteLine("done in 1 ms");
        } }""",
        "in3.txt",
        "out3.txt",
    ),
    "files.pl": (
        'use POSIX; my ($a, $b) = split " ", `cat a.in`; open my $o, ">", "a.out"; print $o $a + $b, "\\n";',
        "a.in",
        "a.out",
    ),
    "files.hs": (
        'main = readFile "a.in" >>= writeFile "b" . (++ "\\n") . show . sum . map read . words',
        "a.in",
        "b",
    ),
    "files.pas": (
        "var a, b: longint; begin assign(input, 'a.in'); reset(input); assign(output, 'a.out'); "
        "rewrite(output); read(a, b); writeln(a + b); close(output) end.",
        "a.in",
        "a.out",
    ),
    "files.rb": (
        'require "set"\nFile.write("/o/b", "#{File.read("/i/a").split.sum(&:to_i)}\\n")',
        "/i/a",
        "/o/b",
    ),
    "files.php": (
        '<?php [$a, $b] = fscanf(fopen("data/a.txt", "r"), "%d %d"); '
        'file_put_contents("/home/me/b.txt", ($a + $b) . "\\n");',
        "*data/a.txt",
        "/home/me/b.txt",
    ),
}
BY_ARGUMENTS = {
    "one.py": ("import sys\nprint(%s)" % (SUM % "open(sys.argv[1])"), 1),
    "stem.py": ("import sys\nprint(%s)" % (SUM % "open(sys.argv[1] + '.in')"), 1),
    "may_write.py": (
        "import sys\nprint('working')\no = open(sys.argv[2], 'w') if sys.argv[2:] else sys.stdout\n"
        "print(%s, file=o)\no.flush()" % (SUM % "open(sys.argv[1])"),
        2,
    ),
    "two.c": (C % 'if(c!=3)return puts("usage"),0;freopen(v[1],"r",stdin);freopen(v[2],"w",stdout)', 2),
}
STANDARD = {
    "add.c": ADD_C,
    "add.py": ADD_PY,
    "either.py": "import os, sys\nf = open('in.txt') if os.path.exists('in.txt') else sys.stdin\nprint(%s)"
    % (SUM % "f"),
    "notes.py": "open('notes.txt', 'w').write('hello')\n" + ADD_PY,
    "add.js": "console.log(eval(require('fs').readFileSync('/dev/stdin', 'utf8').replace(' ', '+')))",
}


@pytest.mark.parametrize("name", BY_NAME)
def test_any_name_gives_the_test_and_the_written_file_is_the_output(watch, name):
    source, reads, writes = BY_NAME[name]
    chosen, outcome = watch(redirected, name, source)
    assert fnmatchcase(chosen.input_name, reads) and fnmatchcase(chosen.output_name, writes), chosen
    assert outcome.succeeded and outcome.stdout.read() == b"3\n"
    assert len(describe_redirection(chosen)) == bool(reads) + bool(writes)


@pytest.mark.parametrize("name", BY_ARGUMENTS)
def test_a_program_that_wants_arguments_is_told_so_or_given_them(watch, name):
    source, count = BY_ARGUMENTS[name]
    chosen, outcome = watch(redirected, name, source)
    assert len(chosen.arguments) == count and outcome.stdout.read() == b"3\n"
    assert watch(trouble, name, source).kind is Trouble.READS_ARGUMENTS


def test_one_that_fills_a_table_before_it_opens_its_argument_is_waited_for(watch):
    source = "import sys, time\nwhile time.process_time() < .3: pass\nprint(%s)" % (SUM % "open(sys.argv[1])")
    chosen, outcome = watch(hurried, "table.py", source, then=redirected)
    assert len(chosen.arguments) == 1 and outcome.stdout.read() == b"3\n"
    assert watch(hurried, "table.py", source, then=trouble).kind is Trouble.READS_ARGUMENTS


@pytest.mark.parametrize("pattern", ["'*.txt'", "os.getcwd() + '/*.in'"])
def test_a_program_that_searches_its_folder_finds_the_test_and_nothing_else(watch, pattern):
    source = f"import glob, os\n(name,) = glob.glob({pattern})\nassert len(glob.glob('*')) == 1\n"
    source += "print(%s, file=open(name + '.out', 'w'))" % (SUM % "open(name)")
    chosen, outcome = watch(redirected, "a.py", source)
    assert outcome.stdout.read() == b"3\n" and "only file" in describe_redirection(chosen)[0]
    assert "searches its folder" in watch(trouble, "a.py", source).message


@pytest.mark.parametrize("name", STANDARD)
def test_a_program_that_uses_the_standard_streams_is_left_alone(watch, name):
    chosen, outcome = watch(redirected, name, STANDARD[name])
    assert chosen is None and outcome.stdout.read() == b"3\n"


@pytest.mark.parametrize("sandbox", [SandboxMode.REQUIRED, SandboxMode.OFF])
def test_redirection_opens_nothing_real(watch, sandbox):
    answer, other = (write(name, "secret\n").resolve() for name in ("tests/1.ans", "other.txt"))
    source = f"""
        for path in ({str(answer)!r}, 'expected.txt', '../output/1.txt', {str(other)!r}):
            try: print(open(path).read().strip())
            except OSError: print('no')
        open({str(other)!r}, 'w').close()
    """
    _, outcome = watch(redirected, "a.py", source, sandbox=sandbox)
    assert outcome.stdout.read() == b"no\nno\nno\n1 2\n" and other.read_text() == "secret\n"


@pytest.mark.parametrize(
    ("name", "kind", "path"),
    [
        ("freopen.c", Trouble.READS_FILE, "in.txt"),
        ("waits.c", Trouble.READS_FILE, "a.txt"),
        ("outfirst.py", Trouble.READS_FILE, "in"),
        ("Files.java", Trouble.READS_FILE, "src/input.txt"),
        ("writes.c", Trouble.WRITES_FILE, "/Users/me/sums.txt"),
    ],
)
def test_the_file_is_named_from_what_the_program_did(watch, name, kind, path):
    found = watch(trouble, name, BY_NAME[name][0])
    assert (found.kind, found.path) == (kind, path) and f"'{path}'" in found.message


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "import json, decimal\nif 0: open('in.txt')\nimport no_such_module"),
        ("a.js", "require('./nothing')"),
        ("a.rb", 'require "json"\nrequire "nothing"'),
        ("a.pl", "require Nothing;"),
        ("a.lua", 'require "nothing"'),
        ("a.php", "<?php exit(1);"),
        ("a.cs", "class A { static void Main() { throw new System.Exception(); } }"),
        ("a.sh", "pause; exit 1"),
        (
            "A.java",
            'class A { public static void main(String[] a) throws Exception { Class.forName("B"); } }',
        ),
    ],
)
def test_a_runtimes_own_searching_is_not_taken_for_the_programs(watch, name, source):
    assert watch(trouble, name, source) is None


def test_a_slow_program_is_watched_to_its_end(watch):
    source = "import time\nwhile time.process_time() < 1.1: pass\nprint(%s, file=open('b', 'w'))"
    chosen = watch(choice, "a.py", source % (SUM % "open(0)"))
    assert chosen.output_name == "b"


def test_a_program_that_crashes_before_it_flushes_keeps_its_output_file(watch):
    source = "import os\nopen('in.txt')\nprint('working', flush=True)\no = open('out.txt', 'w')\nos._exit(1)"
    assert watch(choice, "a.py", source).output_name == "out.txt"


def test_a_refusal_names_the_path_and_the_setting(watch):
    table = write("table.txt", "3\n").resolve()
    source = f"input()\nprint(open({str(table)!r}).read().strip())"
    found = watch(trouble, "a.py", source)
    assert found.kind is Trouble.REFUSED
    assert all(words in found.message for words in ("confinement refused", str(table), "`readable`"))
    assert watch(refusal, "a.py", source) == found.message and not watch(refusal, "a.py", "1 / 0")
    assert watch(trouble, "a.py", "import os, pwd\npwd.getpwuid(os.getuid())").path == "/etc/passwd"
    assert "--sandbox off" in watch(trouble, "a.py", "import socket\nsocket.socket()").message


def test_unread_input_shows_in_a_paced_run(watch):
    assert watch(run, "a.py", "print(3)").input_read == 0
    assert watch(run, "a.py", ADD_PY, b"1 2\n7 8\n", paced=True).input_read == 4
