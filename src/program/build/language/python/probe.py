"""Checks a program's syntax, and prints what twinjudge needs to run it, one fact per line.

    python probe.py PROGRAM

It also runs under Python 2, so its annotations are comments.
"""
import ast
import os
import sys
import traceback

# The server can check or reset all the state that these modules offer to a program.
STATELESS_MODULES = frozenset((
    "__future__", "array", "bisect", "builtins", "cmath", "collections", "copy", "dataclasses", "datetime", "enum", "fractions",
    "functools", "graphlib", "heapq", "io", "itertools", "math", "operator", "random", "re", "statistics", "string",
    "sys", "typing",
))

# These reach other modules, or change the interpreter.
STATEFUL_NAMES = frozenset((
    "__import__", "addaudithook", "breakpoint", "eval", "exec", "getallocatedblocks", "modules", "setprofile",
    "setswitchinterval", "settrace",
))


def list_standard_modules():
    # type: () -> set[str]
    root = os.path.dirname(os.__file__)
    directories = [path for path in sys.path if path.startswith(root) and "-packages" not in path]
    files = [name for path in filter(os.path.isdir, directories) for name in os.listdir(path)]
    return {name.split(".")[0] for name in files}.union(sys.builtin_module_names)


def list_imports(node):
    # type: (ast.AST) -> list[str]
    """Returns `module` for `import module`, and `module:name` for `from module import name`."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return [node.module + ":" + alias.name for alias in node.names]
    return []


def get_root_module(name):
    # type: (str) -> str
    return name.split(":")[0].split(".")[0]


def is_stateless(tree):
    # type: (ast.Module) -> bool
    """Whether one process can execute the program repeatedly. The coverage runtime cleans up after itself."""
    statements = [node for node in tree.body if getattr(node, "name", "") != "_twinjudge_start"]
    nodes = [node for statement in statements for node in ast.walk(statement)]
    names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    modules = set()  # type: set[str]
    for node in nodes:
        if isinstance(node, ast.Import):
            # Templates import modules that they never use.
            used = [alias for alias in node.names if (alias.asname or get_root_module(alias.name)) in names]
            modules.update(get_root_module(alias.name) for alias in used)
        elif isinstance(node, ast.ImportFrom):
            modules.add(get_root_module(node.module or ""))
            names.update(alias.name for alias in node.names)
    return modules <= STATELESS_MODULES and not names & STATEFUL_NAMES


with open(sys.argv[1], "rb") as source:
    text = source.read()
try:
    compile(text, sys.argv[1], "exec")
except (SyntaxError, ValueError) as error:
    sys.exit("".join(traceback.format_exception_only(type(error), error)))

print("interpreter " + sys.executable)
if sys.platform == "linux" and hasattr(os, "register_at_fork"):
    print("forkable")
standard_modules = list_standard_modules()
tree = ast.parse(text)
if is_stateless(tree):
    print("stateless")
for node in ast.walk(tree):
    for name in list_imports(node):
        if get_root_module(name) not in standard_modules:
            print("other " + name)
        elif node in tree.body or get_root_module(name) in STATELESS_MODULES:
            print("standard " + name)
