"""The part of the Python package that pyproject.toml can't describe: make builds its C."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

BUILD = "build/wheel"
VERSION = re.findall(r'#define IRDB_VERSION "(.*)"', Path("src/irdb.h").read_text("utf-8"))[0]


class Make(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        library = f"{BUILD}/libirdb.so.0"
        subprocess.run(["make", f"-j{os.cpu_count() or 1}", f"BUILD={BUILD}", f"{BUILD}/irdb",
                        library], env={"CFLAGS": "-O2", **os.environ}, check=True)
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(library, target)


# The library uses nothing of Python's, so one wheel serves every version.
setup(version=VERSION,
      ext_modules=[Extension("irdb.libirdb", sources=[], py_limited_api=True)],
      data_files=[("bin", [f"{BUILD}/irdb"])],
      cmdclass={"build_ext": Make},
      options={"bdist_wheel": {"py_limited_api": "cp310"}})
