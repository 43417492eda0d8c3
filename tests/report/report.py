#!/usr/bin/env python3
"""Opens a report in a headless browser and uses it, with markup wherever a user can put text."""

import html
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
IRDB = os.environ.get("IRDB", ROOT / "build/irdb")
MARKUP = "</script><!--<script>window.ran=1</script><img/src=x/onerror=window.ran=1>&amp;{{data}}"
OPS = 8000
STEPS = 30

# Runs after the report's own script, and leaves what it saw in the title.
PROBE = """<script>(async () => {
  const all = selector => [...document.querySelectorAll(selector)];
  const text = selector => all(selector).map(node => node.textContent).join('\\n');
  const click = node => new Promise(done => {
    addEventListener('hashchange', done, {once: true});
    node.dispatchEvent(new MouseEvent('click', {bubbles: true}));
  });
  const find = wanted => {
    all('#find')[0].value = wanted;
    all('#find')[0].dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter'}));
  };
  const seen = {steps: all('.step').length, branch: text('.branch .session'),
                columns: all('#chart a').length, legend: text('#legend li')};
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
  seen.injected = Boolean(window.ran) || all('img').length > 0;
  document.title = JSON.stringify(seen);
})().catch(error => { document.title = JSON.stringify({error: String(error)}); });</script>"""


def make_report(folder):
    def irdb(command, *arguments, status=0):
        done = subprocess.run([IRDB, command, "<b>.db", *arguments], cwd=folder, text=True,
                              capture_output=True)
        assert done.returncode == status, done.stderr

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


def browse(folder, page):
    (folder / "probed.html").write_text(page + PROBE)
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
             "--disable-background-networking", "--disable-component-update",
             f"--user-data-dir={folder / 'profile'}", "--window-size=1400,900",
             "--virtual-time-budget=10000", "--dump-dom"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    done = subprocess.run(["chromium", *flags, (folder / "probed.html").as_uri()], text=True,
                          capture_output=True, timeout=300, check=True)
    return json.loads(html.unescape(re.search("<title>(.*?)</title>", done.stdout)[1]))


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page = make_report(Path(folder))
        seen = browse(Path(folder), page)
    assert "error" not in seen, seen
    assert not re.search(r"https?:|<link|<img", page)
    assert not seen["injected"]
    assert seen["steps"] == STEPS and seen["columns"] == STEPS - 1, seen
    assert seen["branch"] == f"{MARKUP} current", seen
    assert set(seen["legend"].split()) == {"arith8,000", "test26", "func2", "builtin1"}, seen
    assert MARKUP in seen["markup"]["added"] and MARKUP in seen["markup"]["facts"], seen
    assert MARKUP in seen["failure"], seen
    assert 0 < seen["linesInDocument"] < 200, seen
    assert seen["followed"] == {"tab": "Step 7: sql", "added": '+  "test.step7"() : () -> ()'}, seen
    assert seen["charted"] == "Step 3: sql", seen


if __name__ == "__main__":
    main()
