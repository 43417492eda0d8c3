"""Print Datasette metadata that hides the private tables and offers the ready-made queries."""

import argparse
import json
import re
import sys
from pathlib import Path

import irdb

# A form gives every parameter as text, and an empty one as "".
FROM_FORM = {"op": "('[' || :op || ']')", "line": "CAST(:line AS INTEGER)",
             "col": "CAST(:col AS INTEGER)", "file": ":file"}
HINTS = {"op": " `op` is an op's id, or several with commas between them.",
         "file": " `file` is spelt as in the view `frames`, and `col` may be empty."}


def canned_query(source: str, summary: str, has_extension: bool) -> dict[str, object]:
    sql = re.sub(r"(?m)^ *--.*\n", "", source).strip()
    parameters: dict[str, None] = {}

    def from_form(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        parameters[match[1]] = None
        return FROM_FORM.get(match[1], f"nullif({match[0]}, '')")

    sql = re.sub(r"'[^']*'|:(\w+)", from_form, sql)
    if not has_extension:
        sql = re.sub(r"ir_describe\((\w+\.\w+)\)",
                     r"(SELECT name FROM ops AS described WHERE described.id = \1)", sql)
    description = summary + "".join(HINTS.get(name, "") for name in parameters)
    return {"sql": sql, "params": list(parameters), "description": description}


def database_metadata(db: irdb.Database, has_extension: bool = False) -> dict[str, object]:
    private = db.sql("SELECT name, type FROM sqlite_schema WHERE type IN ('table', 'view') "
                     "AND (name GLOB '_*' OR name GLOB 'sqlite_*') ORDER BY name")
    # Datasette lists a view even if it is hidden.
    return {"tables": {row["name"]: {"hidden": True} if row["type"] == "table" else {"allow": False}
                       for row in private},
            "queries": {row["name"]: canned_query(db.query_source(row["name"]), row["summary"],
                                                  has_extension) for row in db.query()}}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m irdb.datasette", description=__doc__)
    parser.add_argument("databases", type=Path, nargs="+", metavar="DB")
    parser.add_argument("--extension", action="store_true",
                        help="Datasette will load irdb.so: show each op's text, not only its name")
    arguments = parser.parse_args()
    databases = {}
    try:
        for path in arguments.databases:
            with irdb.open(path, create=False) as db:
                databases[path.stem] = database_metadata(db, arguments.extension)
    except irdb.Error as error:
        sys.exit(str(error))
    print(json.dumps({"title": "irdb", "databases": databases}, indent=2))


if __name__ == "__main__":
    main()
