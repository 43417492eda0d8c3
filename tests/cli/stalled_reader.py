"""A command whose reader has stopped keeps no writer out, and loses none of its output."""

import os
import subprocess
import tempfile
from pathlib import Path

IRDB = os.environ.get("IRDB", Path(__file__).resolve().parents[2] / "build/irdb")
FUNCTIONS = "".join(f'func.func private @f{i}() attributes {{note = "{i:0500}"}}\n'
                    for i in range(1000))

with tempfile.TemporaryDirectory() as folder:
    database = Path(folder, "k.db")
    subprocess.run([IRDB, "import", database, "-"], input=FUNCTIONS.encode(), check=True)
    for options in [], ["--at", "1"]:
        export = [IRDB, "export", database, *options]
        expected = subprocess.check_output(export)
        with subprocess.Popen(export, stdout=subprocess.PIPE) as reader:
            start = reader.stdout.read(1)
            subprocess.run([IRDB, "apply", database, "--quiet", "-e",
                            f'annotate %root "seen{len(options)}"'], check=True)
            assert reader.poll() is None
            assert start + reader.stdout.read() == expected
        assert reader.returncode == 0
