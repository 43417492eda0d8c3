"""Runs a script in a report, in headless Chromium."""

import html
import json
import os
import re
import subprocess
from pathlib import Path

IRDB = os.environ.get("IRDB", Path(__file__).resolve().parents[2] / "build/irdb")

# Runs after the report's own script, and leaves what the probe saw in the title.
HARNESS = """<script>(async () => {
  const all = selector => [...document.querySelectorAll(selector)];
  const text = selector => all(selector).map(node => node.textContent).join('\\n');
  const after = action => new Promise(done => {
    addEventListener('hashchange', done, {once: true});
    action();
  });
  const click = node => after(() => node.dispatchEvent(new MouseEvent('click', {bubbles: true})));
  const go = hash => after(() => { location.hash = hash; });
  const find = wanted => {
    all('#find')[0].value = wanted;
    all('#find')[0].dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter'}));
    return text('#found');
  };
  const seen = {};
  PROBE
  document.title = JSON.stringify(seen);
})().catch(error => { document.title = JSON.stringify({error: error.stack}); });</script>"""


def irdb_in(folder, database):
    def irdb(command, *arguments, status=0):
        done = subprocess.run([IRDB, command, database, *arguments], cwd=folder, text=True,
                              capture_output=True, env={**os.environ, "IRDB_OPT": "none"})
        assert done.returncode == status, done.stderr
        return done.stdout
    return irdb


def browse(folder, page, probe, width=1400):
    (folder / "probed.html").write_text(page + HARNESS.replace("PROBE", probe))
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
             "--disable-background-networking", "--disable-component-update",
             f"--user-data-dir={folder / 'profile'}", f"--window-size={width},900",
             "--virtual-time-budget=10000", "--dump-dom"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    done = subprocess.run(["chromium", *flags, (folder / "probed.html").as_uri()], text=True,
                          capture_output=True, timeout=300, check=True)
    seen = json.loads(html.unescape(re.search("<title>(.*?)</title>", done.stdout)[1]))
    assert "error" not in seen, seen
    return seen
