# Tools that build a whole folder. Of two whose manifests lie side by side, the later one is used.
format: 1

make:
  name: make
  manifests: [Makefile, makefile, GNUmakefile]
  builds: &native [c, cpp, rust, go, pascal, haskell, ocaml, d, zig]
  compile: make --silent
  run: "{binary}"
  install: apt install make

cmake:
  name: CMake
  manifests: [CMakeLists.txt]
  builds: *native
  tools: cmake make
  compile:
    - /bin/sh
    - -c
    - >-
      cmake -S . -B cmake-build -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF -DBUILD_SHARED_LIBS=OFF
      -DCMAKE_POLICY_VERSION_MINIMUM=3.5 --no-warn-unused-cli > /dev/null && make --silent -C cmake-build > /dev/null
  run: "{binary}"
  install: apt install cmake make

go-module:
  name: go build
  family: go
  manifests: [go.mod]
  builds: [go]
  compile: go build -o built/ ./...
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

cargo:
  name: Cargo
  manifests: [Cargo.toml]
  builds: [rust]
  tools: rustc cargo
  compile:
    - /bin/sh
    - -c
    - >-
      cargo build --release --offline --quiet --jobs 2 --ignore-rust-version --target-dir .target && mkdir -p built &&
      find .target/release -maxdepth 1 -type f ! -name '*.*' -exec cp -- '{}' built ';'
  run: "{binary}"
  locate: --print sysroot
  install: apt install cargo
