#!/bin/sh
# Builds irdb with clang and musl, to show that it needs neither gcc nor glibc, and runs some tests
# on it: those whose names hold one of the arguments, or else a sample.
# It needs Debian's clang, musl-tools and libsqlite3-dev.
set -eu
cd "$(dirname "$0")/.."
build=build/musl
machine=$(uname -m)
musl=/usr/lib/$machine-linux-musl

mkdir -p $build/include
ln -sf /usr/include/sqlite3.h /usr/include/sqlite3ext.h $build/include

# Debian's static SQLite was compiled for glibc, and calls three functions by names that musl lacks.
aliases=-Wl,-u,fcntl,--defsym=fcntl64=fcntl,--defsym=__memcpy_chk=memcpy,--defsym=__memset_chk=memset

make BUILD=$build CC=clang LIBEDIT=no CFLAGS="${CFLAGS:--O2} -Werror" \
    CPPFLAGS="-nostdlibinc -isystem /usr/include/$machine-linux-musl -isystem $build/include" \
    LDFLAGS="-static -B$musl -L$musl" \
    LIBS="/usr/lib/$machine-linux-gnu/libsqlite3.a $aliases" $build/irdb

[ $# -gt 0 ] || set -- docs/tutorial.md docs/queries.md docs/opt-tool.md tests/api/*.t \
    tests/report/*.t tests/cli/mistakes.t tests/cli/output.t tests/transform/ops/loop
IRDB=$build/irdb python3 tests/run.py "$@"
