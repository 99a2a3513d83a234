"""The commands. Each has a module of its name, with its function of the API and its `COMMAND`."""

COMMANDS = {
    "demo": "grade the bundled solutions of a bundled problem, and write the report",
    "run": "run a program on the tests beside it, or on what you type",
    "grade": "grade candidates, or a whole class, case by case",
    "stress": "find a counterexample and shrink it",
    "ports": "check ports in other languages against the reference",
    "infer": "learn the input format from the statement and the tests, and print it as a `read`",
    "kit": "write what students need to check their work: the visible tests and the settings",
    "similar": "list the pairs of sources that are most alike",
    "audit": "measure how strong a problem's tests are",
    "strengthen": "write the tests that expose wrong programs which pass",
    "listen": "take problems from the Competitive Companion browser extension",
    "list": "list the problems",
    "new": "write a small working problem to start from",
    "generate": "build a problem's inputs and answers",
    "solve": "run the reference, from standard input to standard output",
    "validate": "check inputs against the format and bounds",
    "report": "render a saved result",
    "export": "write a problem as an ICPC package",
    "doctor": "try each language, and show which protections are active",
    "completion": "print the script that completes these commands in a shell",
}
