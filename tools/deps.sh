#!/bin/sh
# Installs what the given make goals need and this machine lacks. With none, what `make test` needs.
set -eu

required=""
optional=""

has_program() {
    command -v "$1" >/dev/null 2>&1
}

has_header() {
    echo "#include <$1>" | ${CC:-cc} -E - >/dev/null 2>&1
}

has_libfuzzer() {
    has_program clang && ls "$(clang -print-runtime-dir)"/libclang_rt.fuzzer*.a >/dev/null 2>&1
}

# need PACKAGE CHECK...: the package is required unless the check passes.
need() {
    package=$1
    shift
    "$@" || case "$required " in
        *" $package "*) ;;
        *) required="$required $package" ;;
    esac
}

need_for_tests() {
    need libcunit1-dev has_header CUnit/CUnit.h
    need python3 test -x /usr/bin/python3
    need sqlite3 has_program sqlite3
    need pkg-config has_program pkg-config
    has_program chromium || optional="$optional chromium"
    has_program mlir-opt-22 || optional="$optional mlir-22-tools"
    has_program FileCheck-22 || optional="$optional llvm-22-tools"
    has_program llvm-tblgen-22 || optional="$optional llvm-22"
}

need libc6-dev has_header stdio.h
need libsqlite3-dev has_header sqlite3.h
has_header histedit.h || optional=" libedit-dev"
[ $# -gt 0 ] || set -- test
for goal in "$@"; do
    case $goal in
        test | sanitize | bench | docs) need_for_tests ;;
        fuzz)
            need python3 has_program python3
            need clang has_program clang
            need libclang-rt-dev has_libfuzzer
            ;;
        lint)
            for tool in python3 clang-format clang-tidy shellcheck flake8 mypy; do
                need "$tool" has_program "$tool"
            done
            need libcunit1-dev has_header CUnit/CUnit.h
            ;;
    esac
done
[ -n "$required$optional" ] || exit 0

as_root=""
[ "$(id -u)" -eq 0 ] || as_root=sudo
if ! has_program apt-get || { [ -n "$as_root" ] && ! has_program sudo; }; then
    echo "Packages cannot be installed from here: that takes apt-get, and root or sudo." >&2
    [ -z "$required" ] || echo "Install these, or your system's equivalents:$required" >&2
    [ -z "$optional" ] || echo "These are optional:$optional" >&2
    [ -z "$required" ]
    exit
fi

$as_root apt-get update -qq || echo "The package lists could not be updated." >&2
for package in $optional; do
    if apt-cache show "$package" 2>/dev/null | grep -q '^Version:'; then
        required="$required $package"
    else
        echo "Going on without $package, which is optional and not in apt's lists." >&2
    fi
done
# shellcheck disable=SC2086 # a word for each package
[ -z "$required" ] ||
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $required
