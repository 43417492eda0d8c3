# make            build/irdb, the libraries and the SQLite extension
# make deps ...   first install what the other goals need
# make demo       import a kernel, query it, outline a loop
# make test       the whole suite; ONLY=text runs the tests whose names hold the text
# make sanitize   the same under AddressSanitizer and UBSan; SKIP=... leaves out names that begin so
# make fuzz       libFuzzer on the readers of MLIR, descriptions, op files and pass logs, for FUZZ_SECONDS
# make faults     inject each fault at every point, of which `make test` tries a sample
# make lint       formatting, static analysis, layering, and comments on the schema
# make bench      the figures of docs/performance.md; PARTS=... picks some
# make docs       write the generated pages of docs/ again
# make install    also uninstall; both take PREFIX and DESTDIR
# make dist       a source tarball

VERSION := $(shell sed -n 's/.*IRDB_VERSION "\(.*\)"/\1/p' src/irdb.h)

BUILD := build
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
OBJCOPY ?= objcopy
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla -Wformat=2 -Wno-overlength-strings \
            -Werror=implicit-function-declaration
LANGUAGE = -std=c11 -D_XOPEN_SOURCE=700 $(SYSTEM_NAMES) -Isrc -I. -I$(BUILD)/gen $(CPPFLAGS)
ALL_CFLAGS = $(LANGUAGE) -fPIC -fvisibility=hidden $(WARNINGS) $(CFLAGS)
LIBS := -lsqlite3 -lm -pthread

# The source keeps to POSIX. All else that differs between systems is here: how to link.
SYSTEM := $(shell uname -s)
ifeq ($(SYSTEM),Darwin)
SYSTEM_NAMES := -D_DARWIN_C_SOURCE
SHARED_LINK := libirdb.dylib
SONAME := libirdb.0.dylib
SHARED_FLAGS = -dynamiclib -install_name '$(LIBDIR)/$(SONAME)'
EXTENSION_FLAGS := -bundle -undefined dynamic_lookup -Wl,-exported_symbol,_sqlite3_irdb_init
# `ld -r` has done it.
LOCALIZE_HIDDEN := true
# The linker has no --wrap, by which tests/fault/ makes allocations fail.
FAULTS :=
else
SHARED_LINK := libirdb.so
SONAME := libirdb.so.0
SHARED_FLAGS := -shared -Wl,-soname,$(SONAME)
EXTENSION_FLAGS := -shared -Wl,--exclude-libs,ALL,-z,nodelete
LOCALIZE_HIDDEN = $(OBJCOPY) --localize-hidden
FAULTS = $(BUILD)/faults
endif

# Whatever is compiled waits for `deps` when that is a goal, and libedit is looked for only then.
# LIBEDIT=no leaves it out.
DEPS := $(filter deps,$(MAKECMDGOALS))
LIBEDIT ?= $(shell $(CC) $(CPPFLAGS) -include histedit.h -E - </dev/null >/dev/null 2>&1 && echo yes)
EDITOR_FLAGS = $(if $(filter yes,$(LIBEDIT)),-DHAVE_LIBEDIT)
EDITOR_LIBS = $(if $(filter yes,$(LIBEDIT)),-ledit)

LIBRARY_SOURCES := $(filter-out src/extension/%,$(wildcard src/*/*.c src/*/*/*.c dialects/*/*.c))
PROGRAM_SOURCES := $(wildcard tools/irdb/*.c tools/irdb/*/*.c)
UNIT_SOURCES := $(wildcard tests/unit/*.c tests/*/*_test.c)
FAULT_SOURCES := $(wildcard tests/fault/*.c)
# These call SQLite, so the extension compiles them again to call its host's.
EXTENSION_SOURCES := $(wildcard src/extension/*.c src/db/*.c src/db/*/*.c src/catalog/tables.c \
                                src/catalog/kept.c src/ir/*.c src/ir/*/*.c)

# Files that are read whole at run time. Every other SQL file is a list of named statements.
EMBEDDED_FILES := $(sort $(wildcard schema/*.sql schema/*/*.sql \
                                    dialects/*/*.dialect sql/ir/verify/rules/*.sql \
                                    sql/transform/ops/*.sql sql/transform/ops/*/*.sql \
                                    sql/api/queries/*.sql assets/*.* assets/script/*))
STATEMENT_FILES := $(filter-out $(EMBEDDED_FILES),$(wildcard sql/*/*.sql sql/*/*/*.sql))
GENERATED_HEADERS := $(STATEMENT_FILES:%=$(BUILD)/gen/%.h) $(BUILD)/gen/coded_dialects.h \
                     $(BUILD)/gen/catalog_checksum.h

LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/obj/%.o) $(BUILD)/gen/embedded.o
PROGRAM_OBJECTS := $(PROGRAM_SOURCES:%.c=$(BUILD)/obj/%.o)
UNIT_OBJECTS := $(UNIT_SOURCES:%.c=$(BUILD)/obj/%.o)
FAULT_OBJECTS := $(FAULT_SOURCES:%.c=$(BUILD)/obj/%.o)
EXTENSION_OBJECTS := $(EXTENSION_SOURCES:%.c=$(BUILD)/extension/%.o)
MANUAL_OBJECTS := $(BUILD)/obj/tools/manual.o $(filter-out %/main.o,$(PROGRAM_OBJECTS))
OBJECTS := $(sort $(LIBRARY_OBJECTS) $(PROGRAM_OBJECTS) $(UNIT_OBJECTS) $(EXTENSION_OBJECTS) \
                  $(FAULT_OBJECTS) $(MANUAL_OBJECTS))

.PHONY: all bench deps demo test faults sanitize fuzz lint docs install uninstall dist clean FORCE
.DELETE_ON_ERROR:
.SECONDARY: $(GENERATED_HEADERS)

all: $(addprefix $(BUILD)/,irdb libirdb.a $(SONAME) irdb.so irdb.1 irdb.bash)

deps:
	@CC='$(CC)' tools/deps.sh $(filter-out deps,$(MAKECMDGOALS))

clean:
	rm -rf $(BUILD)

# ---- Compiling ----

$(BUILD)/embed: tools/embed.c | $(DEPS)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $<

$(BUILD)/gen/%.sql.h: %.sql $(BUILD)/embed
	@mkdir -p $(@D)
	$(BUILD)/embed statements $< > $@

# Rewritten only when it differs, so that removing a file is noticed too.
$(BUILD)/gen/embedded.c: $(BUILD)/embed FORCE
	@mkdir -p $(@D)
	@$(BUILD)/embed files $(EMBEDDED_FILES) > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

# A line for each dialect that has C, for src/catalog/code.c.
CODED_DIALECTS := $(foreach name,$(notdir $(wildcard dialects/*)), \
                            $(if $(wildcard dialects/$(name)/$(name).c),$(name)))
$(BUILD)/gen/coded_dialects.h: FORCE
	@mkdir -p $(@D)
	@printf 'CODED_DIALECT(%s)\n' $(sort $(CODED_DIALECTS)) > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

# Of all that a database's rows of the catalog are made from, for src/catalog/tables.c.
$(BUILD)/gen/catalog_checksum.h: FORCE
	@mkdir -p $(@D)
	@cat $(filter %.dialect,$(EMBEDDED_FILES)) sql/catalog/tables.sql src/catalog/tables.c | cksum | \
	    sed 's/ .*//; s/^/#define CATALOG_CHECKSUM /' > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/gen/embedded.o: $(BUILD)/gen/embedded.c
	$(CC) $(ALL_CFLAGS) -c -o $@ $<

$(BUILD)/obj/%.o: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(FILE_FLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/obj/tools/irdb/shell/editor.o: FILE_FLAGS = $(EDITOR_FLAGS)

$(BUILD)/extension/%.o: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -include extension/host.h -MMD -MP -c -o $@ $<

-include $(OBJECTS:.o=.d)

# ---- Linking ----

# Everything, with its internal names.
$(BUILD)/internal.a: $(LIBRARY_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

# One object, in which only the irdb_ names are left global.
$(BUILD)/libirdb.a: $(LIBRARY_OBJECTS)
	$(LD) -r -o $(BUILD)/libirdb.o $^
	$(LOCALIZE_HIDDEN) $(BUILD)/libirdb.o
	rm -f $@
	$(AR) rcs $@ $(BUILD)/libirdb.o

$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $(SHARED_FLAGS) -o $@ $^ $(LIBS)

$(BUILD)/irdb.so: $(EXTENSION_OBJECTS) $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) $(EXTENSION_FLAGS) -o $@ $^ -lm -pthread

$(BUILD)/irdb: $(PROGRAM_OBJECTS) $(BUILD)/libirdb.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(EDITOR_LIBS)

$(BUILD)/manual: $(MANUAL_OBJECTS) $(BUILD)/libirdb.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(EDITOR_LIBS)

$(BUILD)/unit-tests: $(UNIT_OBJECTS) $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) -lcunit

WRAPPED := malloc calloc realloc free scandir arena_alloc arena_copy arena_text arena_string \
           arena_printf

$(BUILD)/faults: $(FAULT_OBJECTS) $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) $(WRAPPED:%=-Wl,--wrap=%) -o $@ $^ $(LIBS)

# ---- The manual ----

$(BUILD)/irdb.1: $(BUILD)/manual
	$< man > $@

$(BUILD)/irdb.bash: $(BUILD)/manual
	$< bash > $@

docs: $(BUILD)/manual
	$< markdown > docs/commands.md
	python3 tools/schema_doc.py > docs/schema.md
	python3 tools/ops_doc.py

demo: $(BUILD)/irdb
	@PATH="$(abspath $(BUILD)):$$PATH" examples/demo.sh

# ---- Checking ----

test: all $(BUILD)/unit-tests $(FAULTS)
	IRDB=$(BUILD)/irdb python3 tests/run.py $(ONLY) \
	    $(if $(FAULTS),,--skip tests/fault --skip tests/fault/arena)

faults: $(BUILD)/faults
	$< $(ONLY)

# A report ends the program with a status that no test expects. The tests of the installed files
# load them into programs that have no sanitizer, so they are left to `make test`.
sanitize: | $(DEPS)
	$(MAKE) BUILD=$(BUILD)/sanitize $(addprefix $(BUILD)/sanitize/,irdb unit-tests faults) \
	    CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'
	ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1 UBSAN_OPTIONS=exitcode=99 \
	    LSAN_OPTIONS='suppressions="$(CURDIR)/tests/leaks.supp":print_suppressions=0' \
	    IRDB=$(BUILD)/sanitize/irdb python3 tests/run.py $(ONLY) $(SKIP:%=--skip %) \
	    --skip tests/cli/install.t --skip tests/extension/extension.t --skip docs/library.md \
	    --skip tests/python/ --skip docs/python.md

FUZZ_SECONDS ?= 1200
FUZZERS ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))

$(FUZZERS:%=$(BUILD)/%): $(BUILD)/%: tests/fuzz/%.c tests/fuzz/fuzz.h $(BUILD)/internal.a
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $(filter-out %.h,$^) $(LIBS)

fuzz: | $(DEPS)
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang $(FUZZERS:%=$(BUILD)/fuzz/%) \
	    CFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	python3 tests/fuzz/run.py $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZERS)

C_FILES := $(wildcard src/*.h src/*/*.[ch] src/*/*/*.[ch] tools/*.[ch] tools/*/*.[ch] \
                      tools/irdb/*/*.[ch] dialects/*.h dialects/*/*.[ch] tests/*/*.[ch] examples/*.c)
SHELL_FILES := $(wildcard .ci/run tools/*.sh tests/*/*.sh examples/*.sh)
LINTED := $(patsubst %.c,$(BUILD)/lint/%.ok,$(filter %.c,$(C_FILES)))

$(BUILD)/lint/%.ok: %.c .clang-tidy $(filter %.h,$(C_FILES)) | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(EDITOR_FLAGS) $(WARNINGS) -Werror -fsyntax-only $<
	@clang-tidy --quiet $< -- $(LANGUAGE) $(EDITOR_FLAGS) > $@ 2>&1 || { cat $@; exit 1; }

lint: $(LINTED)
	@clang-format --dry-run --Werror $(C_FILES)
	shellcheck $(SHELL_FILES)
	flake8
	mypy --strict $(wildcard tools/*.py tools/*/*.py tools/python/*/*.py examples/*.py *.py) \
	    tests/run.py tests/transcript.py
	python3 tools/layers.py
	python3 tools/schema_doc.py > /dev/null

bench: $(BUILD)/irdb
	python3 tools/bench/bench.py --irdb $< $(PARTS)

# ---- Shipping ----

BINDIR = $(DESTDIR)$(PREFIX)/bin
INCLUDEDIR = $(DESTDIR)$(PREFIX)/include
DATADIR = $(DESTDIR)$(PREFIX)/share
LIBRARIES = $(DESTDIR)$(LIBDIR)

install: all
	install -d '$(BINDIR)' '$(INCLUDEDIR)' '$(LIBRARIES)/pkgconfig' '$(DATADIR)/man/man1' \
	    '$(DATADIR)/bash-completion/completions'
	install $(BUILD)/irdb '$(BINDIR)/irdb'
	install -m 644 src/irdb.h '$(INCLUDEDIR)/irdb.h'
	install -m 644 $(addprefix $(BUILD)/,libirdb.a $(SONAME) irdb.so) '$(LIBRARIES)'
	ln -sf $(SONAME) '$(LIBRARIES)/$(SHARED_LINK)'
	sed 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' tools/irdb.pc.in \
	    > '$(LIBRARIES)/pkgconfig/irdb.pc'
	install -m 644 $(BUILD)/irdb.1 '$(DATADIR)/man/man1/irdb.1'
	install -m 644 $(BUILD)/irdb.bash '$(DATADIR)/bash-completion/completions/irdb'

uninstall:
	rm -f '$(BINDIR)/irdb' '$(INCLUDEDIR)/irdb.h' '$(DATADIR)/man/man1/irdb.1' \
	    '$(DATADIR)/bash-completion/completions/irdb' \
	    $(foreach file,libirdb.a $(SHARED_LINK) $(SONAME) irdb.so pkgconfig/irdb.pc,'$(LIBRARIES)/$(file)')

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/irdb-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --exclude=__pycache__ \
	    --transform 's|^|irdb-$(VERSION)/|S' \
	    $(wildcard Makefile *.md *.py *.toml MANIFEST.in LICENSE* .ci .clang-* .flake8 assets dialects \
	               docs examples schema sql src tests tools)
