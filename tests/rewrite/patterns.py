#!/usr/bin/env python3
"""Patterns find and keep what they should: patterns.py [FIRST_SEED [SEED_COUNT]].

Each seed makes a module of random arithmetic. grep must agree with a plain recursive matcher on
random patterns. Then sound rules rewrite the module, after which none of them may match, and
mlir-runner must print the same for it as before.
"""

import json
import random
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from loops import IRDB, printed_by, run

FUNCTIONS, OPS, PATTERNS = 50, 24, 60
VECTOR = "vector<2xi8>"
COMMUTATIVE = {"arith.addi", "arith.muli", "arith.xori", "arith.andi"}
# Unequal shares, so that joins start from any op of a pattern.
NAMES = ["arith.addi"] * 5 + ["arith.subi"] * 4 + ["arith.muli"] * 3 + ["arith.xori"] * 2 + [
    "arith.andi"]
NUMBERS = [0, 0, 1, 2, 2, -1]
RULES = [
    "arith.muli($x, 2) -> arith.shli($x, 1)",
    "arith.addi($x, 0) -> $x",
    "arith.subi($x, $x) -> 0",
    "arith.xori(arith.xori($x, $y), $y) -> $x",
    "arith.subi(arith.addi($x, $y), $y) -> $x",
    "arith.subi(arith.subi($x, $y), $z) -> arith.subi($x, arith.addi($y, $z))",
    "arith.subi($x, arith.subi($y, $z)) -> arith.addi($z, arith.subi($x, $y))",
    "arith.addi(arith.muli($x, $y), arith.muli($x, $z)) -> arith.muli($x, arith.addi($y, $z))",
    "arith.addi($d:arith.subi(_, _), $d) -> arith.shli($d, 1)",
    "arith.muli($x, -1) -> arith.subi(0, $x)",
    "arith.andi($x, $y) -> arith.subi(arith.addi($x, $y), arith.ori($x, $y))",
]


@dataclass(eq=False)
class Node:
    """A value of the program, or a term of a pattern: there, `name` is its $name or empty."""

    name: str
    op: str = ""
    operands: list = field(default_factory=list)
    number: int | None = None
    has_rest: bool = False

    def __str__(self):
        operands = [*map(str, self.operands), *["..."] * self.has_rest]
        core = (f"{self.op}({', '.join(operands)})" if self.op
                else "" if self.number is None else str(self.number))
        return ":".join(filter(None, [self.name and f"${self.name}", core])) or "_"


def draw_function(rng, index):
    """Its text and its ops. It prints a few of the values, so that others can die."""
    type = rng.choice(["i32", "i64", VECTOR])

    def constant(name, number):
        value = f"dense<{number}>" if type == VECTOR else number
        return f"{name} = arith.constant {value} : {type}"

    values = [Node(f"%a{index}"), Node(f"%b{index}")]
    numbers = [Node(f"%c{index}_{i}", number=number) for i, number in enumerate(NUMBERS)]
    lines = [f"func.func @f{index}(%a{index}: {type}, %b{index}: {type}) {{",
             *(constant(node.name, node.number) for node in numbers)]
    for i in range(OPS):
        operands = [rng.choice(numbers if rng.random() < 0.2 else values[-3:]) for _ in range(2)]
        values.append(Node(f"%v{index}_{i}", rng.choice(NAMES), operands))
        lines.append(f"{values[-1].name} = {values[-1].op} "
                     f"{', '.join(node.name for node in operands)} : {type}")
    for node in [*values[4::4], values[-1]]:
        lines += ([f"vector.print {node.name} : {type}"] if type != VECTOR else
                  [f"{node.name}_bits = llvm.bitcast {node.name} : {type} to i16",
                   f"vector.print {node.name}_bits : i16"])
    call = [constant(f"%{name}{index}", rng.randint(-99, 99)) for name in "xy"]
    call.append(f"func.call @f{index}(%x{index}, %y{index}) : ({type}, {type}) -> ()")
    return "\n".join([*lines, "return", "}"]), "\n".join(call), values[2:]


def draw_pattern(rng, value, names, depth):
    """A pattern that is like the value, and may well not match it."""
    term = Node("")
    if value.op and (depth == 0 or depth < 3 and rng.random() < 0.55):
        operands = rng.sample(value.operands, 2) if rng.random() < 0.3 else value.operands
        term.op, term.has_rest = value.op, rng.random() < 0.15
        term.operands = [draw_pattern(rng, operand, names, depth + 1)
                         for operand in operands[:2 - term.has_rest]]
    elif value.number is not None and rng.random() < 0.7:
        term.number = value.number
    if rng.random() < (0.2 if term.op or term.number is not None else 0.8):
        term.name = names.setdefault(value, f"n{len(names)}")
    return term


def bindings(term, value, bound):
    """Each way in which the term matches, with operands in the pattern's order first."""
    if term.name and bound.get(term.name, value) is not value:
        return
    bound = {**bound, term.name: value} if term.name else bound
    if not term.op:
        yield from [bound] * (term.number in (None, value.number))
    elif term.op == value.op:
        for operands in [value.operands, value.operands[::-1]][:1 + (term.op in COMMUTATIVE)]:
            yield from all_bindings(list(zip(term.operands, operands)), bound)


def all_bindings(pairs, bound):
    if not pairs:
        yield bound
    for more in bindings(*pairs[0], bound) if pairs else []:
        yield from all_bindings(pairs[1:], more)


def grep(db, pattern):
    return json.loads(run(IRDB, "grep", db, pattern, "--format", "json"))


def check_grep(rng, db, ops):
    """Gives how many patterns matched more than the op that they were drawn from."""
    general = 0
    for _ in range(PATTERNS):
        pattern = draw_pattern(rng, rng.choice(ops), {}, 0)
        expected = [(op.name, {name: value.name for name, value in bound.items()})
                    for op in ops if (bound := next(bindings(pattern, op, {}), None)) is not None]
        found = [(row["text"].split()[0], dict(list(row.items())[3:])) for row in grep(db, pattern)]
        if found != expected:
            sys.exit(f"{pattern}\nexpected {expected}\nfound    {found}")
        general += len(found) > 1
    return general


def check(seed, folder):
    """Exits on a difference. Gives the rules that matched."""
    rng = random.Random(seed)
    definitions, calls, ops = zip(*(draw_function(rng, i) for i in range(FUNCTIONS)))
    program = "\n".join([*definitions, "func.func @main() {", *calls, "return", "}"])
    db = folder / f"{seed}.db"
    run(IRDB, "import", db, "-", stdin=program)
    if check_grep(rng, db, sum(ops, [])) < PATTERNS // 4:
        sys.exit(f"seed {seed}: too few patterns match anything")
    used = set()
    for rule in rng.sample(RULES, len(RULES)):
        used |= {rule} if "match" in run(IRDB, "rewrite", db, rule) else set()
        if left := grep(db, rule.split("->")[0]):
            sys.exit(f"seed {seed}: {rule} leaves {left[0]}")
    run(IRDB, "check", db)
    result = run(IRDB, "export", db)
    if printed_by(program) != printed_by(result):
        sys.exit(f"seed {seed}: the rules change what the program prints")
    (folder / "replay.mlir").write_text(run(IRDB, "log", db, "--script"))
    run(IRDB, "restore", db, 1)
    run(IRDB, "apply", db, folder / "replay.mlir")
    if run(IRDB, "export", db) != result:
        sys.exit(f"seed {seed}: the replay gives other IR")
    return used


def main():
    first, count = ([int(word) for word in sys.argv[1:]] + [0, 2][len(sys.argv) - 1:])[:2]
    with tempfile.TemporaryDirectory() as folder:
        used = set().union(*(check(seed, Path(folder)) for seed in range(first, first + count)))
    if idle := set(RULES) - used:
        sys.exit(f"these never matched: {'; '.join(sorted(idle))}")


if __name__ == "__main__":
    main()
