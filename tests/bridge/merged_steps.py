#!/usr/bin/env python3
"""A step that a merge reviews from its trees is what a review of the tables would make of it.

What it records of each op is held to the states before and after it, on a module large enough to
be written without triggers, and the faults that it finds are held to those that `check` finds.
"""

import csv
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from transcript import IRDB, OPT  # noqa: E402

PASSES = "cse,convert-scf-to-cf,convert-arith-to-llvm,convert-func-to-llvm"
STATE = """
    SELECT o.id, o.parent || ' ' || o.block, json_array(
        o._attrs,
        (SELECT group_concat(value) FROM uses WHERE op = o.id),
        (SELECT group_concat(block) FROM successors WHERE op = o.id),
        (SELECT group_concat(id || ':' || type) FROM "values" WHERE op = o.id),
        (SELECT group_concat(b.id || ':' || b.idx || ':' || coalesce(
                    (SELECT group_concat(id || ':' || type) FROM "values" WHERE block = b.id), ''))
         FROM regions AS r JOIN blocks AS b ON b.region = r.id WHERE r.op = o.id))
    FROM ops AS o"""

SOUND = """module {
  func.func private @callee(i32) -> i32
  func.func @caller(%x: i32) -> i32 {
    %r = call @callee(%x) : (i32) -> i32
    return %r : i32
  }
  func.func @branches(%c: i1, %x: i32) -> i32 {
    %a = arith.addi %x, %x : i32
    %b = arith.muli %a, %x : i32
    cf.cond_br %c, ^left, ^right
  ^left:
    %l = arith.subi %b, %x : i32
    cf.br ^end(%l : i32)
  ^right:
    cf.br ^end(%b : i32)
  ^end(%e: i32):
    %s = arith.xori %e, %a : i32
    return %s : i32
  }
}
"""
NESTED = """    "func.func"() <{sym_name = "inner", function_type = () -> i32}> ({
      "func.return"(%a) : (i32) -> ()
    }) : () -> ()
"""
# The rule that each edit breaks.
FAULTS = [
    ("dominance", "%e, %a", "%e, %l"),
    ("dominance", "addi %x, %x", "addi %x, %b"),
    ("isolation", "    %l = arith", NESTED + "    %l = arith"),
    ("early_terminator", "    %s = arith", "    return %e : i32\n    %s = arith"),
    ("branch_type", "^end(%b : i32)", "^end(%c : i1)"),
    ("return_type", "return %s : i32", "return %c : i1"),
    ("call_type", "@callee(i32)", "@callee(i64)"),
    ("call_type", "%s = arith.xori %e, %a : i32", "%s = call @callee(%c) : (i1) -> i32"),
    ("unique_symbol", "func @caller", "func @branches"),
]


def irdb(folder, command, *arguments, status=0):
    done = subprocess.run([IRDB, command, "k.db", *arguments], cwd=folder, text=True,
                          capture_output=True)
    assert done.returncode == status, (command, arguments, done.stderr)
    return done


def rows(folder, query, *flags):
    text = irdb(folder, "sql", query, "--format", "csv", *flags).stdout
    return list(csv.reader(text.splitlines()))[1:]


def function(number):
    """Some are left alone by all passes but the last, so that old versions stay in use."""
    if number % 10 == 0:
        return f"func.func @f{number}(%x: i32, %n: index) -> i32 {{\nreturn %x : i32\n}}"
    body = "".join(f"%v{i + 1} = arith.{'addi' if i % 3 else 'muli'} %v{i}, %p{i % 2} : i32\n"
                   for i in range(20 + number % 7))
    return f"""func.func @f{number}(%x: i32, %n: index) -> i32 {{
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %r = scf.for %i = %c0 to %n step %c1 iter_args(%v0 = %x) -> i32 {{
        %p0 = arith.muli %x, %x : i32
        %p1 = arith.muli %x, %x : i32
        {body} scf.yield %v{20 + number % 7} : i32
        }}
        %s = func.call @f{number - 1}(%r, %n) : (i32, index) -> i32
        return %s : i32
        }}"""


def check_changes(folder):
    states = [{op: rest for op, *rest in rows(folder, STATE, "--at", str(step))}
              for step in range(1, len(PASSES.split(",")) + 2)]
    for step, (old, new) in enumerate(zip(states, states[1:]), 2):
        recorded = rows(folder, f"SELECT op, change FROM _changes WHERE step = {step}")
        kept = old.keys() & new.keys()
        expected = {"created": new.keys() - kept, "erased": old.keys() - kept,
                    "moved": {op for op in kept if old[op][0] != new[op][0]},
                    "modified": {op for op in kept if old[op][1] != new[op][1]}}
        for change, ops in expected.items():
            assert ops == {op for op, kind in recorded if kind == change}, (step, change)
    assert len(recorded) > 2048
    assert irdb(folder, "check").stdout == "ok\n"


def check_large_steps(folder):
    (folder / "in.mlir").write_text("\n".join(map(function, range(60))))
    done = subprocess.run([OPT, "in.mlir", f"--pass-pipeline=builtin.module({PASSES})",
                           "--mlir-print-ir-after-all"],
                          cwd=folder, capture_output=True, check=True)
    (folder / "log").write_bytes(done.stderr)
    for commands in ([["import", "in.mlir", "--pass-log", "log"]],
                     [["import", "in.mlir"], ["pass", PASSES, "--opt", OPT]]):
        (folder / "k.db").unlink(missing_ok=True)
        for command in commands:
            irdb(folder, *command)
        check_changes(folder)
        text = irdb(folder, "export").stdout.encode()
        assert subprocess.run([OPT], input=text, capture_output=True).stdout == done.stdout


def check_faults(folder):
    for rule, sound, broken in FAULTS:
        assert SOUND.count(sound) == 1, sound
        (folder / "k.db").unlink(missing_ok=True)
        (folder / "log").write_text("".join(
            f"// -----// IR Dump After Pass ({name}) //----- //\n{text}\n"
            for name, text in [("first", SOUND), ("second", SOUND.replace("subi", "ori")),
                               ("third", SOUND.replace("subi", "ori").replace(sound, broken))]))
        found, all_there_are = (
            set(re.findall(r"\[rule (\w+), op (\d+)\]", done.stdout + done.stderr))
            for done in (irdb(folder, "import", "--pass-log", "log", "--opt", "none"),
                         irdb(folder, "check", status=1)))
        assert found == all_there_are and rule in dict(found), (broken, found, all_there_are)


def main():
    for check in check_large_steps, check_faults:
        with tempfile.TemporaryDirectory() as folder:
            check(Path(folder))


if __name__ == "__main__":
    main()
