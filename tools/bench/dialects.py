"""Modules of about the same number of ops in other dialects than generate.py's."""

import re
from collections.abc import Iterator
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent.parent / "examples"
CORE_OP = re.compile(r"\b(?=(?:arith|math|memref|scf)\.)")
ATTENTION_OPS = 26  # with the bodies of its two reductions
LAYERS = 4


def held(core: Path) -> Iterator[str]:
    """The same text, with names that no dialect has."""
    with core.open() as lines:
        yield from (CORE_OP.sub("x", line) for line in lines)


def stablehlo(ops: int) -> Iterator[str]:
    """Functions that each apply what JAX prints for attention several times, and then, as
    JAX's do, call a private function that comes later in the text."""
    text = (EXAMPLES / "attention.mlir").read_text()
    body = "".join(re.sub(r" loc\(.*", "", line) + "\n" for line in text.split("\n")
                   if " = stablehlo." in line)
    result = re.findall(r"%(\w+) =", body)[-1]
    kind = "tensor<128x64xf32>"
    yield "module {\n"
    for number in range(ops // (LAYERS * ATTENTION_OPS + 6)):
        yield f"  func.func @f{number}(%arg0: {kind}, %arg1: {kind}, %arg2: {kind}) -> {kind} {{\n"
        query = "%arg0"
        for layer in range(LAYERS):
            yield re.sub(r"%(?!arg)", f"%l{layer}_", body).replace("%arg0", query)
            query = f"%l{layer}_{result}"
        yield f"    %out = call @square{number}({query}) : ({kind}) -> {kind}\n"
        yield f"    return %out : {kind}\n  }}\n"
        yield f"  func.func private @square{number}(%arg0: {kind}) -> {kind} {{\n"
        yield f"    %0 = stablehlo.multiply %arg0, %arg0 : {kind}\n"
        yield f"    return %0 : {kind}\n  }}\n"
    yield "}\n"
