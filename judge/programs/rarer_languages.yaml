# A user's entry with both `extensions` and `run` replaces one of these, where it would only change a common one.
format: 1

csharp:
  name: C#
  extensions: [.cs]
  entry: '\bMain\s*\([^;{]*\)\s*(\{|=>)'
  compile: mcs -optimize+ -unsafe -codepage:utf8 -define:ONLINE_JUDGE -r:System.Numerics -out:{binary} {sources}
  run: mono {binary}
  env: {MONO_DISABLE_SHARED_AREA: "1", MONO_CRASH_NOFILE: "1", MONO_DEBUG: no-gdb-backtrace}
  readable: [/etc/mono]
  marks: ['^ ?using System[\w.]* ?;', '\b(void|int|Task) Main ?\(', '\bConsole\.(Write|Read)', '^ ?namespace [A-Z][\w.]*']
  out_of_memory: 'System\.OutOfMemoryException'
  install: apt install mono-mcs libmono-system-numerics4.0-cil
  hello: class Hello { static void Main() { System.Console.WriteLine("hello"); } }

kotlin:
  name: Kotlin
  extensions: [.kt]
  entry: '\bfun\s+main\s*\('
  compile: >-
    kotlinc -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g
    -include-runtime -d {build}/program.jar {sources}
  run: >-
    java -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData
    -XX:ActiveProcessorCount=2 -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -Xlog:disable
    -Xms{slack_mib}m -Xmx{memory_mib}m -Xss{stack_kib}k -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -jar {build}/program.jar
  env: {CONDA_PREFIX: "{prefix}"}  # conda's kotlinc finds itself by it.
  marks: ['\bfun main ?\(', '\b(readLine ?\(\)!!|readln ?\()', '\bval \(?\w.*=', '(?<![\w.])println ?\((?=[\s\S]*\})']
  unlike: '\bdef \w|\bscala\.'
  version: -version
  readable: [/etc/java*, /etc/kotlin]
  out_of_memory: 'java\.lang\.OutOfMemoryError'
  install: apt install kotlin
  hello: fun main() { println("hello") }

pascal:
  name: Pascal
  extensions: [.pas, .pp, .dpr]
  companions: [.inc]
  entry: '(?i)\A(?![\s\S]*^\s*unit\s)|(?m:^\s*program\s)'
  sources: main
  compile: fpc -O2 -Sgic -l- -v0ew -dONLINE_JUDGE -o{binary} {sources}
  sanitize: -gl -Cr -Co -O-
  run: "{binary}"
  older: {Delphi: -Mdelphi, Object Pascal: -Mobjfpc}
  imports: '(?i)(?:^|;)\s*uses\s+([\w\s,]+);'
  marks: ['(?i)\bend ?\.\s*$', '(?i)(^|\s)begin\b', '(?i)\b(writeln|readln) ?[(;]', '(?i): ?(integer|longint|int64) ?;']
  version: -iV
  readable: [/etc/fpc*]
  install: apt install fp-compiler
  hello: begin writeln('hello') end.

ruby:
  name: Ruby
  extensions: [.rb]
  companions: [.txt, .json, .csv]
  entry: '\b(gets|puts|print|STDIN|stdin|ARGF)\b'
  sources: imported
  compile: ruby --disable-gems -c {each}
  run: ruby {main}
  env: {RUBY_THREAD_VM_STACK_SIZE: "67108864"}
  imports: '\brequire(?:_relative)?[\s(]*["\x27]([^"\x27\n]+)'
  marks:
    - '(^|[.{ ]) ?puts [^\n;]*$'
    - '\bgets(\.\w| ?$)|\b(STDIN|ARGF)\.'
    - '\.(to_i|each|times|upto|chomp)\b'
    - '\bdo \|[\w, ]+\||^ ?def \w+[^:\n]*\n[\s\S]*^ ?end ?$'
  locate: [-e, 'puts RbConfig.ruby']
  install: apt install ruby
  hello: puts "hello"

php:
  name: PHP
  extensions: [.php]
  companions: [.txt, .json, .csv]
  entry: '\b(STDIN|stdin|echo|printf?)\b'
  sources: imported
  compile: php -d short_open_tag=On -d display_errors=stderr -d log_errors=Off -l {each}
  run: php -d short_open_tag=On -d display_errors=stderr -d log_errors=Off -d memory_limit=-1 {main}
  imports: '\b(?:require|include)(?:_once)?[\s(]*(?:__DIR__\s*\.\s*)?["\x27]/?([^"\x27\n]+)'
  marks: ['<\?php\b', '^ ?<\?(php)?\s', '\$\w+ ?=[^\n]*;', '\b(echo|fscanf|fgets)\b[^\n]*[$;]']
  readable: [/etc/php]
  install: apt install php-cli
  hello: <?php echo "hello\n";

scala:
  name: Scala
  family: scala
  extensions: [.scala]
  entry: '\bdef\s+main\s*\(|\b(extends|with)\s+App\b|@main\b'
  compile: >-
    scalac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m -J-Xmx1g
    -nowarn -encoding UTF-8 -d {build} {sources}
  run: >-
    java -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData
    -XX:ActiveProcessorCount=2 -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -Xlog:disable
    -Xms{slack_mib}m -Xmx{memory_mib}m -Xss{stack_kib}k -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -cp {build}:{prefix}/lib/* {class}
  marks:
    - '^ ?object \w+( extends [\w. ]+)? ?[{:]'
    - '\bdef main ?\( ?\w+ ?: ?Array|\bextends App\b|^ ?@main def '
    - '\bscala\.(io|collection|math|util|annotation)\b|\bStdIn\.'
    - '\bfor ?[({] ?\w+ ?<- '
  version: -version
  readable: [/etc/java*]
  out_of_memory: 'java\.lang\.OutOfMemoryError'
  install: apt install scala
  hello: 'object Hello { def main(args: Array[String]): Unit = println("hello") }'

haskell:
  name: Haskell
  extensions: [.hs]
  entry: '(?m)^main\s*(::|=)'
  sources: main
  compile: ghc -O -v0 -w -outputdir .objects -o {binary} {main}
  run: "{binary}"
  older: {Haskell 2010 as GHC 7.8 took it: -XHaskell2010 -XFlexibleContexts}
  imports: '^import\s+(?:qualified\s+)?([A-Z]\w*)\b(?!\.)'
  marks:
    - '^main ?(:: ?IO\b|=)'
    - '^import (qualified )?(Data|Control|System|Text)\.[A-Z]|^module Main\b|^\{-# '
    - '^\w+ ?:: ?[A-Z\[(a-z].* ?-> ?'
    - '\b(putStrLn|getLine|getContents|interact|readLn|mapM_|forM_)\b'
  readable: [/var/lib/ghc]
  install: apt install ghc
  hello: main = putStrLn "hello"

ocaml:
  name: OCaml
  extensions: [.ml]
  sources: main
  compile: ocamlopt -w -a -inline 100 -I +str str.cmxa -o {binary} {main}
  run: "{binary}"
  marks:
    - '^ ?let (rec \w+ [^=\n]*|\(\) ?|_ ?)=|;; ?$'
    - '\b(Printf\.f?printf|Scanf\.[bf]?scanf)\b|^open (Printf|Scanf)\b'
    - '\b(print_(int|string|endline|newline)|read_(int|line)|int_of_string|Array\.make(_matrix)?)\b'
    - '^ ?let [\w(][^\n]*=[^\n]* in ?$'
  version: -version
  install: apt install ocaml
  hello: let () = print_endline "hello"

d:
  name: D
  extensions: [.d]
  entry: '\b(void|int)\s+main\s*\('
  compile: gdc -O2 -pipe -fversion=ONLINE_JUDGE -o {binary} {sources}
  run: "{binary}"
  marks:
    - '^ ?import (std|core)\.\w[^\n]*[;,]'
    - '\b(void|int) main ?\( ?(string ?\[\] \w+)? ?\)(?=[\s\S]*\bwrite(f|ln|fln)\b)'
    - '\b(writefln|readf|readln)\b[^\n]*;'
    - '\bforeach ?\( ?[\w, ]+;|\bto!\(?\w'
  unlike: '^ ?# ?include\b'
  out_of_memory: 'core\.exception\.OutOfMemoryError'
  install: apt install gdc
  hello: import std.stdio; void main() { writeln("hello"); }

perl:
  name: Perl
  extensions: [.pl]
  companions: [.pm, .txt, .json, .csv]
  sources: imported
  fallback: true
  compile: perl -I. -c {main}
  run: perl -I{build} {main}
  env: {PERL_HASH_SEED: "0"}
  marks:
    - '^ ?use (strict|warnings|bigint|List::Util)\b'
    - '\bmy ?[$@(][\w$]'
    - '= ?<(STDIN)?>|\( ?<(STDIN)?> ?\)|\bchomp\b[ (;][^\n]*[$;]'
    - '^ ?sub \w+[^\n]*\{|\b(print|say)\b [^\n]*\$\w[^\n]*;|\bsplit ?\(? ?(/|[\x27"] [\x27"] ?,)'
  unlike: '^ ?<\?|^ ?(\w+(\(.*\))? ?)?:-'  # PHP; and Prolog, whose extension is the same.
  locate: [-e, 'print $^X']
  version: [-e, 'print "Perl $^V"']
  readable: [/etc/perl]
  install: apt install perl
  hello: print "hello\n";

lua:
  name: Lua
  extensions: [.lua]
  sources: imported
  fallback: true
  compile: luac -p {sources}
  run: lua {main}
  imports: '\brequire[\s(]*["\x27]([\w/.]+)'
  marks:
    - '^ ?local (function \w|\w[\w, ]*=)'
    - '\bio\.(read|write|lines|open) ?[("]'
    - '^ ?for \w+ ?=[^\n,]*,[^\n]* do\b|\bin i?pairs ?\('
    - '\b(tonumber|string\.(format|g?match)) ?\('
  version: -v
  install: apt install lua5.4
  hello: print("hello")

typescript:
  name: TypeScript
  extensions: [.ts, .mts, .cts]
  companions: [.json]
  entry: '\b(stdin|stdout|console|readFileSync)\b'
  sources: imported
  fallback: true
  tools: tsc
  # Types are removed and not checked, since `process` and `require` have none unless @types/node is installed.
  compile:
    - node
    - -e
    - |
      const fs = require("fs"), [prefix, ...sources] = process.argv.slice(1);
      const library = ["/lib/typescript.js", "/lib/node_modules/typescript/lib/typescript.js"]
        .map((path) => prefix + path).find(fs.existsSync);
      if (!library) {  // TypeScript 7 is a program with no library.
        const flags = ["--noCheck", "--module", "commonjs", "--target", "es2022", "--rewriteRelativeImportExtensions"];
        fs.writeFileSync("tsconfig.json", JSON.stringify({ files: sources }));
        fs.writeFileSync("package.json", "{}");
        process.exit(require("child_process").spawnSync("tsc", flags, { stdio: "inherit" }).status ?? 1);
      }
      const ts = require(library);
      const translated = (module) => sources.map((source) => {
        const fileName = source.replace(/\.[cm]ts$/, ".ts"), text = fs.readFileSync(source, "utf8");
        const compilerOptions = {
          module, target: "es2022", esModuleInterop: true, inlineSourceMap: true, alwaysStrict: false,
        };
        const made = ts.transpileModule(text, { fileName, compilerOptions, reportDiagnostics: true });
        for (const { file, start, messageText } of made.diagnostics.filter((each) => each.file)) {
          const line = file.getLineAndCharacterOfPosition(start).line + 1;
          console.error(source + ":" + line + ": error: " + ts.flattenDiagnosticMessageText(messageText, " "));
          process.exitCode = 1;
        }
        const code = made.outputText.replace(
          /((?:require\(|from )["']\.\.?\/[^"']*?)(\.[cm]?[jt]s)?(["'])/g,
          (all, path, ending, quote) => fs.existsSync(require("path").join(source, "..", path.split(/["']/)[1] + ".ts"))
            || ending ? path + ".js" + quote : all);
        fs.writeFileSync(fileName.replace(/\.ts$/, ".js"), code);
        return code;
      });
      const needsModule = (code) => {  // For a top-level `await`, or `import.meta`.
        try { return !require("vm").compileFunction(code); } catch { return true; }
      };
      const isModule = translated("commonjs").some(needsModule) && !process.exitCode && translated("esnext");
      fs.writeFileSync("package.json", JSON.stringify({ type: isModule ? "module" : "commonjs" }));
    - "{prefix}"
    - "{sources}"
  run: node --enable-source-maps --stack-size={stack_kib} --max-old-space-size={heap_mib} {stem}.js
  env: {CONDA_PREFIX: "{prefix}"}  # conda's tsc finds itself by it.
  imports: '(?:\brequire\s*\(|\bfrom|\bimport\s*\(?)\s*["\x27](\.[^"\x27\n]*)'
  alternatives: {node: nodejs}
  out_of_memory: 'JavaScript heap out of memory|Fatal (JavaScript|process) (OOM|out of memory)'
  install: apt install nodejs node-typescript
  hello: 'const word: string = "hello"; console.log(word)'

zig:
  name: Zig
  extensions: [.zig]
  entry: '\bfn\s+main\s*\('
  sources: main
  fallback: true
  compile: zig build-exe -O ReleaseSafe -fstrip -femit-bin={binary} {main}
  run: "{binary}"
  env: {ZIG_GLOBAL_CACHE_DIR: "{scratch}/.zig", ZIG_LOCAL_CACHE_DIR: "{scratch}/.zig"}
  imports: '@import\s*\(\s*"([^"\n]+\.zig)"'
  version: version
  install: conda's zig
  # The library's way to print changes with each release, and a system call does not.
  hello: 'pub fn main() void { _ = @import("std").posix.system.write(1, "hello\n", 6); }'

# C# takes these commands where the .NET SDK is installed. Its compiler is called directly, which needs no network.
dotnet:
  name: C# on .NET
  tools: dotnet
  compile:
    - /bin/sh
    - -c
    - |
      for each in "$0"/sdk/*/Roslyn/bincore/csc.dll; do
        [ -z "$csc" ] || [ ${#each} -ge ${#csc} ] && csc=$each
      done
      for each in "$0"/shared/Microsoft.NETCore.App/*; do
        [ -z "$runtime" ] || [ ${#each} -ge ${#runtime} ] && runtime=$each
      done
      for each in "$runtime"/System*.dll "$runtime"/Microsoft.CSharp.dll "$runtime"/Microsoft.VisualBasic*.dll; do
        case $each in *.Native.dll) ;; *) echo "-r:\"$each\"" ;; esac
      done > .references
      for each in "" .Collections.Generic .IO .Linq .Threading.Tasks; do
        echo "global using System$each;"
      done > .usings.cs
      echo '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "'"${runtime##*/}"'"}}}' \
        > program.runtimeconfig.json
      exec dotnet exec "$csc" -nologo -noconfig -optimize+ -unsafe -nullable:annotations -codepage:65001 \
        -define:ONLINE_JUDGE -out:program.dll @.references .usings.cs "$@"
    - "{prefix}"
    - "{sources}"
  run: dotnet exec {build}/program.dll
  env:
    DOTNET_EnableDiagnostics: "0"
    DOTNET_EnableWriteXorExecute: "0"
    DOTNET_gcServer: "0"
    DOTNET_gcConcurrent: "0"
    DOTNET_GCgen0size: "400000"
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"
    DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "0"
    DOTNET_TieredPGO: "0"
  version: --list-sdks
  install: conda's dotnet-sdk
