"""Each language's driver, with real compilers."""

import pytest
from programs.functions.calls import graded, said

pytestmark = pytest.mark.slow

HOSTILE = '"); system("x"); /* */ \\u0022 ${x} `y` @@CALL@@ {main} %s\\ \t\n\x01é😀\u2028'
ECHO = (
    "echo_all(n: int, x: float, ok: bool, s: str, rows: list[list[int]], m: dict[str, int], o: int | None)"
    " -> tuple[int, float, bool, str, list[list[int]], dict[str, int], int | None]"
)
ECHOES = {
    "a.py": "print(echo_all(1))\nn = int(input())\n"
    "def echo_all(*values):\n    print('noise')\n    return values\nwhile True: echo_all(input())\n",
    "a.cpp": """#include <iostream>
#include <map>
#include <optional>
#include <vector>
using namespace std;
#define int long long
#define size 7
auto echoAll(int n, double x, bool ok, const string &s, vector<vector<short>> rows,
             map<string, int> &m /* " */, optional<int> o, int unused = 0) {
    cout << "noise";
    return make_tuple(n, x, ok, s, rows, m, o);
}
signed main() { for (;;); }
""",
    "Echo.java": """package my.own;
import java.util.*;
public class Echo {
    private static List<Object> echoAll(long n, double x, boolean ok, String s, int[][] rows,
                                        Map<String, Integer> m, Optional<Integer> o) {
        System.out.print("noise");
        return Arrays.asList(n, x, ok, s, rows, m, o);
    }
    public static void main(String[] words) { for (;;); }
}
""",
    "a.rs": """#![deny(warnings)]
use std::collections::HashMap;
type M<'a> = HashMap<&'a str, u8>;
fn echo_all<'a>(n: i64, x: f32, ok: bool, s: &'a str, rows: &[Vec<i32>], m: M<'a>, o: Option<usize>)
    -> (i64, f32, bool, &'a str, Vec<Vec<i32>>, M<'a>, Option<usize>) {
    print!("noise");
    (n, x, ok, s, rows.to_vec(), m, o)
}
fn main() { loop {} }
""",
    "a.go": """package echo
import "fmt"
func init() { fmt.Print("early") }
func EchoAll(n int64, x float64, ok bool, s string, rows [][]int, m map[string]int, o *int) (
    int64, float64, bool, string, [][]int, map[string]int, *int, error) {
    fmt.Print("noise")
    return n, x, ok, s, rows, m, o, nil
}
func main() { for {} }
""",
    "a.js": """const lines = require("fs").readFileSync(0, "utf8");
const values = JSON.parse(lines), words = [];
const noises = { echoAll: [] };
noises.echoAll.push("noise");
const echoAll = (...values) => { console.log(noises.echoAll[0]); return values; };
function main() { for (;;) echoAll(values); }
main();
module.exports = { echoAll };
""",
    "a.ts": """export function echoAll(n: bigint, x: number, ok: boolean, s: string, rows: number[][],
    m: Map<string, number>, o?: number | null) {
    console.log("noise");
    return [n + 0n, x, ok, s, rows, new Map(m.entries()), o];
}
""",
}


@pytest.mark.parametrize("file", ECHOES)
def test_values_come_back_as_they_went_and_stray_code_does_no_harm(file):
    full = [-(2**53), 0.1, True, HOSTILE, [[1, -2], []], {HOSTILE: 1, "": 2}, 5]
    empty = [0, -2.0, False, "", [], {}, None]
    wide = [2**64 + 1, *empty[1:]]
    result = graded(file, ECHOES[file], ECHO, [*full, full], [*empty, empty], [*wide, wide])
    assert [test.verdict for test in result.tests[:2]] == ["AC", "AC"], said(result)
    assert "noise" in result.tests[0].stderr
    if file in ("a.py", "a.ts"):
        assert result.verdict == "AC", said(result)
    else:
        assert "n is 18446744073709551617, which" in result.tests[2].message, said(result)


GRAFT = "graft(root: TreeNode, head: Optional[ListNode]) -> TreeNode"
GRAFTS = {
    "a.py": """class Solution:
    def graft(self, root: Optional[TreeNode], head: Optional[ListNode]) -> List[int]:
        return TreeNode(head.val, None, self.graft(root, head.next)) if head else root
""",
    "a.c": """/* struct TreeNode { int val; }; */
struct TreeNode* graft(struct TreeNode* root, struct ListNode* head) {
    if (!head) return root;
    struct TreeNode *top = calloc(1, sizeof *top);
    top->val = head->val, top->right = graft(root, head->next);
    return top;
}
""",
    "a.cpp": """class Solution {
public:
    TreeNode* graft(TreeNode* root, ListNode* head) {
        vector<int> unused;
        return head ? new TreeNode(head->val, nullptr, graft(root, head->next)) : root;
    }
};
""",
    "a.java": """class Solution {
    public TreeNode graft(TreeNode root, ListNode head) {
        List<Integer> unused = new ArrayList<>();
        return head == null ? root : new TreeNode(head.val, null, graft(root, head.next));
    }
}
""",
    "a.rs": """use std::{cell::RefCell, rc::Rc};
impl Solution {
    pub fn graft(root: Option<Rc<RefCell<TreeNode>>>, head: Option<Box<ListNode>>)
        -> Option<Rc<RefCell<TreeNode>>> {
        let head = match head { Some(head) => head, None => return root };
        let right = Self::graft(root, head.next);
        Some(Rc::new(RefCell::new(TreeNode { right, ..TreeNode::new(head.val) })))
    }
}
""",
    "a.go": """func graft(root *TreeNode, head *ListNode) *TreeNode {
    sort.Ints(nil)
    if head == nil { return root }
    return &TreeNode{head.Val, nil, graft(root, head.Next)}
}
""",
    "a.js": "var graft = function(root, head) {\n"
    "    return head ? new TreeNode(head.val, null, graft(root, head.next)) : root;\n};\n",
}


@pytest.mark.parametrize("file", GRAFTS)
def test_a_solution_from_leetcode_runs_as_it_is(file):
    tree = [1, 2, 3, None, 4, None, None, 5]
    calls = [tree, [], tree], [[], [], []], [[1, 2], [8, 9], [8, None, 9, None, 1, 2]]
    result = graded(file, GRAFTS[file], GRAFT, *calls)
    assert result.verdict == "AC", said(result)


SWAPS = {
    "a.py": "def swap(xs, k):\n    xs[0], xs[k] = xs[k], xs[0]\n",
    "a.c": "void swap(int n, long xs[], int k) { long t = xs[0]; xs[0] = xs[k]; xs[k] = t; }",
    "a.cpp": "#include <vector>\ntemplate <class T>"
    " void swap(std::vector<T> &xs, int k) { std::swap(xs[0], xs[k]); }",
    "a.rs": "pub fn swap<T>(xs: &mut [T], k: usize) { xs.swap(0, k) }",
    "a.go": "package main\nfunc swap[T any](xs []T, k int) { xs[0], xs[k] = xs[k], xs[0] }",
    "a.js": "export function swap(xs, k) { [xs[0], xs[k]] = [xs[k], xs[0]]; }",
}


@pytest.mark.parametrize("file", SWAPS)
def test_an_argument_that_is_changed_in_place_is_judged(file):
    result = graded(file, SWAPS[file], "swap(xs: list[int], k: int) -> None", [[1, 2, 3], 2, [3, 2, 1]])
    assert result.verdict == "AC", said(result)


def test_c_takes_arrays_with_their_lengths_and_returns_them_so():
    source = """#include <stdlib.h>
int **pick(int **grid, int gridSize, int *gridColSize, const char **words, int wordsSize,
           int *returnSize, int **returnColumnSizes) {
    *returnSize = gridSize, *returnColumnSizes = gridColSize;
    grid[0][0] = words[wordsSize - 1][0];
    return grid;
}
"""
    signature = "pick(grid: list[list[int]], words: list[str]) -> list[list[int]]"
    result = graded("a.c", source, signature, [[[1, 2], [3]], ["x", "a"], [[97, 2], [3]]])
    assert result.verdict == "AC", said(result)


def test_an_int_serves_c_as_a_boolean():
    result = graded("a.c", "int odd(int n) { return n & 3; }", "odd(n: int) -> bool", [3, True], [4, False])
    assert result.verdict == "AC", said(result)


@pytest.mark.parametrize(
    ("file", "source", "message"),
    [
        ("a.py", "def sqr(n): return n", "a.py has no function square(n: int) -> int; it has sqr"),
        (
            "a.py",
            "pass\ndef square(): return 1",
            "a.py:2: `square` has 0 parameters, but must be callable as",
        ),
        ("a.py", "def square(n) return 1", "SyntaxError"),
        ("a.c", "void square(int n) {}", "a.c:1: `square` returns nothing, but must be callable as"),
        ("a.c", "int square(int n) { return m; }", "a.c:1:28: error: "),
        ("a.c", "int square(int n) { return n;", "a.c:1:"),
        ("a.c", "int other(int);\nint square(int n) { return other(n); }", "`other` is not defined"),
        ("a.cpp", "struct P {};\nP square(int n) { return {}; }", "a.cpp:2: `square` cannot be called as"),
        ("a.rs", "struct P;\nfn square(n: P) -> i32 { 1 }", "a.rs:2: `square` cannot be called as"),
        (
            "a.java",
            "class A { int of(int n) { return n; } }",
            "has no function square(n: int) -> int; it has of",
        ),
        ("a.js", "function square() {}", "a.js:1: `square` has 0 parameters"),
    ],
)
def test_a_missing_or_misdeclared_function_is_told_in_the_users_terms(file, source, message):
    result = graded(file, source, "square(n: int) -> int", [3, 9])
    assert result.verdict == "CE" and message in result.message, said(result)
    assert "judge_" not in said(result)


@pytest.mark.parametrize(
    ("file", "source", "message"),
    [
        ("a.py", "def square(n):\n    return n // 0", 'a.py", line 2'),
        ("a.js", "function square(n) {\n  return n.a.b; }", "a.js:2"),
    ],
)
def test_a_crash_shows_only_the_users_own_frames(file, source, message):
    result = graded(file, source, "square(n: int) -> int", [3, 9])
    assert result.verdict == "RE" and message in said(result) and "judge_" not in said(result), said(result)


def test_what_a_function_prints_is_never_its_result():
    source = "import os\ndef square(n):\n    print(n * n)\n    os.write(1, b'9')\n"
    result = graded("a.py", source, "square(n: int) -> int", [3, 9])
    assert (result.verdict, result.tests[0].output, result.tests[0].stderr) == ("WA", "null\n", "9\n9")
