/* Locations as attributes, and their canonical text. */
#include "model/context.h"

#include <limits.h>
#include <stdlib.h>

static void put_position(Buffer *out, const char *file, size_t length, int64_t line,
                         int64_t column) {
    put_string_literal(out, file, length);
    buffer_putc(out, ':');
    buffer_put_integer(out, line);
    buffer_putc(out, ':');
    buffer_put_integer(out, column);
}

void put_bare_location(Buffer *out, Location location) {
    Place place = location.place;
    if (location.detail && location.detail->kind == ATTRIBUTE_LOCATION)
        buffer_append(out, location.detail->text + strlen("loc("),
                      location.detail->length - strlen("loc()"));
    else if (place.file)
        put_position(out, place.file, strlen(place.file), place.line, place.column);
    else
        buffer_puts(out, "unknown");
}

static Buffer *begin_location(Context *context, const char *start) {
    Buffer *out = begin_text(context);
    buffer_puts(out, "loc(");
    buffer_puts(out, start);
    return out;
}

static Attribute *finish_location(Context *context, LocationKind kind, Attribute prototype) {
    prototype.kind = ATTRIBUTE_LOCATION;
    prototype.location_kind = kind;
    for (int i = 0; i < prototype.count && !prototype.place.file; i++)
        prototype.place = prototype.elements[i]->place;
    buffer_putc(&context->text, ')');
    return intern_attribute(context, &prototype);
}

/* Returns the offset at which it put the location. */
static int64_t put_part(Buffer *out, Attribute *part) {
    size_t offset = out->length;
    put_bare_location(out, (Location){.detail = part});
    return (int64_t)offset;
}

Attribute *make_location(Context *context, Location location) {
    if (location.detail)
        return location.detail;
    put_bare_location(begin_location(context, ""), location);
    return finish_location(context, location.place.file ? LOCATION_POSITION : LOCATION_UNKNOWN,
                           (Attribute){.place = location.place});
}

Location location_of(Attribute *attribute) {
    bool is_plain = attribute->location_kind == LOCATION_POSITION ||
                    attribute->location_kind == LOCATION_UNKNOWN;
    return (Location){attribute->place, is_plain ? NULL : attribute};
}

static int clamp(int64_t number) {
    return number < INT_MAX ? (int)number : INT_MAX;
}

Attribute *make_range_location(Context *context, const char *file, size_t length,
                               const int64_t bounds[4]) {
    Place place = {intern_string(context, file, length), clamp(bounds[0]), clamp(bounds[1])};
    Buffer *out = begin_location(context, "");
    put_position(out, file, length, bounds[0], bounds[1]);
    if (bounds[2] != bounds[0] || bounds[3] != bounds[1]) {
        buffer_puts(out, " to ");
        if (bounds[2] != bounds[0])
            buffer_put_integer(out, bounds[2]);
        buffer_putc(out, ':');
        buffer_put_integer(out, bounds[3]);
    }
    return finish_location(context, LOCATION_RANGE, (Attribute){.place = place});
}

Attribute *make_name_location(Context *context, const Attribute *name, Attribute *child) {
    Buffer *out = begin_location(context, name->text);
    if (child->location_kind == LOCATION_UNKNOWN)
        return finish_location(context, LOCATION_NAME, (Attribute){0});
    buffer_putc(out, '(');
    int64_t offset = put_part(out, child);
    buffer_putc(out, ')');
    return finish_location(context, LOCATION_NAME,
                           (Attribute){.elements = &child, .integers = &offset, .count = 1});
}

Attribute *make_call_site_location(Context *context, Attribute *callee, Attribute *caller) {
    Attribute *parts[] = {callee, caller};
    int64_t offsets[2];
    Buffer *out = begin_location(context, "callsite(");
    offsets[0] = put_part(out, callee);
    buffer_puts(out, " at ");
    offsets[1] = put_part(out, caller);
    buffer_putc(out, ')');
    return finish_location(context, LOCATION_CALL_SITE,
                           (Attribute){.elements = parts, .integers = offsets, .count = 2});
}

Attribute *make_dialect_location(Context *context, const Attribute *attribute) {
    begin_location(context, attribute->text);
    return finish_location(context, LOCATION_DIALECT, (Attribute){0});
}

typedef struct Fusion {
    Context *context;
    Attribute *metadata;
    Attribute **given;
    int given_count;
    Buffer parts, offsets;
    IdMap seen;
    Attribute *result;
} Fusion;

/* As in MLIR, a fused location has no repeats, no unknowns, and no fusion of its own sort. */
static void add_parts(Fusion *fusion, Attribute **parts, int count) {
    for (int i = 0; i < count; i++) {
        Attribute *part = parts[i];
        if (part->location_kind == LOCATION_FUSED && part->metadata == fusion->metadata) {
            add_parts(fusion, part->elements, part->count);
        } else if (part->location_kind != LOCATION_UNKNOWN &&
                   !idmap_get(&fusion->seen, address_key(part))) {
            require(fusion->context, idmap_put(&fusion->seen, address_key(part), part));
            PUSH(fusion->context, &fusion->parts, Attribute *, part);
        }
    }
}

static void fuse(void *argument) {
    Fusion *fusion = argument;
    Context *context = fusion->context;
    add_parts(fusion, fusion->given, fusion->given_count);
    if (!fusion->parts.length)
        PUSH(context, &fusion->parts, Attribute *, make_location(context, (Location){0}));
    Attribute prototype = {.elements = BUFFER_ITEMS(&fusion->parts, Attribute *),
                           .count = COUNT_SINCE(&fusion->parts, 0, Attribute *),
                           .metadata = fusion->metadata};
    fusion->result = prototype.elements[0];
    if (prototype.count == 1 && !fusion->metadata)
        return;
    Buffer *out = begin_location(context, "fused");
    if (fusion->metadata)
        buffer_printf(out, "<%s>", fusion->metadata->text);
    for (int i = 0; i < prototype.count; i++) {
        buffer_puts(out, i ? ", " : "[");
        PUSH(context, &fusion->offsets, int64_t, put_part(out, prototype.elements[i]));
    }
    buffer_putc(out, ']');
    prototype.integers = BUFFER_ITEMS(&fusion->offsets, int64_t);
    fusion->result = finish_location(context, LOCATION_FUSED, prototype);
}

Attribute *make_fused_location(Context *context, Attribute *metadata_or_null, Attribute **parts,
                               int count) {
    Fusion fusion = {
        .context = context, .metadata = metadata_or_null, .given = parts, .given_count = count};
    int status = context_guard(context, fuse, &fusion);
    buffer_free(&fusion.parts);
    buffer_free(&fusion.offsets);
    idmap_free(&fusion.seen);
    require(context, status);
    return fusion.result;
}
