"""The command line on a real pseudo-terminal: the shell, colour, width and progress."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import tempfile
import termios
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
IRDB = str(Path(os.environ.get("IRDB", ROOT / "build/irdb")).resolve())
HAS_LIBEDIT = b"libedit.so" in Path(IRDB).read_bytes()
PATIENCE = 120
ENDLESS = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n;"


class Terminal:
    def __init__(self, *words, columns=200, **variables):
        environment = {**os.environ, "TERM": "xterm", "HOME": os.getcwd(), "NO_COLOR": "",
                       "IRDB_OPT": "none", **variables}
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", 24, columns, 0, 0))
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.execve(IRDB, [IRDB, *words], environment)
        self.unread = b""

    def read_more(self):
        if not select.select([self.fd], [], [], PATIENCE)[0]:
            os.kill(self.pid, signal.SIGKILL)
            raise AssertionError(f"nothing more came after {self.unread!r}")
        try:
            self.unread += os.read(self.fd, 65536)
        except OSError:
            return False
        return True

    def expect(self, text):
        """What comes before the text, which is consumed too."""
        while text.encode() not in self.unread:
            assert self.read_more(), f"no {text!r} in {self.unread!r}"
        before, self.unread = self.unread.split(text.encode(), 1)
        return before.decode()

    def send(self, keys):
        os.write(self.fd, keys.encode())

    def prompt(self, text="irdb> "):
        """Waits until the shell is reading keys, which libedit begins just after the prompt."""
        before = self.expect(text)
        stat = Path(f"/proc/{self.pid}/stat")
        while stat.read_text().rsplit(")", 1)[1].split()[0] not in "SZ":
            time.sleep(0.01)
        return before

    def enter(self, line, prompt="irdb> "):
        """What the shell prints in answer to a line."""
        self.send(line + "\n")
        self.expect("\n")
        return self.prompt(prompt)

    def finish(self):
        while self.read_more():
            pass
        os.close(self.fd)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1]), self.unread.decode()


class OnTerminal(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        subprocess.run([IRDB, "import", "k.db", ROOT / "examples/kernel.mlir"], check=True)

    def shell(self):
        shell = Terminal("shell", "k.db")
        shell.prompt()
        return shell

    def leave(self, shell):
        shell.send("\x04")
        self.assertEqual(shell.finish()[0], 0)

    def test_sql_and_transforms(self):
        shell = self.shell()
        shell.enter("SELECT 6 *", " ...> ")
        self.assertIn("42", shell.enter("7 AS answer;"))
        self.assertIn("error", shell.enter("SELECT nothing;"))
        shown = shell.enter('%loops = structured.match ops{["scf.for"]} in %root')
        self.assertRegex(shown, r"%loops holds 5 ops\r\n%loops:\r\n.*kernel.mlir:13:14 .*scf.for")
        self.assertIn("ok", shell.enter(".check"))
        self.leave(shell)

    def test_ctrl_c_cancels_the_statement_alone(self):
        shell = self.shell()
        sql = f"SELECT 'be' || 'gun'; {ENDLESS}"
        for line in (sql, f'.sql "{sql}"'):
            shell.send(line + "\n")
            shell.expect("begun")
            shell.send("\x03")
            self.assertIn("interrupted", shell.prompt())
            self.assertIn("42", shell.enter("SELECT 6 * 7;"))
        shell.enter("SELECT 'left open", " ...> ")
        shell.send("\x03")
        shell.prompt()
        self.assertIn("42", shell.enter("SELECT 6 * 7;"))
        self.leave(shell)

    @unittest.skipUnless(HAS_LIBEDIT, "built without libedit")
    def test_completion(self):
        shell = self.shell()
        self.assertIn("1 op", shell.enter('%prod = structured.ma\t ops{["arith.mu\t"]} in %ro\t'))
        self.assertIn("arith.mulf", shell.enter("SELECT o.na\t FROM h_pr\t JOIN ops o USING (id);"))
        self.assertIn("64", shell.enter("SELECT max(trip_c\t) FROM loops;"))
        self.assertIn("2 ops", shell.enter("%both = merge_ha\t %pro\t, %pro\t"))
        self.assertIn("@relu", shell.enter(".expo\t"))
        self.assertIn("vector.multi_reduction", shell.enter("SELECT 'vector.mult\t';"))
        self.assertIn("callee", shell.enter(".query call-\t"))
        shell.send("SELECT loop\t")
        self.assertIn("loop_iter_args", shell.expect("loops"))
        shell.prompt()
        shell.send("\x03")
        shell.prompt()
        self.leave(shell)

    @unittest.skipUnless(HAS_LIBEDIT, "built without libedit")
    def test_history_outlives_the_shell(self):
        shell = self.shell()
        shell.enter("SELECT 6 * 7;")
        self.leave(shell)
        shell = self.shell()
        self.assertIn("42", shell.enter("\x1b[A"))
        self.leave(shell)

    def test_ctrl_c_takes_a_write_back(self):
        run = Terminal("sql", "k.db", "--write", f"DELETE FROM ops WHERE name = 'memref.dealloc'; "
                       f"SELECT 'begun'; {ENDLESS}")
        run.expect("begun")
        run.send("\x03")
        self.assertEqual(run.finish()[0], -signal.SIGINT)
        self.assertIn(b"memref.dealloc", subprocess.check_output([IRDB, "export", "k.db"]))

    def test_colour(self):
        self.assertIn("\033[1;31merror", Terminal("check", "none.db").finish()[1])
        self.assertNotIn("\033", Terminal("check", "none.db", NO_COLOR="1").finish()[1])
        self.assertNotIn("\033", Terminal("check", "none.db", TERM="dumb").finish()[1])

    def test_a_table_fits_and_keeps_its_numbers(self):
        query = "SELECT 1234567890123 AS n, 'a' || printf('%.90c', '語') || 'z' AS t, 'short' AS s"
        for columns in (40, 41, 42):
            row = Terminal("sql", "k.db", query, columns=columns).finish()[1].splitlines()[2]
            self.assertRegex(row, r"^1234567890123  a語+…語+z +short$")
            self.assertEqual(len(row) + row.count("語"), columns)

    def test_a_slow_import_shows_progress(self):
        os.mkfifo("slow.mlir")
        run = Terminal("import", "new.db", "slow.mlir", str(ROOT / "examples/kernel.mlir"))
        with open("slow.mlir", "w"):
            time.sleep(0.5)
        status, shown = run.finish()
        self.assertEqual(status, 0)
        self.assertTrue(re.search(r"importing .*\r\033\[K$", shown), shown)


if __name__ == "__main__":
    sys.exit(unittest.main())
