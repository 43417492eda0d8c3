# `-o all` uses the build as it is, which other tests are running.
$ project() { make -s -C $ROOT -o all BUILD=$BUILD "$@"; }
$ project install DESTDIR="$PWD/the stage" PREFIX=/usr
$ (cd 'the stage' && find . ! -type d | sort)
./usr/bin/irdb
./usr/include/irdb.h
./usr/lib/irdb.so
./usr/lib/libirdb.a
./usr/lib/libirdb.so
./usr/lib/libirdb.so.0
./usr/lib/pkgconfig/irdb.pc
./usr/share/bash-completion/completions/irdb
./usr/share/man/man1/irdb.1
$ project uninstall DESTDIR="$PWD/the stage" PREFIX=/usr && find 'the stage' ! -type d

$ project install PREFIX=$PWD/usr
$ usr/bin/irdb import k.db examples/kernel.mlir && usr/bin/irdb check k.db
ok

# Both libraries export what the header declares, and nothing else.
$ grep -o '^IRDB_API [^(]*' usr/include/irdb.h | grep -o '\w*$' | sort > declared
$ nm -D --defined-only usr/lib/libirdb.so | awk '{ print $3 }' | sort | diff declared -
$ nm -g --defined-only usr/lib/libirdb.a | awk '$3 { print $3 }' | sort | diff declared -

$ export PKG_CONFIG_PATH=$PWD/usr/lib/pkgconfig
$ cc -std=c99 -Wall -Werror examples/histogram.c $(pkg-config --cflags --libs irdb) -o shared
$ LD_LIBRARY_PATH=usr/lib ./shared examples/kernel.mlir scf
5 scf.for
5 scf.yield
$ rm usr/lib/libirdb.so*
$ cc examples/histogram.c $(pkg-config --static --cflags --libs irdb) -o static
$ ./static examples/kernel.mlir scf
5 scf.for
5 scf.yield

$ grep '^.SS irdb sql' usr/share/man/man1/irdb.1
.SS irdb sql \&DB QUERY|\-f FILE
$ . usr/share/bash-completion/completions/irdb
$ tab() { COMP_WORDS=(irdb "$@"); COMP_CWORD=$#; _irdb irdb; echo "${COMPREPLY[@]}"; }
$ tab exp; tab export k.db --g; tab sql k.db --format t; tab query k.db dead
export
--generic
table tsv
dead-functions dead-ops

# The tarball builds, here without libedit.
$ make -s -C $ROOT dist BUILD=$PWD/dist && tar -xzf dist/irdb-*.tar.gz
$ make -s -j2 -C irdb-*/ CFLAGS=-O0 LIBEDIT=no build/irdb
$ echo 'SELECT count(*) AS units FROM units;' | irdb-*/build/irdb shell k.db
units
-----
    1

# `make deps` installs only what is missing, and without apt says what that is.
$ mkdir bin; ln -s $(command -v id) bin/
$ printf '#!/bin/sh\nread -r line; case $line in *sqlite3*) exit 1; esac\n' > bin/cc; chmod +x bin/cc
$ CC=cc PATH=$PWD/bin $ROOT/tools/deps.sh demo
Packages cannot be installed from here: that takes apt-get, and root or sudo.
Install these, or your system's equivalents: libsqlite3-dev
[1]
$ printf '#!/bin/sh\necho apt-get "$@"\n' > bin/apt-get; printf '#!/bin/sh\n"$@"\n' > bin/sudo
$ chmod +x bin/apt-get bin/sudo; ln -s $(command -v env) bin/
$ CC=cc PATH=$PWD/bin $ROOT/tools/deps.sh demo
apt-get update -qq
apt-get install -y --no-install-recommends libsqlite3-dev
$ printf '#!/bin/sh\nread -r line\n' > bin/cc
$ CC=cc PATH=$PWD/bin $ROOT/tools/deps.sh demo
