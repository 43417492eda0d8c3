#!/usr/bin/env python3
"""Random commands, held against a model in which a session is two stacks of snapshots.

Whatever is done later, `--at` must give the IR, the handles and the blame that were seen then.
Usage: history.py [FIRST_SEED [COUNT]]
"""

import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
IRDB = os.environ.get("IRDB", ROOT / "build/irdb")
COMMANDS = 40
NOBODY = 65534

# The handles with their contents, the blame, and every row of the IR that export doesn't show.
STATE = """SELECT h.*, l.items FROM handles AS h JOIN _handles USING (name)
           JOIN _handle_lists AS l ON l.id = list ORDER BY name;
           SELECT * FROM blame JOIN ops ON id = op ORDER BY id;
           SELECT * FROM symbols ORDER BY op; SELECT * FROM units ORDER BY root"""
ARITHMETIC = "name IN ('arith.addf', 'arith.subf', 'arith.mulf')"


class Run:
    def __init__(self, seed, folder):
        self.random = random.Random(seed)
        self.folder = folder
        self.program = IRDB
        self.user = None
        self.trail = [f"seed {seed}"]
        self.done = Counter()
        self.seen = {}  # the snapshot after each step that ended a command
        self.session = "main"
        shutil.copy(ROOT / "examples/kernel.mlir", folder)
        (folder / "extra.mlir").write_text("func.func private @extra()\n")
        self.irdb("import", "kernel.mlir")
        # For each session, and as of each step: what undo goes back through, and what redo brings.
        self.stacks = {"main": ([self.snapshot()], [])}
        self.stacks_at = {}
        self.remember()

    def call(self, command, *arguments):
        return subprocess.run([self.program, command, "k.db", *map(str, arguments)], text=True,
                              cwd=self.folder, capture_output=True, timeout=120, user=self.user,
                              env=os.environ | {"IRDB_OPT": "none"})

    def expect(self, condition, message):
        if not condition:
            sys.exit("\n".join([*self.trail, message]))

    def irdb(self, *arguments):
        done = self.call(*arguments)
        self.expect(done.returncode == 0, f"{arguments}: exit {done.returncode}\n{done.stderr}")
        return done.stdout

    def attempt(self, *arguments):
        done = self.call(*arguments)
        self.trail.append(f"{arguments} -> {done.returncode}")
        self.expect(done.returncode in (0, 1), done.stderr)
        self.done[arguments[0], done.returncode == 0] += 1
        return done.returncode == 0

    def select(self, sql):
        with closing(sqlite3.connect(self.folder / "k.db")) as connection, connection:
            return [row[0] for row in connection.execute(sql)]

    def pick(self, condition):
        return self.random.choice(self.select(f"SELECT id FROM ops WHERE {condition}") or [0])

    def snapshot(self, *at):
        return (self.irdb("export", "--unit", "kernel", "--locations", *at),
                self.irdb("sql", STATE, "--format", "csv", *at))

    def remember(self):
        past, future = self.stacks[self.session]
        step = self.select("SELECT max(id) FROM steps")[0]
        self.seen[step] = past[-1]
        self.stacks_at[step] = (list(past), list(future))

    def changed(self):
        past, future = self.stacks[self.session]
        past.append(self.snapshot())
        future.clear()

    def write(self, *arguments):
        """A command that fails, or that adds no step, must leave everything as it was."""
        head = "SELECT head FROM sessions WHERE is_current"
        before = self.select(head)
        succeeded = self.attempt(*arguments)
        if self.select(head) != before:
            self.expect(succeeded, "a failure moved the head")
            self.changed()

    def transform(self):
        name = self.random.choice("abc")
        loop = self.pick("name = 'scf.for'")
        one = f'%{name} = sql.select "SELECT {loop}"\n'
        functions = '%f = structured.match ops{["func.func"]} in %root\n'
        self.write("apply", "--unit", "kernel", "-e", self.random.choice([
            f'%{name} = structured.match ops{{["memref.load"]}} in %root',
            f"%{name} = get_parent_op %{self.random.choice('abc')}",
            f'{one}annotate %{name} "mark{self.random.randrange(3)}"',
            f'{one}%new, %call = loop.outline %{name} {{func_name = "part"}}',
            f"{one}loop.unroll %{name} {{factor = 2}}",
            f"{one}apply_licm to %{name}",
            f"{functions}apply_cse to %f\napply_dce to %f",
            f'{one}annotate %{name} "doomed"\n%bad = get_producer_of_operand %{name}[9]',
        ]))

    def rename(self):
        name = self.random.choice(["arith.addf", "arith.subf", "arith.mulf"])
        return f"UPDATE ops SET name = '{name}' WHERE id = {self.pick(ARITHMETIC)}"

    def sql(self):
        op = self.pick("name IN ('scf.for', 'memref.store', 'memref.load', 'arith.constant')")
        constant = self.pick("name = 'arith.constant'")
        self.write("sql", "--write", self.random.choice([
            self.rename(),
            f"SELECT ir_clone('after', {op}, {op})",
            f"SELECT ir_erase({op})",
            f"SELECT ir_move('start', (SELECT block FROM ops WHERE id = {constant}), {constant})",
            f"DELETE FROM ops WHERE id = {op}",
            "UPDATE symbols SET name = name || 'x' WHERE name LIKE 'dense%'",
        ]))

    def add_unit(self):
        self.write("import", "extra.mlir")

    def edit_from_outside(self):
        """Undo takes back another client's edit, broken or not. A write then ends its redo."""
        edit = self.random.choice([
            self.rename(),
            "DELETE FROM uses WHERE idx = 1 AND op % 3 = 0",
            "INSERT OR REPLACE INTO uses SELECT op, idx, value + 1 FROM uses",
        ])
        self.trail.append(edit)
        self.select(edit)
        step = self.random.choice(list(self.seen))
        self.expect(self.snapshot("--at", step) == self.seen[step], f"--at {step} shows the edit")
        if "Another client" in self.irdb("log"):
            self.expect(self.attempt("undo"), "the edit was not taken back")
            self.expect(self.snapshot() == self.stacks[self.session][0][-1], "a trace is left")
            self.write("sql", "--write", "UPDATE ops SET _col = _col + 1 WHERE id = 1")

    def undo(self):
        past, future = self.stacks[self.session]
        self.expect(self.attempt("undo") == (len(past) > 1), "undo disagrees with the model")
        if len(past) > 1:
            future.append(past.pop())

    def redo(self):
        past, future = self.stacks[self.session]
        self.expect(self.attempt("redo") == bool(future), "redo disagrees with the model")
        if future:
            past.append(future.pop())

    def restore(self):
        step = self.random.choice(list(self.seen))
        self.expect(self.attempt("restore", step), "restore failed")
        past, future = self.stacks[self.session]
        past.append(self.seen[step])
        future.clear()

    def fork(self):
        name = self.random.choice(["main", "left", "right", "other"])
        step = self.random.choice(list(self.seen))
        is_new = name not in self.stacks
        self.expect(self.attempt("session", "fork", name, "--at", step) == is_new, "fork")
        if is_new:
            self.stacks[name] = tuple(map(list, self.stacks_at[step]))
            self.session = name

    def switch(self):
        self.session = self.random.choice(list(self.stacks))
        self.expect(self.attempt("session", "switch", self.session), "switch failed")

    def drop(self):
        name = self.random.choice(list(self.stacks))
        self.expect(self.attempt("session", "drop", name) == (name != self.session), "drop")
        if name != self.session:
            del self.stacks[name]

    def check_diff(self):
        first, second = self.random.choices(list(self.seen), k=2)
        diff = self.irdb("diff", first, second)
        texts = [self.irdb("export", "--unit", "kernel", "--at", step) for step in (first, second)]
        if self.seen[first] == self.seen[second]:
            self.expect(not diff, f"diff {first} {second} is not empty:\n{diff}")
        self.expect(diff or texts[0] == texts[1], f"diff {first} {second} is empty")
        for op in ("scf.for", "memref.load", "arith.addf", "arith.constant", "func.call"):
            added, removed = (len(re.findall(f"(?m)^[{sign}].*{op}", diff)) for sign in "+-")
            self.expect(added - removed == texts[1].count(op) - texts[0].count(op),
                        f"diff {first} {second} miscounts {op}:\n{diff}")

    def play(self):
        weights = {self.transform: 7, self.sql: 5, self.undo: 6, self.redo: 4, self.restore: 1,
                   self.fork: 2, self.switch: 3, self.drop: 1, self.add_unit: 1,
                   self.edit_from_outside: 1}
        for action in self.random.choices(list(weights), list(weights.values()), k=COMMANDS):
            action()
            self.expect(self.snapshot() == self.stacks[self.session][0][-1],
                        "the tables are not what the model has")
            self.remember()
            step = self.random.choice(list(self.seen))
            self.expect(self.snapshot("--at", step) == self.seen[step], f"--at {step} differs")
            self.irdb("check")

    def review(self):
        """Reads the whole past from a read-only file in a read-only folder."""
        content = (self.folder / "k.db").read_bytes()
        self.program = shutil.copy(IRDB, self.folder)
        self.user = NOBODY if os.geteuid() == 0 else None
        (self.folder / "k.db").chmod(0o444)
        self.folder.chmod(0o555)
        self.expect(self.call("restore", 1).returncode == 1, "the file is writable")
        for step, snapshot in self.seen.items():
            self.expect(self.snapshot("--at", step) == snapshot, f"--at {step} differs")
            self.irdb("show", step)
        for name, (past, _) in self.stacks.items():
            self.expect(self.snapshot("--at", name) == past[-1], f"--at {name} differs")
        for _ in range(10):
            self.check_diff()
        self.irdb("check", "--at", self.random.choice(list(self.seen)))
        self.irdb("report")
        self.expect((self.folder / "k.db").read_bytes() == content, "reading changed the file")


def main(first=1, count=3):
    done = Counter()
    for seed in range(first, first + count):
        with tempfile.TemporaryDirectory() as folder:
            run = Run(seed, Path(folder))
            run.play()
            run.review()
            done += run.done
    for command in ("apply", "sql", "undo", "redo", "session"):
        assert done[command, True] and done[command, False], (command, done)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
