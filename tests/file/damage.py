#!/usr/bin/env python3
"""Whatever is done to a database's rows or bytes, each command gives a result or an error.

Usage: damage.py [FIRST_SEED [COUNT]]
"""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
IRDB = Path(os.environ.get("IRDB", ROOT / "build/irdb")).resolve()
ENDLESS_SECONDS = 30  # a sound run takes a thousandth of this

HISTORY = [
    ["import", ROOT / "examples/kernel.mlir"],
    ["apply", "-e", '%mul = structured.match ops{["arith.mulf"]} in %root\n'
                    '%loop = get_parent_op %mul {op_name = "scf.for"}\n'
                    '%adds = structured.match ops{["arith.addf"]} in %root\n'
                    '%value = get_result %mul[0]\n%count = num_associations %adds'],
    ["apply", "-e", "loop.unroll %loop {factor = 2}"],
    ["session", "fork", "other"],
    ["apply", "-e", '%calls = structured.match ops{["func.call"]} in %root\n'
                    '%outer = get_parent_op %calls {op_name = "scf.for"}\napply_cse to %root'],
    ["sql", "--write", "UPDATE ops SET name = 'arith.subf' WHERE name = 'arith.addf'"],
    ["undo"],
]
READS = [
    ["check"], ["export"], ["export", "--locations", "--at", "2"], ["export", "--op", "@relu"],
    ["handles"], ["handles", "calls"], ["log", "--all"], ["log", "--script"], ["show", "7"],
    ["diff", "1", "other"], ["diff", "1", "--stat"], ["blame"], ["session"],
    ["report", "-o", "report.html"],
    ["sql", "SELECT * FROM loops; SELECT * FROM calls; SELECT * FROM symbol_uses; "
            "SELECT * FROM changes; SELECT * FROM loop_iter_args; SELECT * FROM h_calls"],
    ["sql", "SELECT ir_describe(id), ir_dominates(id, id + 1), ir_print(id) FROM ops"],
    *(["query", path.stem, *(["-p", "op=15"] if "slice" in path.stem else [])]
      for path in sorted((ROOT / "sql/api/queries").glob("[!_]*.sql"))
      if path.stem != "line-history"),
    ["query", "line-history", "-p", "line=kernel.mlir:16"],
    ["sql", "SELECT * FROM op_history; SELECT * FROM frames"],
    ["log", "--function", "dense"],
]
WRITES = [
    ["undo"], ["redo"], ["restore", "1"], ["session", "switch", "main"],
    ["session", "fork", "third", "--at", "3"], ["session", "drop", "main"],
    ["import", ROOT / "examples/dense.mlir"],
    ["apply", "-e", "apply_cse to %root\napply_dce to %root\napply_licm to %outer"],
    ["apply", "-e", '%f = get_parent_op %calls {op_name = "none"}'],
    ["apply", "-e", "loop.unroll %outer {factor = 2}"],
    ["apply", "-e", '%f, %c = loop.outline %outer {func_name = "f"}'],
    ["sql", "--write", "SELECT ir_erase(id) FROM ops WHERE name = 'scf.for'"],
]
CYCLES = [
    """UPDATE ops SET parent = id WHERE name = 'scf.for';
       UPDATE symbols SET scope = op;
       UPDATE uses SET value = coalesce((SELECT id FROM "values" WHERE op = uses.op), value)""",
    """UPDATE ops SET (parent, block) = (SELECT parent, block FROM ops WHERE name = 'func.call')
       WHERE name IN ('func.func', 'builtin.module')""",
    "UPDATE steps SET parent = iif(id = 1, (SELECT max(id) FROM steps), id - 1)",
    "UPDATE steps SET _same_as = id, _redo = id",
    """INSERT OR IGNORE INTO lineage SELECT origin, step, op FROM lineage;
       UPDATE _handle_lists SET items = iif(id % 2, '[1, [2], {"a": null}, "x", -1e999]', '[1,')""",
]
STRANGE = ["0", "-1", "1", "2147483648", "9223372036854775807", "-9223372036854775808", "{0} + 1",
           "{0} - 1", "-{0}", "NULL", "1e300", "''", "'x'", "'[[1], null]'", "x'00ff'"]
INTEGERS = 9  # so many of them will do for a rowid


def irdb(folder, command):
    return subprocess.run([IRDB, command[0], "x.db", *command[1:]], cwd=folder, capture_output=True,
                          env={**os.environ, "IRDB_OPT": "none"}, timeout=ENDLESS_SECONDS)


def random_change(chance, db):
    """A statement that spoils or deletes some of the rows of a table."""
    tables = [name for name, in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
              if db.execute(f'SELECT 1 FROM "{name}"').fetchone()]
    table = chance.choice(tables + ["ops", "steps", "values"] * 3)
    columns = db.execute("SELECT name, pk FROM pragma_table_info(?)", [table]).fetchall()
    column, is_key = chance.choice(columns)
    value = chance.choice(STRANGE[:INTEGERS] if is_key else STRANGE).format(column)
    rows = f"{columns[0][0]} % 3 = {chance.randrange(3)}" if chance.random() < 0.6 else "true"
    if chance.random() < 0.15:
        return f'DELETE FROM "{table}" WHERE {rows}'
    return f'UPDATE OR IGNORE "{table}" SET {column} = {value} WHERE {rows}'


def damage(seed, chance, path):
    """Returns what it did."""
    if seed >= len(CYCLES) and seed % 4 == 0:
        content = bytearray(path.read_bytes())
        used = [offset for offset in range(len(content) // 3, len(content)) if content[offset]]
        for offset in chance.sample(used, 8):
            content[offset] ^= 1 << chance.randrange(8)
        path.write_bytes(content)
        return "flipped bits"
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        # Triggers would record the damage as an edit, which could be taken back.
        found = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        triggers = found if seed < len(CYCLES) or chance.random() < 0.7 else []
        change = CYCLES[seed] if seed < len(CYCLES) else random_change(chance, db)
        db.executescript(";".join(["PRAGMA synchronous = OFF", "BEGIN",
                                   *(f"DROP TRIGGER {name}" for name, _ in triggers), change,
                                   *(sql for _, sql in triggers), "COMMIT"]))
    return change


def outcome(folder, command):
    shutil.copy(folder / "start.db", folder / "x.db")
    try:
        done = irdb(folder, command)
    except subprocess.TimeoutExpired:
        return "no end"
    if done.returncode == 0:
        return "result"
    if done.returncode == 1 and b"error: " in done.stderr + done.stdout:
        return "error"
    return f"exit {done.returncode}: {done.stderr[-600:].decode(errors='replace')}"


def main(folder, first=0, count=len(CYCLES) + 4):
    for command in HISTORY:
        done = irdb(folder, command)
        assert done.returncode == 0, (command, done.stderr)
    shutil.copy(folder / "x.db", folder / "sound.db")
    outcomes = Counter()
    for seed in range(first, first + count):
        shutil.copy(folder / "sound.db", folder / "start.db")
        done = damage(seed, random.Random(seed), folder / "start.db")
        for command in READS + WRITES:
            result = outcome(folder, command)
            outcomes[result] += 1
            if result not in ("result", "error"):
                print(f"seed {seed}: {done}\n  {command}: {result}", flush=True)
    print(f"{outcomes['result']} results, {outcomes['error']} errors")
    return set(outcomes) != {"result", "error"}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary), *map(int, sys.argv[1:])))
