"""IR of awkward shapes, each with the commands that could be quadratic on it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass


def match(name: str) -> str:
    return f'%it = structured.match ops{{["{name}"]}} in %root\n'


def one_block(size: int) -> Iterator[str]:
    yield "func.func @f(%v0: i32) -> i32 {"
    for i in range(size // 2):
        yield f"  %dead{i} = arith.muli %v{i}, %v{i} : i32"
        yield f"  %v{i + 1} = arith.addi %v{i}, %v{i} : i32"
    yield f"  return %v{size // 2} : i32\n}}"


def many_blocks(size: int) -> Iterator[str]:
    yield "func.func @f(%c: i1, %v0: i32) -> i32 {\n  cf.br ^b0"
    for i in range(size):
        yield f"^b{i}:\n  %v{i + 1} = arith.addi %v{i}, %v0 : i32"
        yield f"  cf.cond_br %c, ^b{i + 1}, ^b{i // 2}"
    yield f"^b{size}:\n  return %v{size} : i32\n}}"


def many_uses(size: int) -> Iterator[str]:
    yield "func.func @f(%m: memref<i32>) {"
    yield "  %a = arith.constant 1 : i32\n  %b = arith.constant 1 : i32"
    for _ in range(size):
        yield "  memref.store %b, %m[] : memref<i32>"
    yield "  return\n}"


def many_loops(size: int) -> Iterator[str]:
    yield "func.func @f(%m: memref<?xindex>, %n: index) {"
    for _ in range(size):
        yield "  scf.for %i = %n to %n step %n {"
        yield "    memref.store %i, %m[%i] : memref<?xindex>\n  }"
    yield "  return\n}"


def weights(size: int) -> Iterator[str]:
    yield f"memref.global @w : memref<{size}xi8> = dense_resource<w>"
    yield '{-# dialect_resources: { builtin: { w: "0x01000000' + "A5" * size + '" } } #-}'


@dataclass
class Shape:
    title: str
    size: int
    text: Callable[[int], Iterator[str]]
    script: str  # for `apply -e`; none if empty


SHAPES = [
    Shape("ops in one block; DCE", 500_000, one_block, match("func.func") + "apply_dce to %it"),
    Shape("blocks; CSE", 100_000, many_blocks, match("func.func") + "apply_cse to %it"),
    Shape("uses of one value; CSE", 500_000, many_uses, match("func.func") + "apply_cse to %it"),
    Shape("loops; outline all", 10_000, many_loops,
          match("scf.for") + '%f, %c = loop.outline %it {func_name = "k"}'),
    Shape("steps of history", 10_000, many_loops,
          match("scf.for") + 'foreach %it : !transform.any_op {\n'
                             '^bb0(%l: !transform.any_op):\n'
                             '  transform.annotate %l "seen" : !transform.any_op\n}'),
    Shape("bytes of weights", 500_000_000, weights, ""),
]
