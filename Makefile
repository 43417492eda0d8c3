BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla -Wformat=2 -Wno-overlength-strings
ALL_CFLAGS = -std=c11 -D_GNU_SOURCE -Isrc -I$(BUILD)/gen -fPIC -fvisibility=hidden \
             $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LIBS := -lsqlite3 -lm

LIBRARY_SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
PROGRAM_SOURCES := $(wildcard tools/irdb/*.c)
UNIT_SOURCES := $(wildcard tests/unit/*.c)

# Files that are read whole at run time. Every other SQL file is a list of named statements.
EMBEDDED_FILES := $(sort $(wildcard schema/*.sql schema/*/*.sql sql/dialect/*.sql sql/verify/*.sql \
                                    sql/transform/*.sql sql/queries/*.sql assets/*))
STATEMENT_FILES := $(filter-out $(EMBEDDED_FILES),$(wildcard sql/*/*.sql))
STATEMENT_HEADERS := $(STATEMENT_FILES:%=$(BUILD)/gen/%.h)

LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/obj/%.o) $(BUILD)/gen/embedded.o
PROGRAM_OBJECTS := $(PROGRAM_SOURCES:%.c=$(BUILD)/obj/%.o)
UNIT_OBJECTS := $(UNIT_SOURCES:%.c=$(BUILD)/obj/%.o)

.PHONY: all test clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/irdb

$(BUILD)/embed: tools/embed.c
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

$(BUILD)/gen/embedded.o: $(BUILD)/gen/embedded.c
	$(CC) $(ALL_CFLAGS) -c -o $@ $<

$(BUILD)/obj/%.o: %.c | $(STATEMENT_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

# Everything, with its internal names: for the tests.
$(BUILD)/internal.a: $(LIBRARY_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/irdb: $(PROGRAM_OBJECTS) $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/unit-tests: $(UNIT_OBJECTS) $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) -lcunit

# `make test ONLY=text` runs the tests whose names hold the text.
test: all $(BUILD)/unit-tests
	IRDB=$(BUILD)/irdb python3 tests/run.py $(ONLY)

clean:
	rm -rf $(BUILD)

-include $(LIBRARY_OBJECTS:.o=.d) $(PROGRAM_OBJECTS:.o=.d) $(UNIT_OBJECTS:.o=.d)
