# Made-up statements, with inputs that their schemas must take and refuse. In an input, " / " ends a line.
chain with strict signs:
  input: The only line contains three integers k, n and m ($1 <= k < n <= m <= 2 * 10^5$).
  samples: [2 3 4]
  legal: [1 2 2, 199999 200000 200000]
  illegal: [2 2 4, 1 5 4, 1 2 200001, 0 2 3]
names in another order than their bounds:
  input: The first line has two integers n and x. The second line has n integers a_1,a_2,...,a_n.
  constraints: "1 ≤ x,a_i ≤ 10^9\n1 ≤ n ≤ 2·10^5"
  samples: [3 4 / 1 2 3]
  legal: [1 1000000000 / 1000000000]
  illegal: [1 0 / 1, 2 1 / 1]
cases with a sum:
  input: |
    Each test contains multiple test cases. The first line contains the number of test cases $t$ ($1 <= t <= 10^4$). The description of the test cases follows.
    The first line of each test case contains a single integer $n$ ($1 <= n <= 3$) — the length of the array.
    The second line of each test case contains $n$ integers $a_1, a_2, ..., a_n$ ($-10^9 <= a_i <= 10^9$).
    It is guaranteed that the sum of $n$ over all test cases does not exceed $4$.
  samples: [2 / 2 / 1 2 / 2 / 3 4]
  legal: [1 / 3 / -1000000000 0 5]
  illegal: [2 / 3 / 1 1 1 / 2 / 1 1]
flattened subscripts:
  input: The first line contains n (1 ≤ n ≤ 100). The second line contains n distinct integers a1, a2, ..., an (1 ≤ ai ≤ 100 000) in increasing order.
  samples: [3 / 1 5 7]
  legal: [1 / 100000]
  illegal: [2 / 5 5, 2 / 6 5]
binary string of a given length:
  input: |
    The first line contains one integer t (1 ≤ t ≤ 100) — the number of test cases.
    The first line of each test case contains two integers n and k (1 ≤ k ≤ n ≤ 50).
    The second line of each test case contains a binary string s of length n.
  samples: [2 / 3 1 / 101 / 3 3 / 110]
  legal: [1 / 1 1 / 0, 1 / 4 2 / 0011]
  illegal: [1 / 2 1 / 12, 1 / 2 1 / 101]
string measured by bars:
  input: The only line contains the string s (2 ≤ |s| ≤ 6), consisting of lowercase Latin letters.
  samples: [abba]
  legal: [zz, qwerty]
  illegal: [z, qwertyu, aB]
two strings described together:
  input: The first line contains the word s, the second line contains the word t. The words consist of lowercase Latin letters. The words are non-empty, and their lengths do not exceed 5 characters.
  samples: [code / edoc]
  legal: [z / qwert]
  illegal: [qwerty / a, A / a]
strings on n lines:
  input: The first line contains an integer n (1 ≤ n ≤ 100). Each of the following n lines contains one word. All the words consist of lowercase Latin letters and possess the lengths of from 1 to 7 characters.
  samples: [2 / word / local]
  legal: [1 / z, 1 / zzzzzzz]
  illegal: [1 / zzzzzzzz]
string of listed letters:
  input: |
    The first line contains integer n (1 ≤ n ≤ 50) — the number of stones.
    The next line contains string s, which represents the colors. The i-th character of s equals "R", if the i-th stone is red, "G", if it's green and "B", if it's blue.
  samples: [3 / RRG, 5 / RRRRR]
  legal: [1 / B]
  illegal: [2 / R, 1 / A]
set of words:
  input: "```\n$N$\n$S_1$\n$...$\n$S_N$\n```"
  constraints: "$1 <= N <= 10^5$\n$S_i$ is `AC`, `WA`, `TLE`, or `RE`."
  samples: [3 / AC / WA / AC]
  legal: [2 / TLE / RE]
  illegal: [1 / AA]
grid:
  input: |
    The first line contains two integers n and m (1 ≤ n, m ≤ 500).
    Each of the next n lines contains m characters. Each character is '.' (floor), '#' (wall) or 'S' (the start). There is exactly one 'S' in the grid.
  samples: ["2 2 / .S / ..", "2 3 / S.# / ..."]
  legal: ["1 2 / #S"]
  illegal: ["1 2 / ..", "1 2 / SS", "1 2 / S..", "1 2 / Sx"]
square sample of a matrix:
  input: The first line contains n and m (1 ≤ n ≤ 9, 1 ≤ m ≤ 9). The next n lines contain m integers each, the j-th integer in the i-th line is a_{i,j} (0 ≤ a_{i,j} ≤ 10^9).
  samples: [2 2 / 1 2 / 3 4]
  legal: [1 3 / 0 0 1000000000]
  illegal: [1 2 / 1 / 2]
grid in a format block:
  input: "```\n$H$ $W$\n$S_{11}...S_{1W}$\n:\n$S_{H1}...S_{HW}$\n```"
  constraints: "$1 <= H,W <= 20$\n$S_{ij}$ is `.` or `#`."
  samples: ["2 2 / .. / .#"]
  legal: ["1 3 / ###"]
  illegal: ["1 3 / ##"]
tagged queries in quotes:
  input: |
    The first line has two integers n and q. The second line has n integers x_1,x_2,...,x_n.
    Finally, there are q lines: each is either "1 k u" or "2 a b".
  constraints: "1 ≤ n,q ≤ 2·10^5\n1 ≤ x_i, u ≤ 10^9\n1 ≤ k ≤ n\n1 ≤ a ≤ b ≤ n"
  samples: [3 2 / 3 2 4 / 2 1 3 / 1 2 3]
  legal: [1 1 / 5 / 1 1 1000000000]
  illegal: [2 1 / 5 5 / 2 2 1, 1 1 / 5 / 1 2 1, 1 1 / 5 / 3 1 1]
tagged queries with bounds of their own:
  input: |
    The first line contains two integers $n$ and $q$ ($1 <= n, q <= 10^5$).
    Each of the next $q$ lines describes a query in one of the following formats:
    "$1$ $l$ $r$ $x$" ($1 <= l <= r <= n$, $1 <= x <= 10^9$) — add $x$ on the segment;
    "$2$ $x$" ($1 <= x <= n$) — print the element;
    "$3$" — undo.
  samples: [4 3 / 1 1 2 3 / 2 2 / 3]
  legal: [2 2 / 1 1 2 1000 / 3]
  illegal: [2 1 / 2 3, 2 1 / 1 2 1 1]
queries told by conditions:
  input: |
    The first line contains n and m (1 ≤ n, m ≤ 10^5).
    Each of the next m lines begins with an integer t_i (1 ≤ t_i ≤ 2). If t_i = 1, it is followed by two integers v_i and x_i (1 ≤ v_i ≤ n, 1 ≤ x_i ≤ 10^9). If t_i = 2, it is followed by one integer y_i (1 ≤ y_i ≤ 10^4).
  samples: [3 2 / 1 2 9 / 2 7]
  legal: [1 2 / 2 10000 / 1 1 1000000000]
  illegal: [1 1 / 1 2 1, 1 1 / 2 10001]
n edges are no cases:
  input: The first line contains an integer n (3 ≤ n ≤ 1000), the number of vertices and of edges. Each of the next n lines contains two integers u and v (1 ≤ u, v ≤ n). The graph is connected and has no loops or multiple edges.
  samples: [3 / 1 2 / 2 3 / 3 1]
  legal: [4 / 1 2 / 2 3 / 3 1 / 4 1]
  illegal: [3 / 1 2 / 2 1 / 2 3, 3 / 1 1 / 1 2 / 2 3, 6 / 1 2 / 2 3 / 3 1 / 4 5 / 5 6 / 6 4]
loops denied and repeats allowed:
  input: The first line has n and m (2 ≤ n ≤ 9, 1 ≤ m ≤ 9). Then m lines follow, each with an edge u v w (0 ≤ u, v < n, 1 ≤ w ≤ 10^9). The graph may contain multiple edges, but there are no self-loops.
  samples: [3 2 / 0 1 5 / 1 2 6]
  legal: [2 2 / 0 1 1 / 0 1 1000000000]
  illegal: [2 1 / 1 1 1, 2 1 / 1 2 1]
tree whose vertices have no stated bounds:
  legend: You are given a tree with n nodes.
  input: The first input line contains an integer n. Then there are n-1 lines describing the edges. Each line contains two integers a and b.
  constraints: 1 ≤ n ≤ 2 ⋅ 10^5
  samples: [3 / 1 2 / 1 3]
  legal: ["1", 5 / 5 4 / 4 3 / 3 2 / 2 1]
  illegal: [3 / 1 2 / 2 1]
parents:
  input: The first line contains n (2 ≤ n ≤ 1000). The second line contains n - 1 integers p_2, p_3, ..., p_n (1 ≤ p_i < i).
  samples: [4 / 1 1 2]
  legal: [4 / 1 2 3]
  illegal: [3 / 2 1]
no fixed point:
  input: The first line contains n (2 ≤ n ≤ 5000). The second line contains n integers f_1, f_2, ..., f_n (1 ≤ f_i ≤ n, f_i ≠ i).
  samples: [3 / 2 3 1]
  legal: [3 / 3 1 1]
  illegal: [2 / 1 1]
two arrays in pairs:
  input: |
    The first line contains n (1 ≤ n ≤ 100).
    The second line contains n integers a_1, ..., a_n (0 ≤ a_i ≤ 10^9).
    The third line contains n integers b_1, ..., b_n (a_i ≤ b_i ≤ 10^9).
  samples: [2 / 3 5 / 3 6]
  legal: [2 / 0 9 / 1 9]
  illegal: [2 / 0 9 / 9 8]
permutation:
  input: The first line contains n (1 ≤ n ≤ 100). The second line contains a permutation p of length n.
  samples: [3 / 2 3 1]
  legal: [4 / 4 3 2 1]
  illegal: [2 / 1 1, 2 / 1 3]
product of sizes:
  input: The only line contains n and m (1 ≤ n, m ≤ 10^5, n ⋅ m ≤ 10^6), where n is even.
  samples: [2 3]
  legal: [100000 10]
  illegal: [100000 11, 3 3]
either of two inequalities:
  input: The first line has an integer t. Then t lines, each with four integers x1 y1 x2 y2.
  constraints: "1 ≤ t ≤ 10^5\n-10^9 ≤ x1,y1,x2,y2 ≤ 10^9\nx1 ≠ x2 or y1 ≠ y2"
  samples: [2 / 1 1 5 3 / 1 1 1 2]
  legal: [1 / 0 0 -1000000000 0]
  illegal: [1 / 4 4 4 4]
lines that begin with their length:
  input: The first line contains n and m (1 ≤ n, m ≤ 100). Each of the next n lines contains an integer k_i (0 ≤ k_i ≤ m) followed by k_i distinct integers y_{ij} (1 ≤ y_{ij} ≤ m).
  samples: [2 4 / 2 1 4 / 3 1 3 2]
  legal: [2 1 / 0 / 1 1]
  illegal: [1 2 / 2 1 1, 1 2 / 1 3]
groups of lines within cases:
  input: |
    The first line contains the number of test cases t (1 ≤ t ≤ 10).
    The first line of each test case contains n (1 ≤ n ≤ 20), the number of arrays. Then the descriptions of the n arrays follow.
    The first line of each description contains m (2 ≤ m ≤ 50). The next line contains m integers a_1, ..., a_m (1 ≤ a_i ≤ 10^9).
  samples: [2 / 2 / 2 / 1 2 / 3 / 4 3 5 / 1 / 3 / 100 1 6]
  legal: [1 / 3 / 2 / 1 1 / 2 / 1 1 / 2 / 1 1]
  illegal: [1 / 1 / 1 / 1]
bounds in words:
  input: The first line contains an integer n, which is between 2 and 50, inclusive. The second line contains n positive integers, none of which exceeds 1000.
  samples: [3 / 5 6 7]
  legal: [2 / 1 1000]
  illegal: [1 / 1, 2 / 0 1, 2 / 1 1001]
absolute values in words:
  input: The first line contains n (1 ≤ n ≤ 9). The next n lines contain two integers each, the coordinates of a point. All coordinates do not exceed 100 in absolute value. No two points coincide.
  samples: [2 / 1 2 / 3 4]
  legal: [2 / -100 100 / -100 0]
  illegal: [1 / 101 0, 2 / 1 1 / 1 1]
decimals:
  input: The input consists of one line with an integer n (1 ≤ n ≤ 5) and a real number p (0 < p ≤ 1), with at most 3 digits after the decimal point.
  samples: [2 0.5]
  legal: [5 0.001, 1 1]
  illegal: [1 0, 1 0.0001, 1.5 1]
list of what the input consists of:
  input: |
    The input consists of:
    One line with two integers $n$ and $k$ ($1 <= k <= n <= 1000$), the number of people and of teams.
    One line with $n$ integers $s$ ($0 <= s <= 10^6$), the scores.
    $k$ lines, each with a string $w$ ($1 <= |w| <= 10$) and an integer $c$ ($1 <= c <= n$). The string consists of uppercase letters.
  samples: [3 2 / 5 6 7 / AB 1 / C 3]
  legal: [1 1 / 1000000 / ZZZZZZZZZZ 1]
  illegal: [1 1 / 1 / A 2, 1 1 / 1 / a 1]
cases up to a line of zeros:
  input: The input consists of several test cases. Each case starts with a line containing n (1 <= n <= 100). The next line contains n integers, each in the range [0, 1000]. The input is terminated by a line with 0.
  samples: [2 / 1 2 / 1 / 5 / 0]
  legal: [3 / 0 0 1000 / 0]
  illegal: [1 / 1, 1 / 1001 / 0]
cases up to the end of the file:
  input: There are multiple test cases. Each line contains two integers A and B (0 < A, B < 1000). Process to the end of file.
  samples: [1 2 / 3 4]
  legal: [999 1, 1 1 / 2 2 / 3 3]
  illegal: [1000 1]
number of cases in words:
  input: On the first line one positive number, the number of test cases, at most 100. After that per test case one line with an integer n (1 ≤ n ≤ 1000).
  samples: [2 / 5 / 7]
  legal: [3 / 1 / 1000 / 4]
  illegal: [1 / 1001]
bounds in the story:
  legend: Farmer Jo has N (1 <= N <= 50,000) cows. Cow i weighs W_i (1 <= W_i <= 1,000,000).
  input: "* Line 1: A single integer: N\n* Lines 2..N+1: Line i+1 contains one integer: W_i"
  samples: [2 / 3 / 4]
  legal: [1 / 1000000]
  illegal: [1 / 0]
loosest subtask:
  input: The only line contains n and k.
  constraints: "Subtask 1 (20 points): 1 ≤ n ≤ 10, k = 1\nSubtask 2 (80 points): 1 ≤ n ≤ 5000, 1 ≤ k ≤ 7"
  samples: [3 1]
  legal: [5000 7]
  illegal: [5001 1, 1 8]
table of subtasks:
  input: 一行两个正整数 $n,m$。
  constraints: "测试点 | $n <=$ | $m$\n$1$ | $10$ | $<= 500$\n$2$ | $10^5$ | $<= 20$"
  samples: [3 2]
  legal: [100000 500, 1 1]
  illegal: [100001 1, 1 501]
chinese with shares of the data:
  input: |
    第一行包含两个整数 $n, m$，分别表示数列的长度和询问的个数。
    第二行包含 $n$ 个不超过 $10^9$ 的正整数。
    第 $3$ 到第 $m+2$ 行，每行两个整数 $l, r$，表示询问区间 $[l, r]$。
  notes: "对于 $30%$ 的数据，$n, m <= 10$；\n对于 $100%$ 的数据，$1 <= n, m <= 10^5$。"
  samples: [3 2 / 4 5 6 / 1 2 / 2 3]
  legal: [4 1 / 1 1 1 1000000000 / 4 4]
  illegal: [2 1 / 1 1 / 2 1, 2 1 / 1 1 / 1 3, 1 1 / 0 / 1 1]
chinese cases of words:
  input: |
    第一行一个正整数 $T$，表示数据组数。
    每组数据一行，为一个仅由小写字母组成的字符串 $S$。
  notes: 保证 $T <= 10$，$S$ 的长度不超过 $5$。
  samples: [2 / abc / de]
  legal: [1 / zzzzz]
  illegal: [1 / zzzzzz, 1 / A]
chinese graph:
  input: |
    第一行两个正整数 $n,m$。
    接下来 $m$ 行，每行三个整数 $u,v,w$，表示 $u$ 和 $v$ 之间有一条长度为 $w$ 的边。
  notes: $n <= 100$，$m <= 1000$，$0 <= w <= 10^9$，保证图连通，没有重边和自环。
  samples: [3 2 / 1 2 5 / 2 3 7]
  legal: [4 3 / 4 3 0 / 3 2 1000000000 / 1 2 1]
  illegal: [3 1 / 1 2 1, 2 2 / 1 2 1 / 2 1 1, 2 1 / 1 3 1]
number too long for an integer:
  input: The only line contains an integer n ($1 <= n < 10^{100000}$) without leading zeros.
  samples: ["120"]
  legal: ["7", "9999999999999999999999999999999999999999"]
  illegal: ["012", "0"]
sum of an array:
  input: The first line contains n (1 ≤ n ≤ 5). The second line contains n integers a_1, ..., a_n (1 ≤ a_i ≤ 100). The sum of all a_i does not exceed 100.
  samples: [2 / 3 4]
  legal: [2 / 99 1]
  illegal: [2 / 99 2]
sorted by a chain:
  input: "```\n$N$ $L$\n$x_1$ $x_2$ $...$ $x_N$\n```"
  constraints: "$1 <= N <= 100$\n$0 < x_1 < x_2 < ... < x_N < L <= 10^9$"
  samples: [2 9 / 3 4]
  legal: [1 2 / 1]
  illegal: [2 9 / 4 4, 2 9 / 5 4, 1 9 / 9]
pairs along one line:
  input: The first line contains n (1 ≤ n ≤ 100). The second line contains 2n integers x_1, y_1, x_2, y_2, ..., x_n, y_n (0 ≤ x_i ≤ 9, 100 ≤ y_i ≤ 200).
  samples: [2 / 1 100 2 150]
  legal: [1 / 9 200]
  illegal: [1 / 100 100, 1 / 1 1]
a summary of the lines is no line:
  input: |
    The first line contains one integer t (1 ≤ t ≤ 1000) — the number of test cases.
    Each test case consists of two lines. The first one contains an integer n (1 ≤ n ≤ 100). The second one contains a string of n characters, each either 0 or 1.
  samples: [2 / 3 / 010 / 2 / 11]
  legal: [1 / 5 / 00000]
  illegal: [1 / 1 / 11]
positions in a string:
  input: The first line contains the string s (1 ≤ |s| ≤ 10^5) of lowercase letters. The second line contains q (1 ≤ q ≤ 10^5). Each of the next q lines contains two integers l_i, r_i (1 ≤ l_i < r_i ≤ |s|).
  samples: [abcd / 2 / 1 2 / 2 4]
  legal: [zzzzzz / 1 / 5 6]
  illegal: [zz / 1 / 1 3]
a graph of which nothing is promised:
  input: The first line has n and m (2 ≤ n ≤ 9, 1 ≤ m ≤ 9). Each of the next m lines has an edge u v (1 ≤ u, v ≤ n).
  samples: [3 2 / 1 2 / 2 3]
  legal: [4 1 / 4 1]
  illegal: [2 1 / 1 1, 2 2 / 1 2 / 2 1]
a word that may be empty:
  input: The only line contains an integer h (1 ≤ h ≤ 30) and a string of the letters `L` and `R`. The string may be empty, and has at most h letters.
  samples: [3 LR, "2"]
  legal: [30 RRRRR, "1"]
  illegal: [1 LL]
one of two is even:
  input: The only line contains n and m (2 ≤ n, m ≤ 100, m or n even).
  samples: [4 6]
  legal: [3 2, 2 3]
  illegal: [3 3]
a triangle:
  input: The first line contains n (1 ≤ n ≤ 100). The i-th of the next n lines contains i integers a_{i,j} (0 ≤ a_{i,j} ≤ 99).
  samples: [3 / 7 / 3 9 / 8 1 0]
  legal: [2 / 99 / 0 0]
  illegal: [2 / 1 1 / 1 1]
lines in the same format as above:
  input: The first line contains n (1 ≤ n ≤ 9). The next n lines contain two integers w and h (1 ≤ w ≤ 5, 1 ≤ h ≤ 500). The next n lines describe the second box in the same format.
  samples: [1 / 2 3 / 4 5]
  legal: [1 / 1 1 / 5 500]
  illegal: [1 / 1 1 / 6 1]
words along a line:
  input: The first line contains n (1 ≤ n ≤ 100). The second line contains n words, each either "on" or "off".
  samples: [2 / on on]
  legal: [3 / off on off]
  illegal: [1 / of]
a set of two numbers:
  input: The only line contains an integer x (x ∈ {0, 5}).
  samples: ["5"]
  legal: ["0"]
  illegal: ["3"]
a table given by its size:
  input: The first line contains n (1 ≤ n ≤ 200). Then follows an n × n matrix of integers between 0 and 9.
  samples: [2 / 0 1 / 1 0]
  legal: [1 / 9]
  illegal: [1 / 9 / 9]
a bound on all values is none on positions:
  input: The first line contains n and q (1 ≤ n, q ≤ 100). The second line contains n integers. Each of the next q lines contains a range l, r.
  constraints: All values are between 0 and 10^8.
  samples: [3 2 / 70 80 90 / 1 2 / 2 3]
  legal: [1 1 / 100000000 / 1 1]
  illegal: [1 1 / 5 / 1 2]
a list of lines, with guarantees in plain words:
  input: |-
    The input consists of:
    One line with two integers $n$ and $m$ ($2 <= n <= 10^5$, $1 <= m <= 2 * 10^5$), the number of islands and ferries.
    $m$ lines, each with three integers $a$, $b$, and $t$ ($1 <= a, b <= n$, $a != b$, $1 <= t <= 10^9$), describing a ferry between islands $a$ and $b$ that takes $t$ minutes.
    One line with an integer $q$ ($1 <= q <= 1000$), the number of trips.
    $q$ lines, each with an integer $x$ ($1 <= x <= n$), the goal of a trip.
    There is at most one ferry between any pair of islands, and it is possible to travel between any two islands.
  samples: [3 2 / 1 2 5 / 2 3 7 / 2 / 3 / 1]
  legal: [2 1 / 1 2 1000000000 / 1 / 2]
  illegal: [3 2 / 1 2 1 / 2 1 1 / 1 / 1, 3 1 / 1 2 1 / 1 / 1]
a guarantee on the value that a noun means:
  input: |-
    The input consists of:
    One line with an integer $n$ ($1 <= n <= 1000$), the number of guests.
    $n$ lines, the $i$th of which contains a string $s$ ($1 <= |s| <= 20$) and an integer $h$ ($100 <= h <= 250$), the name and height of the $i$th guest.
    The names consist only of English lowercase letters (`a-z`) and are all distinct.
  samples: [3 / ann 160 / bo 181 / cy 170]
  legal: [2 / a 100 / b 100]
  illegal: [2 / a 100 / a 101]
words between counts, and a limit on uncounted cases:
  input: The input contains several test cases. Each test case starts with a line containing an integer $n$ ($1 <= n <= 200$), the number of names. Then follow $n$ lines, each containing a name of between $2$ and $20$ letters. The input is terminated by a line with $n = 0$, which should not be processed. There are at most $3$ test cases.
  samples: [3 / Hilbert / Godel / Poincare / 2 / Euler / Gauss / 0]
  legal: [1 / Zz / 0]
  illegal: [1 / Z / 0, 1 / Zz / 1 / Zz / 1 / Zz / 1 / Zz / 0]
a time of day beside a number:
  input: The first line contains an integer $n$ ($1 <= n <= 10^5$). The following $n$ lines each contain a time in the format `HH:MM`, followed by an integer $d$ ($1 <= d <= 600$), the duration of the meeting.
  samples: ['2 / 09:30 45 / 13:05 10']
  legal: ['1 / 23:59 600']
  illegal: ['1 / 24:00 1', '1 / 10:60 1']
one bound for two forms of a line:
  input: |-
    The first line of input contains two integers $N$ and $Q$ ($1 <= N, Q <= 10^6$). Then $Q$ lines follow, each describing an operation, of one of two kinds:
    “`= a b`” indicates that the sets containing $a$ and $b$ are joined
    “`? a b`” is a query asking whether $a$ and $b$ belong to the same set
    In both cases $0 <= a, b < N$.
  samples: ['10 4 / ? 1 3 / = 1 8 / = 3 8 / ? 1 3']
  legal: [2 1 / = 1 0]
  illegal: [2 1 / = 2 0]
lists that are distinct within a line:
  input: The first line contains the number of students $n$, where $1 <= n <= 500$. The next $n$ lines describe the students. Each line starts with an integer $k$ ($0 <= k <= n-1$), the number of friends of that student, followed by $k$ distinct integers between $1$ and $n$, the friends.
  samples: [3 / 2 2 3 / 1 1 / 0]
  legal: [2 / 1 2 / 1 2]
  illegal: [3 / 2 2 2 / 0 / 0]
nameless pairs are no matrix:
  input: The first line contains an integer $n$, the number of points ($3 <= n <= 2000$). Each of the following $n$ lines contains the coordinates of a point. All coordinates are integers with absolute value at most $10^9$. No two points coincide.
  samples: [3 / 0 0 / 4 -1 / 2 7]
  legal: [4 / 0 0 / 0 1 / 1 0 / -1000000000 1]
  illegal: [3 / 0 0 / 0 0 / 1 1]
a list that is spelt out as a chain:
  input: The first line contains two integers $n$ and $k$ ($1 <= k <= n <= 3 * 10^5$). The next line contains a string of $n$ characters, each either `B` or `W`, the colours of the stones. The last line contains $k$ integers $1 <= x_1 < x_2 < ... < x_k <= n$.
  samples: [5 2 / BWWBB / 2 4]
  legal: [6 1 / BBBBBB / 6]
  illegal: [2 2 / BW / 2 1]
a group of lines for each thing:
  input: The first line of input contains an integer $N$ ($1 <= N <= 50$), the number of recipes. Each recipe is described by two lines. The first contains the name of the recipe (at most $20$ lowercase letters) and an integer $M$ ($1 <= M <= 10$). The second contains $M$ integers, each between $1$ and $100$.
  samples: [2 / soup 3 / 1 2 3 / cake 1 / 50]
  legal: [1 / z 2 / 100 1]
  illegal: [1 / z 1 / 101]
a million in words:
  input: The input starts with a line containing two integers $n$ and $m$ ($1 <= n, m <= 1000$). Then follow $n$ lines, each containing a probability $p$ ($0 <= p <= 1$) with at most $6$ digits after the decimal point. Finally, there is a line with $m$ non-negative integers, none of which exceeds one million.
  samples: [2 3 / 0.5 / 0.125 / 4 0 77]
  legal: [1 1 / 1 / 1000000]
  illegal: [1 1 / 1 / 1000001]
a nameless word and number:
  input: The first line contains the integer $N$ ($1 <= N <= 100$), the number of commands. Each of the next $N$ lines contains a command, which is either “`forward`”, “`back`”, “`left`” or “`right`”, followed by a positive integer no greater than $1000$.
  samples: [3 / forward 10 / left 90 / forward 5]
  legal: [1 / back 1000]
  illegal: [1 / up 1, 1 / back 1001]
a grid with a border:
  input: |-
    The first line of input contains the integers $W$ and $H$, $1 <= W, H <= 50$. The map follows, in $H$ lines of $W$ characters. The characters are:
    `P` – the player's starting position
    `G` – a piece of gold
    `T` – a trap
    `#` – a wall
    `.` – normal floor
    There will be exactly one `P` in the map, and the border of the map will always contain walls.
  samples: ['5 4 / ##### / #P.G# / #.T.# / #####']
  legal: ['5 3 / ##### / #TPG# / #####']
  illegal: ['5 3 / ##.## / #TPG# / #####']
a count for each of several lines:
  input: The first line contains three integers $n$, $m$, $k$ ($1 <= n,m,k <= 10^4$). The following three lines contain $n$, $m$ and $k$ integers respectively, the weights of the red, green and blue balls. All weights are between $1$ and $10^6$.
  samples: [2 3 1 / 5 6 / 1 2 3 / 9]
  legal: [1 1 2 / 1 / 1000000 / 3 4]
  illegal: [1 1 2 / 1 / 1 / 3]
bounds that are denied:
  input: The first line contains integers $n$ ($1 <= n <= 100$) and $s$ ($1 <= s <= 1000$). The second line contains $n$ integers $t_1, ..., t_n$. No $t_i$ is larger than $2000$ or smaller than $100$.
  samples: [2 5 / 200 250]
  legal: [2 1 / 100 2000]
  illegal: [1 1 / 99, 1 1 / 2001]
two trees:
  input: The first line contains a single integer $n$ ($1 <= n <= 10^5$). Then follows a description of two trees. Each tree is described by $n-1$ lines with two integers $u$ and $v$ ($1 <= u, v <= n$), meaning that there is an edge between $u$ and $v$.
  samples: [3 / 1 2 / 2 3 / 1 3 / 3 2]
  legal: [2 / 1 2 / 2 1]
  illegal: [3 / 1 2 / 2 3 / 1 2 / 2 1]
rows of digits:
  input: The first line contains $n$ ($1 <= n <= 50$). The second and third lines each contain a string of $n$ digits, the current and the wanted combination.
  samples: [4 / 1234 / 9081]
  legal: [2 / 00 / 09]
  illegal: [2 / 123 / 12]
a bound on what a value counts:
  input: The first line contains the width $w$ and the number of posts $n$ of the fence. The width is a real number between $1$ and $1000$ with at most three decimals, and there are at least $2$ and at most $500$ posts. The next line contains the positions of the posts, $n$ real numbers in increasing order between $0$ and $w$.
  samples: [10.5 3 / 0.5 2.25 9]
  legal: [1000 2 / 0 0.125]
  illegal: [1 1 / 0]
an even sum of two values:
  input: The single line contains two integers n and m (1 ≤ n, m ≤ 10^9; n ≠ m), separated by a space. It is guaranteed that n + m is even.
  samples: [3 5]
  legal: [2 4]
  illegal: [2 3]
names in a quoted form:
  input: The first line contains an integer n (1 ≤ n ≤ 1000). Then n lines follow, containing the information about the rounds in "name score" format in chronological order, where name is a string of lower-case Latin letters with the length from 1 to 32, and score is an integer number between -1000 and 1000, inclusive.
  samples: [3 / mike 3 / andrew 5 / mike 2]
  legal: [1 / z -1000]
  illegal: [1 / z 1001]
a value whose meanings are told:
  input: 'The first line contains integer n (1 ≤ n ≤ 10^5). The second line contains n integers: the i-th of them is 0 if the i-th day is free, and 1 otherwise.'
  samples: [4 / 0 1 1 0]
  legal: [1 / 1]
  illegal: [1 / 2]
a nameless value from a set:
  input: The first line of each test contains the integer n (1 ≤ n ≤ 100 000). The second line contains n space-separated integers, each of them is either 25, 50 or 100.
  samples: [4 / 25 25 50 50]
  legal: [1 / 100]
  illegal: [1 / 26]
a line in the same format:
  input: The first line contains the integer n (1 ≤ n ≤ 100). The next line contains an integer p (0 ≤ p ≤ n) at first, then follows p distinct integers a1, a2, ..., ap (1 ≤ ai ≤ n). The next line contains the levels Little Y can pass in the same format.
  samples: [4 / 3 1 2 3 / 2 2 4]
  legal: [2 / 0 / 2 1 2]
  illegal: [2 / 0 / 2 1 1]
a range for each nameless value:
  input: 'The input contains a date as three integers: the day (1-31), the month (1-12) and the year (1900-2100).'
  samples: [12 3 1999]
  legal: [31 12 2100]
  illegal: [1 13 2000, 1 1 1899]
bounds by the nouns of nameless values:
  input: The input begins with an integer $n$ on a line by itself, with $1 <= n <= 50000$. The rest of the input consists of $n$ lines, each giving the mass and the speed of a particle. Masses are positive integers no larger than $1000$; speeds are integers whose absolute value does not exceed $10^6$.
  samples: [3 / 5 -2 / 7 10 / 1 0]
  legal: [1 / 1000 1000000]
  illegal: [1 / 1001 0]
a triangle:
  input: The first line contains an odd integer $n$ ($3 <= n <= 99$). Then follow $n-1$ lines. The $i$'th of these contains $i$ integers between $0$ and $1000$.
  samples: [3 / 5 / 1 7, 5 / 1 / 2 3 / 4 5 6 / 7 8 9 10]
  legal: [3 / 1000 / 0 0]
  illegal: [3 / 1 1 / 1]
lines that follow one another in one sentence:
  input: One line containing the integer $N$ ($1 <= N <= 10^5$), followed by one line containing the $N$ heights $h_1, ..., h_N$ ($1 <= h_i <= 10^6$), followed by one line containing $Q$ ($1 <= Q <= 10^5$), followed by $Q$ lines each containing one query value $x$ ($1 <= x <= 10^6$).
  samples: [3 / 4 5 6 / 2 / 5 / 9]
  legal: [1 / 1000000 / 2 / 1 / 1]
  illegal: [1 / 1 / 2 / 1]
indices into an array:
  input: The first line contains two integers n and k (1 ≤ n ≤ 100, 1 ≤ k ≤ min(n, 20)). The next line contains n integers, not exceeding 10^9 by absolute value. The last line contains k different integers b_1, b_2, ..., b_k — the indices of the marked elements.
  samples: [4 2 / 5 -3 10 7 / 1 3]
  legal: [5 1 / 1 1 1 1 1 / 5]
  illegal: [1 1 / 1 / 2]
a path between two vertices:
  input: The first line contains three integers $1 <= n <= 1000$, $0 <= m <= 10^4$, and $1 <= c <= 100$. Then $m$ lines follow, each with integers $0 <= u < n$, $0 <= v < n$, $1 <= w <= 10^8$, indicating a directed pipe from $u$ to $v$. There is always a path from junction $0$ to junction $n-1$.
  samples: [3 2 5 / 0 1 4 / 1 2 8]
  legal: [2 1 1 / 0 1 1]
  illegal: [2 1 1 / 1 0 1]
a value that is one of the n things:
  input: The first line contains n (1 ≤ n ≤ 50), the number of towns, and q (1 ≤ q ≤ 9). Each of the next q lines contains an integer t, meaning that a fair opens in town t.
  samples: [4 2 / 1 / 3]
  legal: [50 1 / 50]
  illegal: [4 1 / 5]
a parent or none:
  input: The first line contains n (1 ≤ n ≤ 50). The next line contains n integers p_i (1 ≤ p_i ≤ n or p_i = -1).
  samples: [2 / -1 1]
  legal: [3 / 3 -1 3]
  illegal: [1 / 0, 1 / 2]
an integer too long for arithmetic:
  input: The only line contains an integer $n$ ($0 <= n < 10^{100000}$).
  samples: [20]
  legal: [0, 907]
  illegal: ['007', -1]
a blanket bound that leaves speeds positive:
  input: The first line contains x and y. The second line contains the speed v. All numbers are at most 50 in absolute value.
  samples: [1 2 / 1]
  legal: [-50 0 / 50]
  illegal: [1 1 / 0, 1 1 / 51]
a block of groups that each hold a list of lines:
  input: "```\n$N$\n$A_1$\n$x_{1,1}$ $y_{1,1}$\n:\n$x_{1,A_1}$ $y_{1,A_1}$\n:\n$A_N$\n$x_{N,1}$ $y_{N,1}$\n:\n$x_{N,A_N}$ $y_{N,A_N}$\n```"
  constraints: "$1 <= N <= 15$\n$0 <= A_i <= 4$\n$1 <= x_{i,j} <= N$\n$5 <= y_{i,j} <= 9$"
  samples: [3 / 1 / 2 5 / 2 / 1 6 / 3 7 / 0]
  legal: [1 / 1 / 1 9]
  illegal: [1 / 1 / 2 9]
a sentence that begins with a name:
  input: The first line has n (1 ≤ n ≤ 9). The second line has a_1, ..., a_n. a_i is the score of the i-th student, which is a positive integer not greater than 500.
  samples: [2 / 7 8]
  legal: [1 / 500]
  illegal: [1 / 501]
the lengths of two words:
  input: The only line has two strings S and T of lowercase letters. The lengths of S and T are between 1 and 5.
  samples: [ab c]
  legal: [zzzzz zzzzz]
  illegal: [a zzzzzz]
a maximum and a pronoun:
  input: The first line has two positive integers n and m. They are at most 50. The next line has the n prices. The maximum price is one thousand.
  samples: [2 3 / 7 8]
  legal: [1 50 / 1000]
  illegal: [1 51 / 7, 1 1 / 1001]
a string of digits with no leading zero:
  input: The only line has a string s of digits (1 ≤ |s| ≤ 9), without leading zeros.
  samples: [120]
  legal: [900000001]
  illegal: ['012']
a list of single lines:
  input: |
    The input consists of:
    One line with two integers $n$ and $k$ ($1 <= k <= n <= 1000$), the number of songs and favourites.
    One line with $k$ distinct integers $f$ ($1 <= f <= n$), the favourites.
    One line with $n$ integers $d_1, ..., d_n$ ($1 <= d_i <= 600$ for each $i$), the durations.
    It is guaranteed that the total duration is at most $700$.
  samples: [3 1 / 2 / 100 200 300]
  legal: [2 2 / 2 1 / 600 100]
  illegal: [1 1 / 2 / 1, 2 1 / 1 / 600 101]
two arrays in one sentence:
  input: The first line contains n (1 ≤ n ≤ 9). The second and the third line contain n integers each, a_i and b_i (1 ≤ a_i ≤ 5, 1 ≤ b_i ≤ 50).
  samples: [2 / 1 2 / 3 4]
  legal: [1 / 5 / 50]
  illegal: [1 / 6 / 1]
a date:
  input: The only line contains a date as YYYY-MM-DD.
  samples: ['1999-03-01', '2020-12-31']
  legal: ['2000-02-29']
  illegal: ['1900-02-29', '2000-13-01']
a grid with free corners:
  input: The first line contains n (2 ≤ n ≤ 9). Then n lines of n characters follow, each `.` or `#`. The top-left and the bottom-right cells are empty.
  samples: ['2 / .# / ..']
  legal: ['2 / .# / #.']
  illegal: ['2 / #. / ..', '2 / .. / .#']
nameless values that are told by their nouns:
  input: "The first line contains the number of teams n (2 ≤ n ≤ 9). Each of the next n lines contains a result: two team numbers and two scores. No score is more than 20."
  samples: [2 / 1 2 3 0 / 2 1 0 5]
  legal: [2 / 1 2 20 20 / 1 2 0 0]
  illegal: [2 / 1 3 0 0 / 1 2 0 0]
names that later lines refer to:
  input: |
    The first line contains n and k (1 ≤ n ≤ 9, 0 ≤ k ≤ 9). Then follow n lines with the names of the guests. Each name has at most 8 lowercase letters.
    Then follow k lines, each with a pair of names of guests who have met. No pair of names appears twice.
  samples: [3 2 / ann / bob / cyril / ann cyril / bob cyril]
  legal: [2 1 / abcdefgh / z / z abcdefgh]
  illegal: [2 0 / a / a, 2 1 / a / b / a c, 2 1 / a / b / a a, 2 2 / a / b / a b / b a]
cards of one deck:
  input: The first line contains n (1 ≤ n ≤ 18). Each of the next n lines contains the rank r (1 ≤ r ≤ 9) and the colour c (1 ≤ c ≤ 2) of a card.
  samples: [2 / 1 1 / 1 2]
  legal: [2 / 9 1 / 8 1]
  illegal: [2 / 3 1 / 3 1]
rows that are more than a deck may repeat:
  input: The first line contains n (1 ≤ n ≤ 50). Each of the next n lines contains the rank r (1 ≤ r ≤ 9) and the colour c (1 ≤ c ≤ 2) of a card.
  samples: [2 / 1 1 / 1 2]
  legal: [2 / 3 1 / 3 1]
  illegal: [1 / 3 3]
a second line of the same kind:
  input: Two boxes are given. A box is a line with three integers w, h and d (1 ≤ w, h ≤ 50, 1 ≤ d ≤ 7).
  samples: [1 2 3 / 4 5 6]
  legal: [1 1 1 / 50 50 7]
  illegal: [1 1 1 / 1 1 8]
a rule goes with the lines beside it:
  input: |
    The first line contains n, m and k (2 ≤ n ≤ 9, 1 ≤ m, k ≤ 9).
    Each of the next m lines contains two integers a and b (1 ≤ a, b ≤ n), the ids of two friends. No pair {a,b} appears more than once.
    Each of the next k lines contains two integers p (1 ≤ p ≤ n), the id of a buyer, and c (1 ≤ c ≤ 99). No id appears more than once.
  samples: [3 1 1 / 1 2 / 1 3]
  legal: [3 2 2 / 1 2 / 1 3 / 1 5 / 2 5]
  illegal: [3 1 2 / 1 2 / 1 5 / 1 6]
distinct within each list:
  input: |
    The first line contains n and m (2 ≤ n ≤ 9, 1 ≤ m ≤ 9), the number of rooms and of switches. The rooms are numbered 1 through n.
    Each of the next m lines contains an integer p > 0, followed by p room numbers. No two room identifiers are identical in one list.
  samples: [3 2 / 2 1 2 / 1 2]
  legal: [4 2 / 4 1 2 3 4 / 1 1]
  illegal: [3 1 / 2 1 1]
sentences that restrict nothing:
  input: |
    The first line contains n (1 ≤ n ≤ 9). The second line contains n integers a_i (1 ≤ a_i ≤ 9). a_i (1 ≤ i ≤ n) is the price of the i-th item.
    Each item has a distinct identifier. You may assume that the time to pay is negligible.
  samples: [2 / 1 2]
  legal: [2 / 9 9]
  illegal: [1 / 10]
a number whose digits are asked about:
  input: Read a number N (1 ≤ N ≤ 500), and print the number of digits of N.
  samples: [12]
  legal: [500]
  illegal: ['012', 501]
a number of so many characters:
  input: Read a positive integer of up to 30 chars, and decide whether it is divisible by 9.
  samples: [18]
  legal: [123456789012345678901234567890]
  illegal: [0]
a tree whose root has a mark:
  input: |
    The first line contains n (1 ≤ n ≤ 1000). The next n lines each contain p_i and c_i (0 ≤ p_i ≤ n, 0 ≤ c_i ≤ 1), the parent of vertex i, or 0 for the root, and its colour.
    It is guaranteed that the values p_i describe a rooted tree.
  samples: [3 / 2 0 / 0 1 / 1 1]
  legal: [1 / 0 0, 3 / 3 0 / 3 0 / 0 0]
  illegal: [2 / 0 0 / 0 0, 3 / 0 0 / 3 0 / 2 0, 1 / 1 0]
managers that form a forest:
  input: |
    The first line contains n (1 ≤ n ≤ 1000). The second line contains n integers p_i, the manager of each employee, or -1.
    There will be no cycles of managers.
  samples: [4 / -1 1 2 -1]
  legal: [2 / -1 -1, 2 / 2 -1]
  illegal: [2 / 2 1, 2 / 0 1, 2 / -1 3]
a tree on twice as many vertices:
  input: |
    The first line contains k (1 ≤ k ≤ 1000). Each of the next 2k-1 lines contains a and b (1 ≤ a, b ≤ 2k), the ends of a road.
    It is guaranteed that the roads form a tree.
  samples: [2 / 1 2 / 2 3 / 2 4]
  legal: [1 / 2 1]
  illegal: [2 / 1 2 / 2 3 / 1 3]
circles that do not touch:
  input: |
    The first line contains n (1 ≤ n ≤ 100). Each of the next n lines contains x, y and r (0 ≤ x, y ≤ 1000, 1 ≤ r ≤ 50), a pond.
    No two ponds overlap.
  samples: [2 / 0 0 1 / 9 9 2]
  legal: [2 / 0 0 2 / 3 4 2]
  illegal: [2 / 0 0 2 / 3 4 3, 3 / 0 0 50 / 10 900 1 / 20 0 1]
intervals that do not touch:
  input: |
    The first line contains n (1 ≤ n ≤ 100). Each of the next n lines contains l and r (1 ≤ l ≤ r ≤ 1000), a booking.
    The bookings do not overlap.
  samples: [2 / 5 6 / 1 2]
  legal: [2 / 3 3 / 1 2]
  illegal: [2 / 3 9 / 1 4]
a clock of twelve hours:
  input: The only line contains a time in 12-hour format HH:MM.
  samples: ['01:30', '11:05']
  legal: ['12:59', '01:00']
  illegal: ['13:00', '00:30']
a word that need not be listed:
  input: |
    The first line contains n (1 ≤ n ≤ 9). Each of the next n lines contains a name of at most 5 lowercase letters.
    The next line contains q (1 ≤ q ≤ 9). Each of the next q lines contains a word of at most 5 lowercase letters, which may not be in the list.
  samples: [2 / ann / bob / 2 / bob / ann]
  legal: [1 / a / 1 / b]
  illegal: [1 / a / 1 / abcdef]
