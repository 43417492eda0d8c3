#!/usr/bin/env python3
"""The report prints only part of a large function for a small step. Its hunks must be diff's."""

import json
import os
import random
import re
import subprocess
import tempfile
from pathlib import Path

IRDB = os.environ.get("IRDB", Path(__file__).resolve().parents[2] / "build/irdb")
GROUPS = 400


def function():
    yield "func.func @f(%x: i32, %n: index, %c: i1) {"
    for i in range(GROUPS):
        yield f"%a{i} = arith.addi %x, %{f'a{i // 2}' if i else 'x'} : i32"
        yield f"%dead{i} = arith.subi %x, %a{i} : i32"
        yield f"%r{i} = scf.for %i{i} = %n to %n step %n iter_args(%s{i} = %x) -> (i32) {{"
        yield f"scf.if %c {{\n%b{i} = arith.muli %s{i}, %a{i // 3} : i32\n}}"
        yield f"scf.yield %a{i} : i32\n}}"
        if i % 100 == 50:
            yield f"cf.br ^b{i}\n^b{i}:"
    yield "return\n}"


def edits(rng):
    def some(name):
        return (f"(SELECT id FROM ops WHERE name = '{name}' ORDER BY pre LIMIT 1 "
                f"OFFSET {rng.randrange(4 if name == 'cf.br' else GROUPS - 10)})")

    for name in ("arith.addi", "arith.muli", "scf.for", "scf.if", "cf.br"):
        yield f"SELECT ir_set_attr({some(name)}, 'a.b', '1')"
    yield "SELECT ir_set_attr(op, 'a.b', '1') FROM functions"
    yield f"SELECT ir_erase({some('arith.subi')}), ir_erase({some('scf.for')})"
    yield f"""SELECT ir_create('after', {some('arith.muli')}, '"a.new"() : () -> ()')"""
    yield f"""SELECT ir_move('before', id, {some('arith.subi')})
              FROM ops WHERE name = 'func.return'"""
    yield f"""UPDATE uses SET value = (SELECT min(id) FROM "values" WHERE op IS NOT NULL)
              WHERE op = {some('arith.muli')} AND idx = 1"""


with tempfile.TemporaryDirectory() as folder:
    def irdb(command, *arguments, text=None):
        return subprocess.run([IRDB, command, "k.db", *arguments], cwd=folder, input=text,
                              text=True, stdout=subprocess.PIPE, check=True).stdout

    irdb("import", "-", text="\n".join(function()))
    wanted = []
    for step, edit in enumerate(edits(random.Random(1)), 2):
        irdb("sql", "--write", edit)
        wanted.append(re.sub("@@ .* @@", "@@ ... @@", irdb("diff", str(step - 1), str(step))))
    found = [json.loads(text) for text in re.findall(r'"--- (?:[^"\\]|\\.)*"', irdb("report"))]
    for diff in wanted:
        assert "@@" in diff and diff in found, diff
