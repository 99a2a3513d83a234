# The common built-in languages; rarer_languages.yaml has the rest. docs/languages.md explains each key.
format: 1

c:
  name: C
  family: c
  extensions: [.c]
  companions: [.h, .inc]
  entry: '\bmain\s*\([^;{]*\)[^;{]*(;[^;{]*)*\{'
  compile: gcc -std=gnu17 -O2 -pipe -pthread -DONLINE_JUDGE {includes} -o {binary} {sources} -lm
  sanitize: &sanitize >-
    -O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -D_GLIBCXX_DEBUG
  run: "{binary}"
  quick_start: -static
  library_paths: [CPATH, C_INCLUDE_PATH, LIBRARY_PATH]
  older: {"C11 with C89's rules for inline and shared globals": -std=gnu11 -fgnu89-inline -fcommon}
  otherwise: cpp
  marks:
    - &include '^ ?# ?include ?[<"]'
    - &main '\b(int|void|signed|int32_t)\s+(main|_tmain) ?\(|^ ?main ?\('
    - &stdio '(?<![\w.])f?(printf|scanf|puts|getchar|reopen) ?\([^\n]*;'
    - '^ ?# ?include ?[<"]\w+\.h[>"]'
  alternatives: {gcc: clang}
  install: apt install gcc
  hello: |
    #include <stdio.h>
    int main(void) { puts("hello"); return 0; }

cpp:
  name: C++
  family: c
  extensions: [.cpp, .cc, .cxx, .c++]
  companions: [.h, .hh, .hpp, .hxx, .inc, .inl, .tpp]
  entry: '\bmain\s*\([^;{]*\)[^;{]*\{'
  compile: g++ -std=gnu++20 -O2 -pipe -pthread -DONLINE_JUDGE {includes} -o {binary} {sources}
  sanitize: *sanitize
  quick_start: -static
  precompile: bits/stdc++.h
  library_paths: [CPATH, CPLUS_INCLUDE_PATH, LIBRARY_PATH]
  older: {C++14: -std=gnu++14, C++11: -std=gnu++11, C++98: -std=gnu++98, C++17: -std=gnu++17}
  otherwise: c
  marks:
    - *include
    - *main
    - *stdio
    - '^ ?# ?include ?<([\w/]+|bits.\S+)>'
    - '\busing\s+namespace\s+\w+ ?;|\bstd::\w'
    - '\b(cin ?>>|cout ?<<|template ?<|vector ?<)'
  run: "{binary}"
  alternatives: {g++: clang++}
  install: apt install g++
  hello: |
    #include <cstdio>
    int main() { std::puts("hello"); }

python: &python
  name: Python
  family: python
  extensions: [.py, .py3]
  companions: [.txt, .json, .csv]
  entry: '\b(input|stdin|print|stdout|open|__main__)\b'
  sources: imported
  compile:
    - python3
    - -ISc
    - &syntax >-
      import sys; sys.tracebacklimit = 0; getattr(sys, 'set_int_max_str_digits', int)(0);
      [compile(open(f, 'rb').read(), f, 'exec') for f in sys.argv[1:]]
    - "{sources}"
  run: python3 -B {main}
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONINTMAXSTRDIGITS: "0", OPENBLAS_NUM_THREADS: "1"}
  locate: [-Ic, "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep=chr(10))"]
  readable: [/etc/python3*]
  otherwise: python2
  marks:
    - '^ ?(import [\w.]+( as \w+)?(, ?[\w.]+)*|from [\w.]+ import [\w*(].*) ?(#.*)?$'
    - '^ ?(def \w+ ?\(.*\)( ?->.*)? ?:|class \w+(\(.*\))?: ?$)'
    - '^ ?(for [\w, ()]+ in .*|(if|elif|while|with) .*|else ?|try ?): ?(#.*)?$'
    - '(?<![\w.$])(raw_)?input ?\(|\bsys\.(stdin|stdout|argv)\b|\b__name__\b'
    - '(^|[:;]) ?print\b ?[("\x27\w].*[^;\s{] ?$'
    - '(?<![\w.$])(x?range|len|int|sum|sorted|str) ?\(.*[^;\s{] ?$|\bmap ?\( ?(int|str|float) ?,'
    - '\A ?print ?\(.*\)\s*\Z'
  unlike: '^ ?(import (scala|std|core|java)\.\w|(object|class|def) \w[^:\n]*\{ ?$|package [\w.]+;? ?$)'
  install: apt install python3
  hello: print("hello")

pypy:
  <<: *python
  name: PyPy
  extensions: [.pypy]
  compile: [pypy3, -ISc, *syntax, "{sources}"]
  run: pypy3 -B {main}
  # By default the nursery is half the processor's cache, and would be charged to the program.
  env:
    PYTHONHASHSEED: "0"
    PYTHONUTF8: "1"
    PYTHONINTMAXSTRDIGITS: "0"
    PYPY_GC_NURSERY: 4MB
    PYPY_GC_MAX_DELTA: "{slack_mib}MB"
  marks: []
  alternatives: {pypy3: pypy}
  install: apt install pypy3

python2:
  <<: *python
  name: Python 2
  extensions: [.py2]
  # Sources are converted to UTF-8, which Python 2 takes only from a file that declares it or from `compile`.
  compile: [python2, -ESc, *syntax, "{sources}"]
  run:
    - python2
    - -Bc
    - >-
      import os, sys; del sys.argv[0]; __file__ = sys.argv[0]; sys.path[0] = os.path.dirname(__file__);
      del os, sys; exec compile(open(__file__, 'U').read(), __file__, 'exec')
    - "{main}"
  env: {PYTHONIOENCODING: utf-8}
  locate: [-Ec, "import sys; print(sys.executable + chr(10) + sys.prefix)"]
  readable: [/etc/python2*]
  alternatives: {python2: python2.7}
  otherwise: ""
  marks: []
  install: apt install python2, or conda's python=2.7

java:
  name: Java
  extensions: [.java]
  entry: java
  compile: >-
    javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m -J-Xmx1g
    -proc:none -encoding UTF-8 -d {build} {sources}
  # A small young generation leaves nearly the whole heap for data, and keeps garbage from piling up.
  run: >-
    java -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData
    -XX:ActiveProcessorCount=2 -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -Xlog:disable
    -Xms{slack_mib}m -Xmx{memory_mib}m -Xss{stack_kib}k -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -cp {build} {class}
  older: {Java 8: --release 8}
  marks:
    - '^ ?import (static )?javax?\.[\w.*]+ ?;'
    - '\bvoid\s+main ?\( ?(final )?String\b|^void main ?\( ?\) ?\{(?=[\s\S]*\b(IO|System)\.)'
    - '\bSystem\.(out|in|err)\b(.*;|.*[(,+] ?$)|\bIO\.(print|readln)'
    - '\bthrows \w+|^ ?package [\w.]+;|\bnew (Scanner|BufferedReader) ?\(.*;'
  version: -version
  readable: [/etc/java*]
  out_of_memory: 'java\.lang\.OutOfMemoryError'
  install: apt install default-jdk-headless
  hello: |
    public class Hello { public static void main(String[] args) { System.out.println("hello"); } }

rust:
  name: Rust
  extensions: [.rs]
  entry: '\bfn\s+main\s*\('
  sources: main
  compile: rustc -O --edition=2021 --crate-name main --cfg ONLINE_JUDGE -o {binary} {sources}
  run: "{binary}"
  sanitize: -g -C debug-assertions -C overflow-checks
  older: {Rust 2018: --edition=2018, Rust 2015: --edition=2015}
  imports: '^\s*(?:pub\s+)?mod\s+(\w+)\s*;'
  marks: ['\bfn main ?\(', '\b(println|print|writeln)! ?\(', '^ ?use std::|\blet mut \w']
  locate: --print sysroot
  install: apt install rustc
  hello: fn main() { println!("hello"); }

go:
  name: Go
  family: go
  extensions: [.go]
  companions: [.mod, .sum]
  entry: '\bfunc\s+main\s*\('
  sources: beside
  compile: go build -o {binary} {sources}
  run: "{binary}"
  env:
    GOCACHE: "{scratch}/.cache"
    GOPATH: "{scratch}/.go"
    GOFLAGS: -buildvcs=false
    GOTOOLCHAIN: local
    GOPROXY: "off"
    CGO_ENABLED: "0"
    GOMAXPROCS: "2"
    GOMEMLIMIT: "{heap_mib}MiB"
  marks: ['^package main ?$', '^func main ?\(', '\bfmt\.[A-Z]', '\w ?:= ?\w.*\{ ?$']
  locate: env GOROOT
  version: version
  install: apt install golang-go
  hello: |
    package main
    import "fmt"
    func main() { fmt.Println("hello") }

javascript:
  name: JavaScript
  extensions: [.js, .mjs, .cjs]
  companions: [.json]
  entry: '\b(stdin|stdout|console|readFileSync)\b'
  sources: imported
  compile: node --check {each}
  run: node --stack-size={stack_kib} --max-old-space-size={heap_mib} {main}
  imports: '(?:\brequire\s*\(|\bfrom|\bimport\s*\(?)\s*["\x27](\.[^"\x27\n]*)'
  marks:
    - '\bconsole\.log ?\('
    - '\brequire ?\( ?["\x27]|^import .* from ["\x27]'
    - '\bprocess\.(stdin|stdout|argv)\b|\breadFileSync\b'
    - '\bfunction\b ?\w* ?\([\w, ]*\)\s*\{|\b(const|let) [\w[\], ]+=.*=>'
    - '\A ?console\.log ?\(.*\);?\s*\Z'
    - '^ ?(var|let) \w+ ?=[^\n]*;'
  unlike: '\A ?<'  # A web page.
  locate: -p process.execPath
  alternatives: {node: nodejs}
  out_of_memory: 'JavaScript heap out of memory|Fatal (JavaScript|process) (OOM|out of memory)'
  install: apt install nodejs
  hello: console.log("hello")

shell:
  name: Shell
  extensions: [.sh, .bash]
  sources: imported
  fallback: true
  compile: bash -n {each}
  run: bash {main}
  install: apt install bash
  hello: echo hello
