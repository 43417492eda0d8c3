#!/usr/bin/env python3
"""usage: run.py FOLDER SECONDS TARGET...

Run the libFuzzer programs FOLDER/TARGET side by side, seeded from the project's own cases. Each
keeps its corpus, its log and its findings in FOLDER/TARGET.run. To see a finding again, give the
program its file.
"""

import hashlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

LONGEST_INPUT = 4096
PIPELINE = "builtin.module(func.func(cse,lower-affine),inline,func.func(canonicalize),symbol-dce)"
LOG_FLAGS = ["after-all", "before-all", "after-all before-all", "after-all after-change",
             "after-all module-scope", "before-all module-scope"]


def texts(*patterns):
    return [path.read_text("utf-8", "replace") for pattern in patterns
            for path in sorted(Path().glob(pattern))]


def mlir_opt(text, *flags):
    """Its outputs, which are empty if it is not installed."""
    return subprocess.run([shutil.which("mlir-opt-22") or "true", *flags], input=text, text=True,
                          capture_output=True)


def quoted_files():
    """The code blocks of the manual, and the here-documents of the transcripts."""
    for text in texts("*.md", "docs/*.md"):
        yield from re.findall(r"(?ms)^```(?:mlir|sql).*?\n(.*?)^```", text)
    for text in texts("tests/*/*.t"):
        for document in re.findall(r"(?ms)<<'EOF'[^\n]*\n(.*?)^> EOF", text):
            yield re.sub(r"(?m)^> ?", "", document)


def parser_seeds():
    for text in texts("tests/**/*.mlir", "examples/*.mlir"):
        for chunk in re.sub(r"(?m)^ *//(?! -----).*\n", "", text).split("// -----"):
            yield chunk
            yield from re.findall(r"(?ms)^  func\.func .*?^  }\n", chunk)
    for text in texts("tests/dialects/*.mlir"):
        yield from one_op_functions(text)
        # In generic form, a mutation can give the printer a malformed op.
        generic = mlir_opt(text, "--split-input-file", "--allow-unregistered-dialect",
                           "--mlir-print-op-generic").stdout
        for head, body in re.findall(r"(?ms)^(  \^bb0[^\n]*\n)(.*?)^  }", generic):
            for op in re.findall(r"(?m)^    [%\"].*\n(?:(?:     |    [}^]).*\n)*", body):
                yield f'"a.b"() ({{\n{head}{op}}}) : () -> ()'
    for text in texts("tests/model/attribute_test.c"):
        for literal in re.findall(r'\{"((?:[^"\\]|\\.)*)"', text):
            yield '"a.b"() {c = %s} : () -> ()' % re.sub(r"\\(.)", r"\1", literal)
    yield from (text for text in quoted_files() if "%" in text)


def one_op_functions(text):
    """Each line of a function alone in it, as small inputs mutate best."""
    for head, body in re.findall(r"(?ms)^  (func\.func [^\n]*\{\n)(.*?)^  }\n", text):
        yield from (f"{head}{line}\n}}" for line in body.splitlines() if line.strip()[-1:] != "{")


def op_file_seeds():
    yield from texts("sql/transform/ops/*/*.sql")
    yield from (text for text in quoted_files() if "-- @" in text)


def pass_log_seeds():
    yield from (text for text in quoted_files() if "IR Dump" in text)
    program = next(text for text in quoted_files() if "func.call @double" in text)
    yield f"// -----// IR Dump After CSE (cse) //----- //\nmodule {{\n{program}}}\n\n"
    for flags in LOG_FLAGS:
        for form in ([], ["--mlir-print-op-generic"], ["--mlir-print-debuginfo"]):
            yield mlir_opt(program, f"--pass-pipeline={PIPELINE}", "--mlir-disable-threading",
                           *form, *(f"--mlir-print-ir-{flag}" for flag in flags.split())).stderr


def description_seeds():
    """Each example of the notation with its IR, and built-in entries, alone and as overlays."""
    for text in texts("tests/catalog/*.t"):
        for entries, ops in re.findall(r"(?ms)^\$ try <<'EOF'\n(.*?)^> %%\n(.*?)^> EOF", text):
            body = re.sub(r"(?m)^> ?", "", f"{entries}%%\n{{ARGUMENTS}}\n{ops}}}) : () -> ()")
            yield "dialect toy\n" + body.replace(
                "{ARGUMENTS}", '"a.b"() ({\n^bb0(%a: i32, %b: i32, %p: !toy.ptr<f32>):')
    for path in sorted(Path().glob("dialects/*/*.dialect")):
        entries = re.findall(r"(?m)^(?!dialect|overlay)\w.*\n(?: .*\n)*", path.read_text("utf-8"))
        for entry in entries[:12]:
            yield f"dialect toy\n{entry}"
            yield f"overlay {path.parent.name}\n{entry}"


SEEDS = {"description": description_seeds, "parser": parser_seeds,
         "op_file": op_file_seeds, "pass_log": pass_log_seeds}


def start(program, seconds):
    folder = program.with_suffix(".run")
    shutil.rmtree(folder / "findings", ignore_errors=True)
    for part in ("corpus", "findings"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for seed in SEEDS[program.name]():
        (folder / "corpus" / hashlib.sha1(seed.encode()).hexdigest()).write_text(seed, "utf-8")
    with open(folder / "log", "w") as log:
        return subprocess.Popen(
            [program, folder / "corpus", f"-artifact_prefix={folder}/findings/", "-fork=1",
             "-ignore_crashes=1", "-timeout=20", f"-max_len={LONGEST_INPUT}",
             "-print_funcs=0", "-entropic_scale_per_exec_time=1", f"-max_total_time={seconds}"],
            stderr=log)


def finish(program, process):
    """Wait for the run, say how it went, and return whether it ran and found nothing."""
    process.wait()
    folder = program.with_suffix(".run")
    counts = re.findall(r"(?m)^#(\d+): cov", (folder / "log").read_text("utf-8", "replace"))
    findings = list((folder / "findings").iterdir())
    print(f"{program.name}: {counts[-1] if counts else 0} inputs, "
          f"{len(findings)} findings in {folder}/findings")
    return bool(counts) and not findings


def main():
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    programs = [Path(sys.argv[1], target) for target in sys.argv[3:]]
    processes = [start(program, sys.argv[2]) for program in programs]
    sys.exit(not all(list(map(finish, programs, processes))))


if __name__ == "__main__":
    main()
