# The built-in languages. docs/languages.md explains each key.
format: 1

c:
  name: C
  family: c
  extensions: [.c]
  companions: [.h, .inc]
  entry: '\bmain\s*\([^;{]*\)[^;{]*(;[^;{]*)*\{'
  compile: gcc -std=gnu17 -O2 -pipe -pthread -DONLINE_JUDGE {includes} -o {binary} {sources} -lm
  sanitize: &sanitize -O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
  run: "{binary}"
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
  quick_start: -static-libstdc++ -static-libgcc
  precompile: bits/stdc++.h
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
    - &syntax "import sys; sys.tracebacklimit = 0; [compile(open(f, 'rb').read(), f, 'exec') for f in sys.argv[1:]]"
    - "{sources}"
  run: python3 -B {main}
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", OPENBLAS_NUM_THREADS: "1"}
  locate: [-Ic, "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep=chr(10))"]
  readable: [/etc/python3*]
  install: apt install python3
  hello: print("hello")

pypy:
  <<: *python
  name: PyPy
  extensions: [.pypy]
  compile: [pypy3, -ISc, *syntax, "{sources}"]
  run: pypy3 -B {main}
  # By default the nursery is half the processor's cache, and would be charged to the program.
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYPY_GC_NURSERY: 4MB, PYPY_GC_MAX_DELTA: "{slack_mib}MB"}
  alternatives: {pypy3: pypy}
  install: apt install pypy3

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
  locate: --print sysroot
  install: apt install rustc
  hello: fn main() { println!("hello"); }

go:
  name: Go
  extensions: [.go]
  companions: [.mod]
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
