#!/usr/bin/env python3
"""Print docs/schema.md, from the comments in schema/. A public column without one is an error."""

import re
import sqlite3
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEFINITION = re.compile(r'((?:^--.*\n)*)CREATE (?:TABLE|VIEW) "?(\w+)"? \(\n((?:.*\n)*?)\)', re.M)
COLUMN = re.compile(r'^    "?(\w+).*?-- (.*(?:\n +-- .*)*)', re.M)

# The references among the tables: the table, its column, and the table that that refers to.
REFERENCES = [
    ("units", "root", "ops"), ("ops", "parent", "ops"), ("ops", "block", "blocks"),
    ("blocks", "region", "regions"), ("regions", "op", "ops"), ("values", "op", "ops"),
    ("values", "block", "blocks"), ("values", "type", "types"), ("uses", "op", "ops"),
    ("uses", "value", "values"), ("successors", "op", "ops"), ("successors", "block", "blocks"),
    ("symbols", "op", "ops"), ("lineage", "op", "ops"), ("lineage", "step", "steps"),
    ("steps", "parent", "steps"), ("dims", "type", "types"),
]

INTRODUCTION = """\
# The schema

<!-- `make docs` writes this page from the comments in schema/. -->

A stock `sqlite3`, Python or Datasette reads everything here with no extension loaded. Columns may
be added. Names that begin with `_` are private, and may change.

Op B is inside op A when `B.pre > A.pre AND B.pre < A.post`. In `irdb sql` and the shell, the handle
`%loops` is also the temp table `h_loops(pos, id)`; a param has `value` in place of `id`.
[Queries](queries.md) has examples.
"""


@dataclass
class Relation:
    name: str
    kind: str
    comment: str
    columns: dict[str, str]


def prose(comment: str) -> str:
    """A comment as one line of Markdown."""
    text = " ".join(re.sub(r"(?m)^ *-- ?", "", comment).split())
    return re.sub(r"`[^`]*`|([<|*]|(?<!\w)_)", lambda m: "\\" + m[1] if m[1] else m[0], text)


def read_schema() -> list[Relation]:
    """The public relations as SQLite sees them, so that none can go undocumented."""
    paths = [path for folder in ("tables", "derived")
             for path in sorted(ROOT.glob(f"schema/{folder}/*.sql"),
                                key=lambda path: (path.name != "ir.sql", path.name))]
    text = "".join(path.read_text("utf-8") for path in paths)
    written = {name: (comment, body) for comment, name, body in DEFINITION.findall(text)}
    relations = []
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(text)
        for name, kind in database.execute("""
                SELECT name, type FROM sqlite_schema
                WHERE type IN ('table', 'view') AND name NOT GLOB '_*' AND name NOT GLOB 'sqlite_*'
                ORDER BY type, rowid""").fetchall():
            comment, body = written.get(name, ("", ""))
            comments = dict(COLUMN.findall(body))
            columns = database.execute(
                "SELECT name FROM pragma_table_xinfo(?) WHERE name NOT GLOB '_*'", [name])
            relations.append(Relation(name, kind, prose(comment), {
                column: prose(comments.get(column, "")) for column, in columns}))
    return relations


def find_faults(relations: list[Relation]) -> list[str]:
    columns = {relation.name: relation.columns for relation in relations}
    return [*(f"{relation.name} has no comment" for relation in relations if not relation.comment),
            *(f"{name}.{column} has no comment" for name, comments in columns.items()
              for column, comment in comments.items() if not comment),
            *(f"the diagram has {table}.{column} -> {target}, which the schema has not"
              for table, column, target in REFERENCES
              if column not in columns.get(table, {}) or target not in columns)]


def print_page(relations: list[Relation]) -> None:
    print(INTRODUCTION, "```mermaid", "erDiagram", sep="\n")
    for table, column, target in REFERENCES:
        print(f"    {table} }}o--o| {target} : {column}")
    print("```")
    for kind in ("table", "view"):
        group = [relation for relation in relations if relation.kind == kind]
        print(f"\n## {kind.capitalize()}s\n")
        print(", ".join(f"[{relation.name}](#{relation.name})" for relation in group))
        for relation in group:
            print(f"\n### {relation.name}\n\n{relation.comment}\n\n| Column | Meaning |\n|---|---|")
            for column, comment in relation.columns.items():
                print(f"| `{column}` | {comment} |")


def main() -> int:
    relations = read_schema()
    if faults := find_faults(relations):
        sys.stderr.writelines(f"schema: error: {fault}\n" for fault in faults)
        return 1
    print_page(relations)
    return 0


if __name__ == "__main__":
    sys.exit(main())
