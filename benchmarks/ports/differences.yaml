# Each has samples, a Python reference, and a port in which `wrong` stands where a faithful one has `right`.
format: 1
differences:
  sum-in-int:
    samples: ["3\n1 2 3\n", "4\n10 20 30 5\n"]
    reference: "input(); print(sum(map(int, input().split())))"
    file: port.c
    port: |
      #include <stdio.h>
      int main(void) { int n; long long x; @ s = 0; scanf("%d", &n);
        while (n-- > 0) { scanf("%lld", &x); s += x; } printf("%lld\n", (long long)s); }
    wrong: int
    right: long long
    cause: integer width
  floor-division:
    samples: ["1700000000\n", "86400\n", "59\n"]
    reference: "t = int(input()); print(t // 86400, t % 86400)"
    file: port.c
    port: |
      #include <stdio.h>
      int main(void) { long long t; scanf("%lld", &t); long long r = @;
        printf("%lld %lld\n", (t - r) / 86400, r); }
    wrong: t % 86400
    right: (t % 86400 + 86400) % 86400
    cause: sign of division
  half-to-even:
    samples: ["1.2\n", "3.7\n", "10.9\n"]
    reference: "print(round(float(input())))"
    file: port.c
    port: |
      #include <math.h>
      #include <stdio.h>
      int main(void) { double x; scanf("%lf", &x); printf("%lld\n", (long long)@(x)); }
    wrong: round
    right: rint
    cause: rounding
  length-in-bytes:
    samples: ["hello world\n", "a port of a tool\n"]
    reference: "print(len(input()))"
    file: port.c
    port: |
      #include <stdio.h>
      int main(void) { int c, n = 0; while ((c = getchar()) != '\n' && c != EOF) n += @; printf("%d\n", n); }
    wrong: "1"
    right: (c & 0xC0) != 0x80
    cause: length of a string
  length-in-utf16:
    samples: ["hello world\n", "Grüße aus Köln\n"]
    reference: "print(len(input()))"
    file: port.js
    port: |
      const s = require("fs").readFileSync(0, "utf8").replace(/\n$/, ""); console.log(@.length);
    wrong: s
    right: "[...s]"
    cause: length of a string
  double-for-integer:
    samples: ["12 30\n", "7 5\n"]
    reference: "a, b = map(int, input().split()); print(a + b)"
    file: port.js
    port: |
      const [a, b] = require("fs").readFileSync(0, "utf8").trim().split(" ").map(@); console.log(String(a + b));
    wrong: Number
    right: BigInt
    cause: integer width
  unstable-sort:
    samples: ["3\nann 70\nbob 90\ncy 80\n", "2\ndee 55\neve 60\n"]
    reference: |
      rows = [input().split() for _ in range(int(input()))]
      for name, _ in sorted(rows, key=lambda row: int(row[1])): print(name)
    file: port.cpp
    port: |
      #include <algorithm>
      #include <cstdio>
      struct Row { char name[4096]; long long score; } rows[2000];
      int main() { int n; scanf("%d", &n); for (int i = 0; i < n; i++) scanf("%s %lld", rows[i].name, &rows[i].score);
        std::@(rows, rows + n, [](const Row &a, const Row &b) { return a.score < b.score; });
        for (int i = 0; i < n; i++) puts(rows[i].name); }
    wrong: sort
    right: stable_sort
    cause: unstable sort
  order-of-a-map:
    samples: ["3\n1 2 2\n", "4\n3 3 5 8\n"]
    reference: "input(); print(*dict.fromkeys(map(int, input().split())))"
    file: port.js
    port: |
      const a = require("fs").readFileSync(0, "utf8").split(/\s+/).filter(Boolean).slice(1);
      console.log(@.join(" "));
    wrong: Object.keys(Object.fromEntries(a.map(x => [x, 1])))
    right: "[...new Set(a)]"
    cause: order of a map
  split-at-spaces:
    samples: ["the quick brown fox\n", "hello big world\n"]
    reference: "print(len(input().split()))"
    file: port.c
    port: |
      #include <ctype.h>
      #include <stdio.h>
      int main(void) { int c, n = 0, in = 0;
        while ((c = getchar()) != '\n' && c != EOF) { int gap = @; n += !gap && !in; in = !gap; } printf("%d\n", n); }
    wrong: c == ' '
    right: isspace(c)
  empty-list:
    samples: ["3\n4 9 2\n", "2\n7 5\n"]
    reference: "import sys; print(max(map(int, sys.stdin.read().split()[1:]), default=0))"
    file: port.py
    port: |
      import sys; print(max(map(int, sys.stdin.read().split()[1:])@))
    wrong: ""
    right: ", default=0"
  argument-is-zero:
    arguments: ["12 4", "9 2"]
    reference: |
      import sys
      a, b = map(int, sys.argv[1:])
      print(a // b) if b else sys.exit(3)
    file: port.py
    port: |
      import sys
      a, b = map(int, sys.argv[1:])
      print(a // b) if b else sys.exit(@)
    wrong: "0"
    right: "3"
  json-upper-case:
    samples: ['{"user": {"name": "ann lee"}, "tags": ["a", "b"]}', '{"user": {"name": "bo"}, "tags": ["x"]}']
    reference: "import json, sys; d = json.load(sys.stdin); print(d['user']['name'].upper(), len(d['tags']))"
    file: port.py
    port: |
      import json, sys; d = json.load(sys.stdin); name = d['user']['name']
      print(@, len(d['tags']))
    wrong: name.encode().upper().decode()
    right: name.upper()
