"""Programs that talk to a person."""

import random

import pytest
from support import grade_one, pairs, require, write

import judge

pytestmark = pytest.mark.slow

FRAMES = {
    "c": "#include <stdio.h>\nint main(void) { int a, b; %s return 0; }\n",
    "cpp": "#include <iostream>\nusing namespace std;\nint main() { int a, b; %s }\n",
    "java": (
        "import java.util.*; import java.io.*;\npublic class Main { public static void main(String[] args) "
        "throws Exception { int a, b; PrintStream o = System.out; Scanner in = new Scanner(System.in); "
        "%s } }\n"
    ),
    "py": "%s\n",
}
ADDERS = {
    "c": [
        r'printf("Enter two numbers: "); scanf("%d %d", &a, &b); printf("%d\n", a + b);',
        r'printf("Enter number 1: "); scanf("%d", &a); printf("Enter number 2: "); scanf("%d", &b);'
        r'printf("Sum = %d", a + b);',
        r'puts("Adder v1.0"); puts("First number"); scanf("%d", &a); puts("Second number"); scanf("%d", &b);'
        r'printf("\nThe sum is %d.\n", a + b);',
        r'char s[99]; printf("a="); fgets(s, 99, stdin); sscanf(s, "%d", &a);'
        r'printf("b="); fgets(s, 99, stdin);'
        r'sscanf(s, "%d", &b); printf("a+b=%d\n", a + b);',
        r'printf("x? "); scanf("%d", &a); printf("y? "); scanf("%d", &b); printf("%d\n", a + b);'
        r'printf("Press Enter to exit..."); getchar(); getchar();',
    ],
    "cpp": [
        'cout << "Enter 2 integers: "; cin >> a >> b; cout << a + b << endl;',
        'cout << "1st number:" << endl; cin >> a; cout << "2nd number:" << endl; cin >> b;'
        'cout << "Total: " << a + b;',
        r'ios::sync_with_stdio(false); cout << "Please input num1\n"; cin >> a;'
        r'cout << "Please input num2\n";'
        r'cin >> b; cout << "result is " << a + b << "\n";',
        'int s = 0; for (int i = 1; i <= 2; i++) { cout << "Number " << i << " of 2: "; cin >> a; s += a; }'
        "cout << endl << s << endl;",
        'string s; cout << "> "; getline(cin, s); a = stoi(s); cout << "> "; getline(cin, s);'
        'cout << "Answer:" << a + stoi(s);',
    ],
    "java": [
        'o.print("Enter two numbers: "); o.println(in.nextInt() + in.nextInt());',
        'o.println("Enter number 1"); a = in.nextInt(); o.println("Enter number 2"); b = in.nextInt();'
        'o.println("The sum is" + (a + b));',
        'BufferedReader r = new BufferedReader(new InputStreamReader(System.in)); o.print("a: ");'
        'a = Integer.parseInt(r.readLine()); o.print("b: ");'
        "b = Integer.parseInt(r.readLine()); o.println(a + b);",
        'o.printf("Value #%d: ", 1); double x = in.nextDouble(); o.printf("Value #%d: ", 2);'
        'o.println("Sum: " + (x + in.nextDouble()));',
        'o.println("*** Calculator 2000 ***"); o.println("Type a number (1-100)"); a = in.nextInt();'
        'o.println("Type another number (1-100)"); b = in.nextInt(); o.println(a + b); in.close();',
    ],
    "py": [
        'print(int(input("Enter a: ")) + int(input("Enter b: ")))',
        'print("Give me 2 numbers")\na = float(input())\nb = float(input())\nprint("Sum:", a + b)',
        'a = int(input("Number 1\\n"))\nb = int(input("Number 2\\n"))\nprint(f"The total is {a + b}!")',
        'import sys\nprint("n1 =", end=" ")\na = sys.stdin.readline()\nprint("n2 =", end=" ")\n'
        "print(int(a) + int(sys.stdin.readline()))",
        'a = int(input("请输入第1个数"))\nb = int(input("请输入第2个数"))\nprint("和是", a + b)',
    ],
}


@pytest.mark.parametrize(
    ("extension", "tool"), [("c", "gcc"), ("cpp", "g++"), ("java", "javac"), ("py", "python3")]
)
def test_beginners_adders_pass_and_fail_by_their_sum_alone(extension, tool):
    require(tool)
    files = [
        write(f"{k}/Main.{extension}", FRAMES[extension] % body) for k, body in enumerate(ADDERS[extension])
    ]
    # The second answer is wrong on purpose: it is what the prompts hold.
    tests = pairs(("17\n25\n", "42\n"), ("17\n25\n", "2\n"))
    result = judge.grade(tests, files, ignore_prompts=True, checker="numbers")
    assert [[test.verdict for test in each.tests] for each in result.submissions] == [["AC", "WA"]] * 5


@pytest.mark.parametrize("checker", ["lines", "numbers"])
def test_the_right_answer_in_a_prompt_does_not_pass(checker):
    assert (
        grade_one("a.py", 'input("Is it 3? "); print(4)', ignore_prompts=True, checker=checker).verdict
        == "WA"
    )


@pytest.mark.parametrize("prompt", ["", "Next number: ", "Enter one\\n"])
def test_an_answer_between_two_reads_is_judged(prompt):
    tests = pairs(("3\n1\n2\n3\n", "2\n4\n6\n"), ("3\n1\n2\n3\n", "6\n"), ("3\n1\n2\n3\n", "2\n5\n6\n"))
    source = f'for _ in range(int(input("How many? "))):\n    print(2 * int(input("{prompt}")))'
    result = grade_one("a.py", source, tests, ignore_prompts=True)
    assert [test.verdict for test in result.tests] == ["AC", "WA", "WA"]
    assert (result.tests[2].expected, result.tests[2].output) == ("2\n5\n6\n", "2\n4\n6\n")


def test_a_program_that_reads_everything_at_once_is_not_harmed():
    source = "import os\nprint(sum(map(int, os.read(0, 999).split())))"
    assert grade_one("a.py", source, ignore_prompts=True).accepted


def test_what_passes_strictly_passes_without_prompts():
    """The program prints what looks like prompts between its reads, and all of that is the answer."""
    rng = random.Random(1)
    texts = [
        "Input is odd\n",
        "Guess lower\n",
        "Enter a: ",
        "3\n",
        "Case 1: ",
        "Sure?\n",
        "\n",
        "Press any key",
    ]
    plays = [rng.choices(texts, k=5) for _ in range(25)]
    tests = pairs(*[(f"{k}\n1\n2\n3\n4\n", "".join(play)) for k, play in enumerate(plays)])
    source = f"*early, last = {plays}[int(input())]\nfor text in early:\n    input(text)\nprint(last, end='')"
    for options in ({}, {"ignore_prompts": True}):
        assert {test.verdict for test in grade_one("a.py", source, tests, **options).tests} == {"AC"}


GUESSING = """s = int(input("Secret: "))
while (g := int(input(%r))) != s:
    if g < s: print("Guess higher")
    %s: print("Guess lower")
print("Correct")"""


@pytest.mark.parametrize("prompt", ["", "Guess: ", "Your guess\n"])
def test_a_line_too_many_in_each_round_is_no_prompt(prompt):
    tests = pairs(
        ("5\n2\n3\n5\n", "Guess higher\nGuess higher\nCorrect\n"), ("5\n2\n5\n", "Guess higher\nCorrect\n")
    )
    files = [write(f"{k}.py", GUESSING % (prompt, branch)) for k, branch in enumerate(["else", "if True"])]
    result = judge.grade(tests, files, ignore_prompts=True)
    assert [[test.verdict for test in each.tests] for each in result.submissions] == [["AC"] * 2, ["WA"] * 2]


@pytest.mark.parametrize(
    ("name", "tool", "source"),
    [
        (
            "a.pas",
            "fpc",
            "var a,b:longint;begin write('A: ');readln(a);write('B: ');readln(b);writeln(a+b) end.",
        ),
        ("a.rb", "ruby", 'print "A: "\na=gets.to_i\nputs "And the other"\nputs a+gets.to_i'),
        (
            "a.cpp",
            "g++",
            FRAMES["cpp"] % 'ios::sync_with_stdio(0); cin.tie(0); cout<<"A: "; cin>>a>>b; cout<<a+b;',
        ),
    ],
)
def test_prompts_that_wait_in_a_buffer(name, tool, source):
    require(tool)
    result = grade_one(name, source, pairs(("2\n3\n", "5\n"), ("2\n3\n", "6\n")), ignore_prompts=True)
    assert [test.verdict for test in result.tests] == ["AC", "WA"]


def test_an_answer_that_was_recorded_with_its_prompt_blames_no_other_prompt():
    tests = pairs(("3\n", "Enter a number: 9\n"), ("3\n", "Square: 9\n"))
    right = grade_one("a.py", 'print(int(input("Number? ")) ** 2)', tests, ignore_prompts=True)
    assert [test.verdict for test in right.tests] == ["AC", "WA"]
    wrong = grade_one("b.py", 'print(int(input("Enter a number: ")) * 2)', tests, ignore_prompts=True)
    assert [(each.expected, each.got) for each in wrong.tests[0].failures] == [("9", "6")]


def test_the_numbers_checker_learns_from_all_the_answers():
    tests = pairs(("3\n", "Alice 3 points\n"), ("4\n", "Bob 4 points\n"))
    result = grade_one("a.py", 'print("Alice wins with", input())', tests, checker="numbers")
    assert [test.verdict for test in result.tests] == ["AC", "WA"]


def test_one_answer_does_not_let_another_name_pass():
    files = [write("a.py", 'print("Bob 3")'), write("b.py", 'print("Alice wins with 3")')]
    result = judge.grade(pairs(("1 2\n", "Alice 3\n")), files, checker="numbers")
    assert [each.verdict for each in result.submissions] == ["WA", "AC"]
    assert "labels or results: alice" in result.warnings[0]
    assert judge.format_result(result).startswith("a.py  WA  test 1: the words differ")
