"""The commands. A command's module has `define_NAME(parser)` and `run_NAME(arguments)`."""

COMMANDS = {  # Its module, and what it does.
    "demo": ("demo", "grade the bundled solutions of a bundled problem, and write the report"),
    "run": ("run", "run a program on the tests beside it, or on what you type"),
    "grade": ("grade", "grade candidates, or a whole class, case by case"),
    "stress": ("stress", "find a counterexample and shrink it"),
    "ports": ("ports", "check ports in other languages against the reference"),
    "infer": ("infer", "learn the input format from the tests, and print it as a `read`"),
    "similar": ("similar", "list the pairs of sources that are most alike"),
    "audit": ("audit", "measure how strong a problem's tests are"),
    "listen": ("listen", "take problems from the Competitive Companion browser extension"),
    "list": ("authoring", "list the problems"),
    "new": ("authoring", "write a small working problem to start from"),
    "generate": ("authoring", "build a problem's inputs and answers"),
    "solve": ("authoring", "run the reference, from standard input to standard output"),
    "validate": ("authoring", "check inputs against the format and bounds"),
    "report": ("report", "render a saved result"),
    "export": ("export", "write a problem as an ICPC package"),
    "doctor": ("demo", "try each language, and show which protections are active"),
    "completion": ("completion", "print the script that completes these commands in a shell"),
}
