#!/usr/bin/env python3
"""Loop transforms keep what a program prints: loops.py [FIRST_SEED [SEED_COUNT]].

Each seed makes a module of random loop nests and a script of random transforms for them. irdb
applies the script, and mlir-runner runs the module as it was and as it is.
"""

import itertools
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

IRDB = os.environ.get("IRDB", "build/irdb")
OPT = shutil.which("mlir-opt-22") or sys.exit("loops.py: install mlir-22-tools")
LLVM = Path(OPT).resolve().parent.parent
LOWER = ["--lower-affine", "--convert-scf-to-cf", "--convert-vector-to-llvm", "--convert-to-llvm",
         "--reconcile-unrealized-casts"]
FUNCTIONS, CALLS, ROUNDS, MOST_TRIPS = 100, 4, 3, 14
WIDTHS = {"index": 64, "i64": 64, "i32": 32, "i16": 16, "i8": 8}
LOG = "memref<i64>"
ANY = "!transform.any_op"
FOR = '!transform.op<"scf.for">'
TRANSFORMS = {
    "coalesce": f"coalesce % : ({ANY}) -> {ANY}",
    "outline": f'outline % {{func_name = "main"}} : ({ANY}) -> ({ANY}, {ANY})',
    "peel": f"peel % : ({FOR}) -> ({ANY}, {ANY})",
    "front": f"peel % {{peel_front = true}} : ({FOR}) -> ({ANY}, {ANY})",
    "promote": f"promote_if_one_iteration % : {ANY}",
    **{f"unroll{factor}": f"unroll % {{factor = {factor}}} : {ANY}" for factor in range(1, 5)},
}

# Folds a number into a hash that depends on the order.
NOTE = f"""func.func private @note(%log: {LOG}, %number: i64) {{
  %prime = arith.constant 1099511628211 : i64
  %old = memref.load %log[] : {LOG}
  %mixed = arith.addi %old, %number : i64
  %new = arith.muli %mixed, %prime : i64
  memref.store %new, %log[] : {LOG}
  return
}}"""


@dataclass
class Loop:
    is_affine: bool
    type: str
    is_unsigned: bool
    is_small: bool  # its induction variable stays near 0, so it can bound another loop
    induction: str
    end: int = 0  # the line that closes it
    tile: str = ""  # the operands of the affine.min that tiling would leave


def draw_range(rng, loop, fixed):
    """A lower bound, an upper bound and a step that agree with `fixed`, and that never wrap."""
    width = WIDTHS[loop.type]
    least, most = (0, 2**width - 1) if loop.is_unsigned else (-2**(width - 1), 2**(width - 1) - 1)
    reach = 2**min(width, 61)
    for _ in range(200):
        starts = [0, 0, 1, rng.randint(-9, 9)]
        steps = [1, 1, 2, 3, 4, 5]
        if not loop.is_small:
            starts += [least + rng.randint(0, 9), most - rng.randint(0, 40),
                       (least + most) // 2 - 3]
            steps += [rng.randint(1, reach // 8), rng.randint(1, reach // 3)]
        lower, step = fixed.get(0, rng.choice(starts)), fixed.get(2, rng.choice(steps))
        span = rng.choice([-4, -2, -1, 0, 1, 1, 2, 3, 4, 5, 6, 8, 13]) * step
        span -= rng.choice([0, rng.randrange(step)])
        upper = fixed.get(1, lower + span)
        if 1 in fixed and 0 not in fixed:
            lower = upper - span
        trips = max(0, -((lower - upper) // step))
        ends = [lower, upper, lower + trips * step]
        if width == 64:  # run-time bounds are taken to be well away from wrapping
            ends += [min(ends) - 20 * step * (not loop.is_unsigned), max(ends) + 20 * step]
        if trips <= MOST_TRIPS and least <= min(ends) and max(ends) <= most:
            return lower, upper, step
    return None


class Function:
    """A loop nest, the arguments to call it with, and the transforms to apply to it."""

    def __init__(self, rng, name):
        self.rng, self.name = rng, name
        self.count = 0
        self.parameters = []  # of (name, type, a number for each call)
        self.constants, self.lines, self.loops = [], [], []
        self.is_perfect = rng.random() < 0.5
        self.style = self.draw_style()
        inits = [self.constant(7 * i + 2, "i64") for i in range(rng.choice([0, 0, 1, 2, 3]))]
        for result in self.nest([], inits, rng.randint(2 if self.is_perfect else 1, 3)):
            self.note(result)
        self.transforms = [self.draw_transform() for _ in range(rng.choice([1, 1, 2, ROUNDS]))]
        for loop in self.loops:
            tags = [f"{kind}_{turn}" for turn, (kind, target) in enumerate(self.transforms)
                    if target is loop]
            self.lines[loop.end] += f" {{{', '.join(tags)}}}"

    def draw_style(self):
        if self.rng.random() < 0.25:
            return True, "index", False
        return False, self.rng.choice(["index"] * 4 + list(WIDTHS)), self.rng.random() < 0.2

    def fresh(self):
        self.count += 1
        return f"%v{self.count}"

    def emit(self, text, lines=None):
        name = self.fresh()
        (self.lines if lines is None else lines).append(f"{name} = {text}")
        return name

    def constant(self, number, type):
        return self.emit(constant(number, type), self.constants)

    def note(self, value):
        self.lines.append(f"func.call @note(%log, {value}) : ({LOG}, i64) -> ()")

    def bounds(self, loop):
        """The lower bound, upper bound and step: each a number, or the name of a parameter."""
        while True:
            first = draw_range(self.rng, loop, {})
            is_fixed = [self.rng.random() < 0.6, self.rng.random() < 0.5,
                        loop.is_affine or self.rng.random() < 0.75]
            fixed = {i: first[i] for i in range(3) if is_fixed[i]}
            calls = [draw_range(self.rng, loop, fixed) for _ in range(CALLS)]
            if all(calls):
                break
        for i in range(3):
            if i not in fixed:
                fixed[i] = self.fresh()
                self.parameters.append((fixed[i], loop.type, [call[i] for call in calls]))
        return [fixed[i] for i in range(3)]

    def scf_header(self, loop, around):
        bounds = self.bounds(loop)
        lower, upper, step = (b if isinstance(b, str) else self.constant(b, loop.type)
                              for b in bounds)
        if loop.type == "index" and not loop.is_unsigned:
            if loop.is_small and around and self.rng.random() < 0.3:
                outer = self.rng.choice(around)
                lower, upper = self.rng.choice([(outer.induction, upper), (lower, outer.induction)])
            elif self.rng.random() < 0.15:  # a range that is provably in order
                upper = self.emit(f"arith.maxsi {upper}, {lower} : index", self.constants)
            loop.tile = f"({loop.induction})[{upper}, {step}]"
        sign = "unsigned " if loop.is_unsigned else ""
        return f"scf.for {sign}{loop.induction} = {lower} to {upper} step {step}"

    def affine_header(self, loop, around):
        lower, upper, step = self.bounds(loop)
        if self.is_perfect and self.rng.random() < 0.8:
            return f"affine.for {loop.induction} = 0 to {upper if step < 3 else 3}"
        dimensions = [outer.induction for outer in around if outer.is_affine]
        roll = self.rng.random()
        if dimensions and roll < 0.4:
            start = self.rng.choice(dimensions)
            lower = self.rng.choice([lower, f"affine_map<(d0) -> (d0)>({start})"])
            upper = f"affine_map<(d0) -> (d0 + {self.rng.randint(-2, 7)})>({start})"
        elif isinstance(upper, str) and roll < 0.6:
            upper = f"min affine_map<()[s0] -> (s0 * {self.rng.choice([1, 2, 4])}, 12)>()[{upper}]"
        return f"affine.for {loop.induction} = {lower} to {upper} step {step}"

    def work(self, loops, values):
        """Notes the induction variables and some of the values, and gives new values."""
        made = []
        for loop in loops:
            extension = "extui" if loop.is_unsigned else "extsi"
            cast = "index_cast" if loop.type == "index" else extension
            made.append(loop.induction if loop.type == "i64" else
                        self.emit(f"arith.{cast} {loop.induction} : {loop.type} to i64"))
            if loop.tile and self.rng.random() < 0.5:
                size = self.emit(self.rng.choice([
                    "affine.min affine_map<(d0)[s0, s1] -> (s1, s0 - d0)>",
                    "affine.min affine_map<(d0)[s0, s1] -> (s0 - d0, 3)>",
                    "affine.min affine_map<(d0)[s0, s1] -> (s1 + 1, s0 - d0)>",
                    "affine.min affine_map<(d0)[s0, s1] -> (2, (s0 - d0) floordiv 2)>",
                    "affine.max affine_map<(d0)[s0, s1] -> (1 - s1, d0 - s0)>"]) + loop.tile)
                made.append(self.emit(f"arith.index_cast {size} : index to i64"))
        made += [self.emit(f"arith.addi {value}, {self.rng.choice(made)} : i64")
                 for value in values]
        for value in made:
            if self.rng.random() < 0.9:
                self.note(value)
        return made

    def nest(self, outer, inits, depth, visible=()):
        """Adds a loop, with `depth - 1` more inside it, and gives its results."""
        rng = self.rng
        style = self.style if rng.random() < 0.85 else self.draw_style()
        loop = Loop(*style, style[0] or rng.random() < 0.6, self.fresh())
        self.loops.append(loop)
        around = [o for o in outer if o.is_small and o.type == "index"]
        header = (self.affine_header if loop.is_affine else self.scf_header)(loop, around)
        result, arguments = self.fresh(), [self.fresh() for _ in inits]
        types = ", ".join(["i64"] * len(inits))
        if inits:
            pairs = ", ".join(f"{a} = {i}" for a, i in zip(arguments, inits))
            header = f"{result}:{len(inits)} = {header} iter_args({pairs}) -> ({types})"
        self.lines.append(header + (" {" if loop.type == "index" else f" : {loop.type} {{"))

        loops, seen = outer + [loop], list(visible) if rng.random() < 0.3 else []
        made = self.work(loops, arguments + seen) if depth == 1 or not self.is_perfect else []
        is_regular = self.is_perfect and rng.random() < 0.85
        yielded = made[len(made) - len(inits):]
        if depth > 1:
            passed = arguments if is_regular else rng.sample(arguments, len(arguments))
            yielded = self.nest(loops, passed, depth - 1, [*visible, *arguments])
        if depth == 1 or not is_regular:
            yielded = [rng.choice([value, value, rng.choice(made + arguments + inits)])
                       for value in rng.sample(yielded, len(yielded))]
        if inits:
            self.lines.append(f"{'affine' if loop.is_affine else 'scf'}.yield "
                              f"{', '.join(yielded)} : {types}")
        loop.end = len(self.lines)
        self.lines.append("}")
        return [f"{result}#{i}" for i in range(len(inits))]

    def draw_transform(self):
        """A key of TRANSFORMS, and the loop to apply it to."""
        rng = self.rng
        if self.is_perfect and rng.random() < 0.6:
            return "coalesce", rng.choice(self.loops[:-1])
        loop = rng.choice(self.loops)
        kinds = ["outline", "unroll1", "unroll2", "unroll3", "unroll4"]
        if not loop.is_affine:
            kinds += ["peel", "front"] * 2 + ["promote"]
        return rng.choice(kinds), loop

    def definition(self):
        parameters = "".join(f", {name}: {type}" for name, type, _ in self.parameters)
        return "\n".join([f"func.func @{self.name}(%log: {LOG}{parameters}) {{",
                          *self.constants, *self.lines, "return", "}"])

    def calls(self):
        lines = []
        types = "".join(f", {type}" for _, type, _ in self.parameters)
        for call in range(CALLS):
            arguments = ""
            for name, type, numbers in self.parameters:
                arguments += f", {name}_{self.name}_{call}"
                lines.append(f"{name}_{self.name}_{call} = {constant(numbers[call], type)}")
            lines.append(f"func.call @{self.name}(%log{arguments}) : ({LOG}{types}) -> ()")
        return "\n".join([f"memref.store %one, %log[] : {LOG}", *lines,
                          f"%hash_{self.name} = memref.load %log[] : {LOG}",
                          f"vector.print %hash_{self.name} : i64"])


def script():
    """In each round, every transform is applied to the loops that are tagged for it."""
    lines = ["transform.sequence failures(suppress) {", f"^bb0(%root: {ANY}):"]
    for turn, (kind, text) in itertools.product(range(ROUNDS), TRANSFORMS.items()):
        handle = f"%{kind}_{turn}"
        lines += [f"{handle} = transform.structured.match attributes {{{kind}_{turn}}} in %root "
                  f": ({ANY}) -> {FOR if FOR in text else ANY}",
                  f"transform.loop.{text.replace('%', handle)}"]
    return "\n".join(lines + ["}"])


def constant(number, type):
    half = 2**(WIDTHS[type] - 1)
    return f"arith.constant {(number + half) % (2 * half) - half} : {type}"


def run(*command, stdin=None):
    done = subprocess.run([str(word) for word in command], input=stdin, capture_output=True,
                          text=True, timeout=120, env={**os.environ, "IRDB_OPT": "none"})
    if done.returncode:
        sys.exit(f"{Path(command[0]).name} {command[1]}: exit {done.returncode}\n"
                 f"{done.stdout[:1000]}{done.stderr[:3000]}")
    return done.stdout


def printed_by(program):
    return run(LLVM / "bin/mlir-runner", "-e", "main", "--entry-point-result=void",
               f"--shared-libs={next(LLVM.glob('lib/libmlir_c_runner_utils.so.*'))}",
               stdin=run(OPT, *LOWER, stdin=program)).split()


def functions_in(module):
    found = re.findall(r"^(  func\.func @(\w+).*?^  })", module, re.M | re.S)
    return {name: text for text, name in found}


def check(seed, folder):
    """Exits on a difference. Gives the kinds of transform that were seen to change something."""
    rng = random.Random(seed)
    functions = [Function(rng, f"f{i}") for i in range(FUNCTIONS)]
    program = "\n".join([NOTE, *(f.definition() for f in functions), "func.func @main() {",
                         f"%log = memref.alloca() : {LOG}", "%one = arith.constant 1 : i64",
                         *(f.calls() for f in functions), "return", "}"])
    source, schedule, db = (folder / f"{seed}.{ending}" for ending in ("mlir", "script.mlir", "db"))
    source.write_text(program)
    schedule.write_text(script())
    run(IRDB, "import", db, source)
    before = functions_in(run(IRDB, "export", db))
    run(IRDB, "apply", db, schedule)
    run(IRDB, "check", db)
    result = run(IRDB, "export", db)
    after = functions_in(result)
    for function, old, new in zip(functions, printed_by(program), printed_by(result), strict=True):
        if old != new:
            sys.exit("\n".join([f"seed {seed}: the transforms change what this prints",
                                before[function.name], after[function.name], function.calls()]))
    return {f.transforms[0][0] for f in functions
            if len(f.transforms) == 1 and before[f.name] != after[f.name]}


def main():
    first, count = ([int(word) for word in sys.argv[1:]] + [0, 2][len(sys.argv) - 1:])[:2]
    with tempfile.TemporaryDirectory() as folder:
        seen = set().union(*(check(seed, Path(folder)) for seed in range(first, first + count)))
    if idle := {"coalesce", "outline", "peel", "front", "unroll2", "unroll3"} - seen:
        sys.exit(f"these never changed anything: {', '.join(sorted(idle))}")


if __name__ == "__main__":
    main()
