"""What a program had printed each time that it asked for input."""

import pytest
from sandbox.watching import run, watch  # noqa: F401

from judge.sandbox.mediation.pacing import portion

# ruff: noqa: F811

TALKERS = {
    "a.c": '#include <stdio.h>\nint main(){int a,b;printf("A: ");scanf("%d",&a);puts("B?");scanf("%d",&b);'
    'printf("%d\\n",a+b);}',
    "a.cpp": '#include <iostream>\nint main(){int a,b;std::cout<<"A: ";std::cin>>a;std::cout<<"B?\\n";'
    'std::cin>>b;std::cout<<a+b<<"\\n";}',
    "fast.cpp": "#include <iostream>\nint main(){std::ios::sync_with_stdio(false);int a,b;"
    'std::cout<<"A: ";std::cin>>a;std::cout<<"B?\\n";std::cin>>b;std::cout<<a+b<<"\\n";}',
    "A.java": "class A { public static void main(String[] x) { var s = new java.util.Scanner(System.in); "
    'System.out.print("A: "); int a = s.nextInt(); System.out.println("B?"); '
    "System.out.println(a + s.nextInt()); } }",
    "a.py": "import sys\na = int(input('A: '))\nprint('B?')\nprint(a + int(sys.stdin.readline()))",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", TALKERS)
def test_each_prompt_is_seen_before_its_read(watch, name):
    for given in [b"10\n2\n"] if name == "a.py" else [b"10\n2\n", b"10 2\n"]:
        outcome = watch(run, name, TALKERS[name], given, paced=True)
        assert outcome.stdout.read() == b"A: B?\n12\n"
        assert outcome.reads == ((3, 0), (6, 3))


@pytest.mark.slow
def test_a_long_input_arrives_whole(watch):
    source = "import sys\nprint(sum(int(word) for line in sys.stdin for word in line.split()))"
    outcome = watch(run, "a.py", source, b"1 2 3\n" * 100_000, paced=True)
    assert outcome.stdout.read() == b"600000\n" and outcome.reads == ()


@pytest.mark.parametrize(
    ("ahead", "silent_reads", "size"),
    [
        (b"12 3\n", 0, 3),
        (b"  12  \r\n3", 0, 8),
        (b"\n\n1", 0, 1),
        (b"last", 0, 4),
        (b"", 0, None),
        (b"12 3\n4\n", 1500, 5),
        (b"12 3\n4\n", 2500, None),
    ],
)
def test_a_read_gets_a_token_and_then_more_if_the_program_stays_silent(ahead, silent_reads, size):
    assert portion(ahead, silent_reads) == size
