"""The mutants of the trusted code: one small change each, inside one function or declaration."""

import ast
import copy
import gc
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType

SWAPS = {
    ast.Lt: [ast.LtE],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
}
CALLS = {"all": "any", "any": "all", "min": "max", "max": "min"}
GUARDS = {"require", "expect", "within"}


def changes(node):
    """Each replacement for this node."""
    if isinstance(node, ast.Compare):
        for at, operator in enumerate(node.ops):
            for swap in SWAPS[type(operator)]:
                yield ast.Compare(
                    node.left, [*node.ops[:at], swap(), *node.ops[at + 1 :]], node.comparators
                )
    elif isinstance(node, ast.BinOp):
        for swap in SWAPS.get(type(node.op), ()):
            yield ast.BinOp(node.left, swap(), node.right)
    elif isinstance(node, ast.AugAssign):
        for swap in SWAPS.get(type(node.op), ()):
            yield ast.AugAssign(node.target, swap(), node.value)
    elif isinstance(node, ast.BoolOp):
        for at in range(len(node.values)):
            rest = node.values[:at] + node.values[at + 1 :]
            yield rest[0] if len(rest) == 1 else ast.BoolOp(node.op, rest)
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not | ast.USub):
        yield node.operand
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield ast.Constant(not node.value if isinstance(node.value, bool) else node.value + 1)
    elif isinstance(node, ast.Name) and node.id in CALLS:
        yield ast.Name(CALLS[node.id], node.ctx)
    elif isinstance(node, ast.Raise) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    ):
        yield ast.Pass()


def behaviour(node):
    """The nodes beneath this one, less messages, annotations and `strict=True`."""
    yield node
    if isinstance(node, ast.Raise | ast.JoinedStr | ast.arguments):
        return
    if isinstance(node, ast.keyword) and node.arg == "strict":
        return
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Call) and getattr(node.func, "id", None) in GUARDS:
        children = node.args[:-1]
    if isinstance(node, ast.AnnAssign):
        children = [node.value] if node.value else []
    if isinstance(node, ast.FunctionDef):
        children = node.body
    for child in children:
        yield from behaviour(child)


def functions(tree):
    for node in tree.body:
        for member in node.body if isinstance(node, ast.ClassDef) else [node]:
            if isinstance(member, ast.FunctionDef):
                yield member


@dataclass(frozen=True)
class Mutant:
    file: Path
    function: ast.FunctionDef
    node: ast.AST
    replacement: ast.AST
    repeat: int
    """How many earlier mutants of the function read the same."""

    @property
    def lines(self):
        return range(self.node.lineno, self.node.end_lineno + 1)

    def name(self, root):
        before, after = (
            " ".join(ast.unparse(n).split())[:70] for n in (self.node, self.replacement)
        )
        place = f"{self.file.relative_to(root / 'certify').as_posix()} {self.function.name}"
        return f"{place}: {before} -> {after}" + f" #{self.repeat + 1}" * bool(self.repeat)

    def install(self):
        """Swap the running function's code."""
        tree = copy.deepcopy(parsed(self.file), {id(self.node): self.replacement})
        module = compile(ast.fix_missing_locations(tree), str(self.file), "exec")
        line = min(node.lineno for node in (self.function, *self.function.decorator_list))
        key = (str(self.file), self.function.name, line)
        live_functions()[key].__code__ = next(code for code in codes(module) if key_of(code) == key)


def key_of(code):
    return code.co_filename, code.co_name, code.co_firstlineno


def codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


@cache
def live_functions():
    return {key_of(f.__code__): f for f in gc.get_objects() if type(f) is FunctionType}


@cache
def parsed(file):
    return ast.parse(file.read_text(encoding="utf-8"))


def mutants_of(file):
    for function in functions(parsed(file)):
        seen = []
        for node in behaviour(function):
            for replacement in changes(node):
                text = [" ".join(ast.unparse(n).split())[:70] for n in (node, replacement)]
                yield Mutant(file, function, node, replacement, seen.count(text))
                seen.append(text)
