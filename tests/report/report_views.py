#!/usr/bin/env python3
"""Uses each view of a report in a narrow window, on a long history with long lines."""

import tempfile
from pathlib import Path

from _browser import browse, irdb_in

SOURCE = "def f(x):\n    y = x * x  # <b>\n    return y + y\n"
FILLER = 400
MARKS = 440
SPIKE = 300


def module():
    filler = "".join(f"  %v{i} = arith.subf %x, %x : f32 loc(unknown)\n" for i in range(FILLER))
    numbers = ", ".join(map(str, range(1000)))
    return f"""func.func @f(%x: f32) -> f32 {{
  %a = arith.mulf %x, %x : f32 loc("src/k.py":2:8)
  %b = arith.mulf %x, %x : f32 loc("src/k.py":2:8)
  %c = arith.addf %a, %b {{who = "Zoë"}} : f32 loc("src/k.py":3:11)
  return %c : f32 loc(unknown)
}} loc(unknown)
func.func @g(%x: f32) attributes {{long = array<i32: {numbers}>}} {{
{filler}  return loc(unknown)
}} loc(unknown)
"""


def make_report(folder):
    irdb = irdb_in(folder, "k.db")
    (folder / "k.mlir").write_text(module())
    (folder / "k.py").write_text(SOURCE)
    irdb("import", "k.mlir")
    irdb("apply", "-e", '%f = sql.select "SELECT op FROM functions WHERE name = \'f\'"  '
                        'apply_cse to %f')  # steps 2 and 3
    irdb("sql", "--write", "SELECT ir_set_attr(op, 'long', replace(text, ' 900,', ' -7,')) "
                           "FROM attrs WHERE name = 'long'")  # 4
    irdb("sql", "--write", "UPDATE ops SET name = 'arith.divf' WHERE name = 'arith.addf'")  # 5
    irdb("undo")  # 6
    irdb("sql", "--write", "-- many lines\n" * 200 + "DELETE FROM uses", status=1)  # 7
    marks = [f'annotate %f "m{i % 2}"' for i in range(MARKS)]
    spike = '"a.b"() : () -> ()\\n'.replace('"', '\\"') * SPIKE
    marks[201:203] = [f"sql.exec \"SELECT ir_create('after', 3, '{spike}')\"",
                      "sql.exec \"DELETE FROM ops WHERE name = 'a.b'\""]  # 209 and 210
    irdb("apply", "-e", "\n".join(marks))
    (folder / "kk.py").write_text(SOURCE)
    irdb("report", "--source", "kk.py", "-o", "report.html", status=1)
    irdb("report", "-o", "report.html")
    assert "x * x" not in (folder / "report.html").read_text()
    irdb("report", "--source", "./k.py", "-o", "report.html")
    return (folder / "report.html").read_text()


PROBE = """
  const isWithin = (inner, outer) => {
    const [a, b] = [inner, outer].map(selector => all(selector)[0].getBoundingClientRect());
    return a.left >= b.left && a.right <= b.right && a.top >= b.top && a.top + 15 <= b.bottom;
  };
  const box = all('#lines')[0];
  const opening = text('#step-tab');
  const column = all('#chart a').find(node => node.textContent.startsWith('209 '));
  seen.chart = {isThinned: all('#chart a').length < steps.length - 1, hasSpike: Boolean(column)};
  await click(column);
  seen.spike = text('#step-tab');
  await after(() => history.back());
  seen.isBackAtOpening = text('#step-tab') === opening;
  all('#slider')[0].value = 100;
  await after(() => all('#slider')[0].onchange());
  seen.slid = text('#step-tab');
  await go('#step=9999');
  seen.missing = text('#facts').split('.')[0];
  seen.undone = text('.step.undone .id');
  await go('#step=7');
  seen.seesFailure = isWithin('#facts .failed', '#facts');
  all('#step-tab')[0].append('a long title '.repeat(20));
  seen.fits = ['#ir-tab', '#find'].every(selector => isWithin(selector, 'body'));

  await go('#step=4');
  seen.farChange = find('-7,');
  seen.seesMatch = isWithin('mark', '#lines');
  await go('#ir');
  seen.counts = [find('ZOË'), find('ARITH.subf'), find('ARITH.subf')];
  await go('#step=3');
  await go('#ir');
  seen.counts.push(find('ARITH.subf'));
  const focused = all('.line .code')[3];
  focused.focus();
  getSelection().selectAllChildren(all('.line .code')[5]);
  const selected = getSelection().toString();
  box.scrollTop = 6000;
  box.onscroll();
  seen.keeps = document.activeElement === focused && getSelection().toString() === selected;

  await go('#step=1&outline&function=f');
  seen.before = text('.line .code');
  await click(all('.step')[2]);
  seen.after = text('.line .code');
  await click(all('.line .code').find(node => node.textContent.includes('addf')));
  seen.flow = text('#flow text');
  seen.story = text('#panel li > .faint, #panel li > .name');
  seen.faded = all('.step').slice(2, 5).map(node => node.classList.contains('aside'));
  await go('#step=4&function=f');
  seen.filtered = text('.line');
  await go('#step=3&source');
  seen.source = all('.line').map(node => node.textContent);
  await click(all('.line .code')[0]);
  seen.line = text('#panel li > .name, #panel li > .faint');
"""


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        seen = browse(Path(folder), make_report(Path(folder)), PROBE, width=900)
    before, after, story = (seen.pop(key) for key in ("before", "after", "story"))
    assert (before.count("mulf"), after.count("mulf")) == (2, 1) and "subf" not in before, before
    assert story.split("\n")[::2] == ["created by "] + ["modified by "] * 3, story
    assert story.split("\n")[1::2] == ["1 import", "3 apply_cse", "5 sql", "6 undo 5"], story
    expected = {
        "chart": {"isThinned": True, "hasSpike": True},
        "spike": "Step 209: transform.sql.exec",
        "isBackAtOpening": True,
        "slid": "Step 102: transform.annotate",
        "missing": "There is no step 9999",
        "undone": "5",
        "seesFailure": True,
        "fits": True,
        "farChange": "1 of 1",
        "seesMatch": True,
        "counts": ["1 of 1", f"1 of {FILLER}", f"2 of {FILLER}", f"3 of {FILLER}"],
        "keeps": True,
        "flow": "func.func\narith.mulf\narith.addf\nfunc.return",
        "faded": [False, True, False],
        "filtered": "@f did not change.",
        "source": ["1def f(x):", "21 op    y = x * x  # <b>", "31 op    return y + y"],
        "line": "1 import\n2 arith.mulf\n3 apply_cse\narith.mulf\n"
                f"209 sql.exec\narith.mulf, {SPIKE} a.b\n210 sql.exec\narith.mulf",
    }
    assert seen == expected, {key: seen[key] for key in expected if seen[key] != expected[key]}


if __name__ == "__main__":
    main()
