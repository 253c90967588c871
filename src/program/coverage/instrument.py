"""Rewrites a program to count its edges and record its comparisons. It needs Python 3.9.

    python instrument.py PROGRAM RUNTIME OUTPUT LINE_TABLE

Unlike a tracer, this works the same in CPython and PyPy, and sees the operands of comparisons.
"""

from __future__ import annotations

import ast
import sys

# The globals that receive the result of `_twinjudge_start`.
HOOK_NAMES = [f"_twinjudge_{name}" for name in ("counts", "count", "compare", "operator", "subject", "write")]
HIT_COUNTS, COUNT_EDGE, COMPARE, OPERATOR_MODULE, GET_SUBJECT, WRITE_RECORD = HOOK_NAMES

OPERATIONS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
BLOCK_FIELDS = ("body", "orelse", "finalbody")


def create_call(function: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(function, ast.Load()), list(arguments), [])


def list_own_lines(node: ast.AST) -> set[int]:
    """The lines of `node`, without those of the statements nested in it."""
    lines = {node.lineno} if hasattr(node, "lineno") else set()
    if isinstance(node, ast.expr):
        return set(range(node.lineno, (node.end_lineno or node.lineno) + 1))
    children = (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.stmt))
    return lines.union(*map(list_own_lines, children))


class Instrumenter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.edge_count = 0
        self.site_count = 0
        self.edges_by_line: dict[int, set[int]] = {}
        self.statement_lines: set[int] = set()

    def allocate_edge(self) -> int:
        self.edge_count += 1
        return self.edge_count - 1

    def instrument_block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """Adds a counter at the start, and after each compound statement."""
        result: list[ast.stmt] = []
        edge = None
        for statement in statements:
            if edge is None:
                edge = self.allocate_edge()
                result += ast.parse(f"{HIT_COUNTS}[{edge}] += 1").body
            for line in list_own_lines(statement):
                self.edges_by_line.setdefault(line, set()).add(edge)
            self.statement_lines.add(statement.lineno)
            result.append(self.visit(statement))
            if hasattr(statement, "body") or hasattr(statement, "cases"):
                edge = None
        return result

    def instrument_branch(self, expression: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.Or(), [create_call(COUNT_EDGE, ast.Constant(self.allocate_edge())), expression])

    def create_comparison(self, operation: str, left: ast.expr, right: ast.expr) -> ast.expr:
        self.site_count += 1
        return create_call(COMPARE, ast.Constant(self.site_count), ast.Name(operation, ast.Load()), left, right)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        blocks = {name: block for name in BLOCK_FIELDS if isinstance(block := getattr(node, name, None), list)}
        for name in blocks:
            setattr(node, name, [])
        super().generic_visit(node)
        for name, block in blocks.items():
            setattr(node, name, self.instrument_block(block))

        if isinstance(node, ast.IfExp):
            node.body, node.orelse = map(self.instrument_branch, (node.body, node.orelse))
        elif isinstance(node, ast.BoolOp):
            node.values[1:] = map(self.instrument_branch, node.values[1:])
        elif isinstance(node, ast.Lambda):
            node.body = self.instrument_branch(node.body)
        elif isinstance(node, (ast.ListComp, ast.SetComp, ast.GeneratorExp)):
            node.elt = self.instrument_branch(node.elt)
        elif isinstance(node, ast.DictComp):
            node.key = self.instrument_branch(node.key)
        elif isinstance(node, ast.Compare):
            return self.instrument_comparison(node)
        elif isinstance(node, ast.Call) and ast.unparse(node.func) in ("os._exit", "_exit"):
            node.args = [create_call(WRITE_RECORD, *node.args)]  # It skips `atexit`.
        elif sys.version_info >= (3, 10) and isinstance(node, ast.Match):
            for pattern in (child for case in node.cases for child in ast.walk(case.pattern)):
                if isinstance(pattern, ast.MatchValue) and isinstance(pattern.value, ast.Constant):
                    node.subject = self.create_comparison(GET_SUBJECT, node.subject, pattern.value)
        return node

    def instrument_comparison(self, node: ast.Compare) -> ast.expr:
        """Splits a chain like `a < b < c` only if evaluating `b` twice has no side effect."""
        operands = [node.left, *node.comparators]
        can_split = all(isinstance(operand, (ast.Name, ast.Constant)) for operand in operands[1:-1])
        if not can_split or any(type(operator) not in OPERATIONS for operator in node.ops):
            return node
        calls = [
            self.create_comparison(f"{OPERATOR_MODULE}.{OPERATIONS[type(operator)]}", left, right)
            for operator, left, right in zip(node.ops, operands, operands[1:])
        ]
        return ast.BoolOp(ast.And(), calls) if len(calls) > 1 else calls[0]


def is_future_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


def main() -> None:
    if not hasattr(ast, "unparse"):
        sys.exit("coverage needs Python 3.9 or later")
    sys.setrecursionlimit(20_000)
    _, program_path, runtime_path, output_path, table_path = sys.argv
    with open(program_path, "rb") as program, open(runtime_path) as runtime_file:
        source, runtime = program.read(), ast.parse(runtime_file.read())
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError):
        # The release build also accepts comments in an undeclared encoding.
        statements = ast.parse(source.decode(errors="replace")).body

    instrumenter = Instrumenter()
    body = instrumenter.instrument_block([it for it in statements if not is_future_import(it)])
    # The runtime's annotations are never evaluated, but the program's must keep their meaning.
    start_function = runtime.body[-1]
    for node in ast.walk(start_function):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    start_call = ast.parse(f"{', '.join(HOOK_NAMES)} = _twinjudge_start({instrumenter.edge_count})").body
    module = ast.Module([*filter(is_future_import, statements), start_function, *start_call, *body], [])

    shebang = source.splitlines()[0].decode(errors="replace") if source.startswith(b"#!") else ""
    with open(output_path, "w", encoding="utf-8") as output, open(table_path, "w") as table:
        print(shebang, ast.unparse(ast.fix_missing_locations(module)), sep="\n", file=output)
        for line in sorted(instrumenter.statement_lines):
            print(line, *sorted(instrumenter.edges_by_line[line]), file=table)


main()
