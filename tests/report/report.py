#!/usr/bin/env python3
"""Opens a report in a headless browser and uses it, with markup wherever a user can put text."""

import re
import tempfile
from pathlib import Path

from _browser import browse, irdb_in

MARKUP = "</script><!--<script>window.ran=1</script><img/src=x/onerror=window.ran=1>&amp;{{data}}"
OPS = 8000
STEPS = 30

PROBE = """
  Object.assign(seen, {steps: all('.step').length, branch: text('.branch .session'),
                       columns: all('#chart a').length, legend: text('#legend li')});
  await click(all('.step')[1]);
  seen.markup = {added: text('.line.added'), facts: text('#facts')};
  await click(all('.step:has(.failed)')[0]);
  seen.failure = text('#facts pre.failed');
  await click(all('#ir-tab')[0]);
  find('"test.step7"');
  seen.linesInDocument = all('.line').length;
  await click(all('.line.found .code')[0]);
  seen.followed = {tab: text('#step-tab'), added: text('.line.added')};
  await click(all('#chart a')[2]);
  seen.charted = text('#step-tab');
  await go('#step=2&outline&op=3');
  seen.story = text('#panel');
  seen.injected = Boolean(window.ran) || all('img').length > 0;
"""


def make_report(folder):
    irdb = irdb_in(folder, "<b>.db")
    body = "".join(f"  %v{i} = arith.addi %x, %x : i32\n" for i in range(OPS))
    (folder / "<img src=x>.mlir").write_text(f"func.func @f(%x: i32) {{\n{body}  return\n}}\n")
    irdb("import", "<img src=x>.mlir")
    irdb("sql", "--write", f"SELECT ir_set_attr(3, 'note', ir_quote('{MARKUP}'))")
    for step in range(3, STEPS - 1):
        op = f'"test.step{step}"() : () -> ()'
        irdb("sql", "--write", f"SELECT ir_create('after', {step * 250}, '{op}')")
    irdb("sql", "--write", f'UPDATE ops SET name = "{MARKUP}"', status=1)
    irdb("session", "fork", MARKUP)
    irdb("report", "-o", "report.html")
    return (folder / "report.html").read_text()


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page = make_report(Path(folder))
        seen = browse(Path(folder), page, PROBE)
    assert not re.search(r"https?:|<link|<img", page)
    assert not seen["injected"]
    assert seen["steps"] == STEPS and seen["columns"] == STEPS - 1, seen
    assert seen["branch"] == f"{MARKUP} current", seen
    assert set(seen["legend"].split()) == {"arith8,000", "test26", "func2", "builtin1"}, seen
    assert MARKUP in seen["markup"]["added"] and MARKUP in seen["markup"]["facts"], seen
    assert MARKUP in seen["failure"] and MARKUP in seen["story"], seen
    assert 0 < seen["linesInDocument"] < 200, seen
    assert seen["followed"] == {"tab": "Step 7: sql", "added": '+  "test.step7"() : () -> ()'}, seen
    assert seen["charted"] == "Step 3: sql", seen


if __name__ == "__main__":
    main()
