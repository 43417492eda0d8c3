/* The names of values and blocks.
 *
 * Definitions are a stack, and each is chained to the one before it in its hash bucket, so leaving
 * a region is a run of pops. */
#include "syntax/parse/parser.h"

#include "base/suggest.h"
#include "model/op_def.h"
#include "syntax/written/written.h"

#include <limits.h>

enum { FIRST_BUCKET_COUNT = 64 };

typedef struct Definition {
    const char *name;     /* without its % */
    const char *position; /* NULL for a binding */
    Value **values;
    uint32_t length, hash;
    int count;
    int previous; /* one more than an index, so that 0 is none */
} Definition;

typedef struct BlockName {
    Block *block;
    const char *first_use; /* NULL once it is defined */
} BlockName;

typedef struct ForwardValue {
    Value *value;
    const char *first_use;
    const char *key;
} ForwardValue;

/* A change to a value that may outlast an attempt. */
typedef struct TrailEntry {
    Value *value;
    Value before;
    ForwardValue *forward; /* that was added or removed; or NULL */
    bool is_added;
} TrailEntry;

static void note_change(Parser *parser, Value *value, ForwardValue *forward, bool is_added) {
    if (parser->attempts)
        PUSH(parser->context, &parser->trail, TrailEntry, {value, *value, forward, is_added});
}

static uint32_t hash_name(const char *name, size_t length) {
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)name[i]) * 0x01000193U;
    return hash ^ hash >> 15;
}

static int *bucket_for(const Parser *parser, uint32_t hash) {
    return &BUFFER_ITEMS(&parser->buckets, int)[hash & (BUFFER_COUNT(&parser->buckets, int) - 1)];
}

static int definition_count(const Parser *parser) {
    return COUNT_SINCE(&parser->definitions, 0, Definition);
}

static const Definition *find_definition(const Parser *parser, const char *name, size_t length,
                                         uint32_t hash) {
    const Definition *all = BUFFER_ITEMS(&parser->definitions, Definition);
    for (int link = all ? *bucket_for(parser, hash) : 0; link; link = all[link - 1].previous) {
        const Definition *candidate = &all[link - 1];
        if (candidate->hash == hash && candidate->length == length &&
            !memcmp(candidate->name, name, length))
            return candidate;
    }
    return NULL;
}

static void link_definition(Parser *parser, int index) {
    Definition *definition = &BUFFER_ITEMS(&parser->definitions, Definition)[index];
    int *bucket = bucket_for(parser, definition->hash);
    definition->previous = *bucket;
    *bucket = index + 1;
}

static void add_definition(Parser *parser, Definition definition) {
    int count = definition_count(parser);
    Buffer *buckets = &parser->buckets;
    if ((size_t)count * 2 >= BUFFER_COUNT(buckets, int)) {
        stack_extend(parser->context, buckets,
                     buckets->length ? buckets->length : FIRST_BUCKET_COUNT * sizeof(int));
        memset(buckets->data, 0, buckets->length);
        for (int i = 0; i < count; i++)
            link_definition(parser, i);
    }
    PUSH(parser->context, &parser->definitions, Definition, definition);
    link_definition(parser, count);
}

Use parse_use(Parser *parser) {
    Use use = {parser->token.text, parser->token.length, 0};
    if (!accept(parser, TOKEN_VALUE))
        fail_expected(parser, "SSA operand");
    if (at(parser, TOKEN_HASH) && is_digit(parser->token.text[1])) {
        parser->token = (Token){TOKEN_INTEGER, parser->token.text + 1, parser->token.length - 1};
        use.number = (int)parse_integer_between(parser, 0, INT_MAX);
    }
    return use;
}

bool at_use(const Parser *parser) {
    if (!at(parser, TOKEN_VALUE))
        return false;
    const char *next = parser->token.text;
    if (!memchr(parser->previous_end, '\n', (size_t)(next - parser->previous_end)))
        return true;
    while (*next == '%')
        for (next = skip_suffix(next + 1); *next && strchr(" \t,:0123456789", *next);)
            next++;
    return *next != '=';
}

/* "x" or "x#1", in `parser->bytes`. */
static const Buffer *spell_use(Parser *parser, Use use, bool is_in_group) {
    Buffer *out = &parser->bytes;
    buffer_truncate(out, 0);
    buffer_append(out, use.text + 1, use.length - 1);
    if (is_in_group) {
        buffer_putc(out, '#');
        buffer_put_integer(out, use.number);
    }
    require(parser->context, buffer_status(out));
    return out;
}

/* `use` is at the %. A name that is close to one of the caller's bindings gets a suggestion. */
_Noreturn static void fail_on_undeclared(Parser *parser, const char *use) {
    const ParseOptions *options = parser->options;
    Suggestion suggestion = {
        .word = SCRATCH_TEXT(parser, "%.*s", (int)(skip_suffix(use + 1) - use - 1), use + 1)};
    for (int i = 0; i < options->binding_count; i++)
        suggestion_consider(&suggestion, options->bindings[i].name);
    fail_at(parser, use, "use of undeclared SSA value name%s",
            suggestion.best ? SCRATCH_TEXT(parser, "; did you mean %%%s?", suggestion.best) : "");
}

/* The stand-in outlives any flush, as it may be defined outside the op that uses it. */
static const ForwardValue *refer_forward(Parser *parser, Use use, Type *type) {
    const Buffer *key = spell_use(parser, use, true);
    ForwardValue *forward = map_get(&parser->forward_values, key->data, key->length);
    if (forward)
        return forward;
    if (!type)
        fail_on_undeclared(parser, use.text);
    Context *context = parser->context;
    forward = NEW(context, &parser->scratch, ForwardValue, 1);
    *forward =
        (ForwardValue){NEW(context, parser->kept, Value, 1), use.text,
                       allocated(context, arena_text(&parser->scratch, key->data, key->length))};
    forward->value->type = type;
    require(context, map_put(&parser->forward_values, forward->key, key->length, forward));
    note_change(parser, forward->value, forward, true);
    return forward;
}

Value **find_values(const Parser *parser, Use use, int *count) {
    const char *name = use.text + 1;
    const Definition *definition =
        find_definition(parser, name, use.length - 1, hash_name(name, use.length - 1));
    *count = definition ? definition->count : 0;
    return definition ? definition->values : NULL;
}

bool may_retype(const Parser *parser, Use use, const char *type) {
    static const char ANY[] = "!transform.any_param", INTEGER[] = "!transform.param<";
    const char *name = use.text + 1;
    const Definition *definition =
        find_definition(parser, name, use.length - 1, hash_name(name, use.length - 1));
    if (!definition || use.number >= definition->count)
        return false;
    const Value *value = definition->values[use.number];
    const OpDef *def = value->op ? value->op->name->def : NULL;
    bool is_default = def && def->is_from_op_file;
    if (starts_with(type, ANY))
        return (is_default || !definition->position) && starts_with(value->type->text, INTEGER);
    return is_default && starts_with(type, INTEGER) && !strcmp(value->type->text, ANY);
}

Value *resolve_use(Parser *parser, Use use, Type *type) {
    const char *name = use.text + 1;
    const Definition *definition =
        find_definition(parser, name, use.length - 1, hash_name(name, use.length - 1));
    if (definition && use.number >= definition->count)
        fail_at(parser, use.text, "reference to invalid result number");
    const ForwardValue *forward = definition ? NULL : refer_forward(parser, use, type);
    Value *value = definition ? definition->values[use.number] : forward->value;
    if (!type || value->type == type || !type_is_known(type))
        return value;
    if (type_is_known(value->type) && !may_retype(parser, use, type->text))
        fail_with_note(parser, use.text,
                       SCRATCH_TEXT(parser,
                                    "use of value '%.*s' expects different type than prior uses: "
                                    "'%s' vs '%s'",
                                    SHOWN(use), type->text, value->type->text),
                       definition ? definition->position : forward->first_use, "prior use here");
    note_change(parser, value, NULL, false);
    value->type = type;
    return value;
}

/* Returns the stand-in of earlier uses, made into this value, or else the value itself. */
static Value *fill_forward(Parser *parser, Use name, Value *value) {
    const Buffer *key = spell_use(parser, name, true);
    ForwardValue *forward = map_get(&parser->forward_values, key->data, key->length);
    if (!forward)
        return value;
    if (!type_is_known(value->type))
        value->type = forward->value->type;
    if (forward->value->type != value->type && type_is_known(forward->value->type))
        fail_with_note(parser, name.text,
                       SCRATCH_TEXT(parser, "definition of SSA value '%%%s' has type '%s'",
                                    key->data, value->type->text),
                       forward->first_use,
                       SCRATCH_TEXT(parser, "previously used here with type '%s'",
                                    forward->value->type->text));
    map_remove(&parser->forward_values, key->data, key->length);
    note_change(parser, forward->value, forward, false);
    value->id = forward->value->id;
    *forward->value = *value;
    return forward->value;
}

/* A held op may be isolated from above, and may then use the names outside it again. */
static bool may_be_shadowed(const Parser *parser, const Definition *definition) {
    int index = (int)(definition - BUFFER_ITEMS(&parser->definitions, Definition));
    return parser->held && index < scope_at(parser, first_scope_of(parser->held))->definition_count;
}

void define_values(Parser *parser, Use name, Value **values, int count) {
    size_t length = name.length - 1;
    uint32_t hash = hash_name(name.text + 1, length);
    const Definition *earlier = find_definition(parser, name.text + 1, length, hash);
    if (earlier && earlier->position && !may_be_shadowed(parser, earlier))
        fail_with_note(parser, name.text,
                       SCRATCH_TEXT(parser, "redefinition of SSA value '%.*s'", SHOWN(name)),
                       earlier->position, "previously defined here");
    for (name.number = 0; name.number < count; name.number++) {
        Value **value = &values[name.number];
        const char *text = count > 1 ? spell_use(parser, name, true)->data : name.text + 1;
        (*value)->name =
            allocated(parser->context,
                      arena_text(parser->arena, text, count > 1 ? parser->bytes.length : length));
        if (parser->forward_values.count)
            *value = fill_forward(parser, name, *value);
    }
    add_definition(
        parser, (Definition){values[0]->name, name.text, values, (uint32_t)length, hash, count, 0});
}

void bind_value(Parser *parser, const Binding *binding) {
    size_t length = strlen(binding->name);
    int count = binding->group ? binding->group_size : 1;
    Value **values = COPY(parser->context, &parser->scratch, Value *,
                          binding->group ? binding->group : &binding->value, count);
    add_definition(parser, (Definition){binding->name, NULL, values, (uint32_t)length,
                                        hash_name(binding->name, length), count, 0});
}

void check_forward_values(Parser *parser) {
    const char *first = NULL;
    for (size_t i = 0; i < parser->forward_values.capacity; i++) {
        const ForwardValue *forward = parser->forward_values.entries[i].value;
        if (forward && (!first || forward->first_use < first))
            first = forward->first_use;
    }
    if (first)
        fail_on_undeclared(parser, first);
}

static Scope *innermost(const Parser *parser) {
    return scope_at(parser, scope_count(parser) - 1);
}

void open_scope(Parser *parser, const Op *owner_or_null) {
    PUSH(parser->context, &parser->scopes, Scope,
         {.definition_count = definition_count(parser),
          .arena = parser->arena,
          .owner = owner_or_null,
          .start = parser->token.text});
}

_Noreturn static void fail_on_undefined_block(Parser *parser, const Map *blocks) {
    const char *first = parser->end;
    for (size_t i = 0; i < blocks->capacity; i++) {
        const BlockName *name = blocks->entries[i].value;
        if (name && name->first_use && name->first_use < first)
            first = name->first_use;
    }
    fail_at(parser, first, "reference to an undefined block");
}

static void drop_scope(Parser *parser) {
    Scope *scope = innermost(parser);
    for (int i = definition_count(parser); i > scope->definition_count; i--) {
        const Definition *last = &BUFFER_ITEMS(&parser->definitions, Definition)[i - 1];
        *bucket_for(parser, last->hash) = last->previous;
    }
    parser->definitions.length = sizeof(Definition) * (size_t)scope->definition_count;
    map_free(&scope->blocks);
    map_free(&scope->symbols);
    map_free(&scope->later_values);
    parser->scopes.length -= sizeof(Scope);
}

void close_scope(Parser *parser) {
    if (innermost(parser)->undefined_blocks)
        fail_on_undefined_block(parser, &innermost(parser)->blocks);
    drop_scope(parser);
}

void rewind_scopes(Parser *parser, int count, size_t mark) {
    while (scope_count(parser) > count)
        drop_scope(parser);
    while (parser->trail.length > mark) {
        parser->trail.length -= sizeof(TrailEntry);
        const TrailEntry *entry = ITEMS_SINCE(&parser->trail, parser->trail.length, TrailEntry);
        ForwardValue *forward = entry->forward;
        *entry->value = entry->before;
        if (forward && entry->is_added)
            map_remove(&parser->forward_values, forward->key, strlen(forward->key));
        else if (forward)
            require(parser->context,
                    map_put(&parser->forward_values, forward->key, strlen(forward->key), forward));
    }
}

void claim_symbol(Parser *parser, Token name) {
    require(parser->context, map_put(&innermost(parser)->symbols, name.text, name.length, parser));
}

bool is_symbol_claimed(const Parser *parser, Token name) {
    return map_get(&innermost(parser)->symbols, name.text, name.length) != NULL;
}

void free_scopes(Parser *parser) {
    while (parser->scopes.length)
        drop_scope(parser);
    buffer_free(&parser->trail);
    buffer_free(&parser->scopes);
    buffer_free(&parser->definitions);
    buffer_free(&parser->buckets);
    map_free(&parser->forward_values);
}

static BlockName *parse_label(Parser *parser) {
    Token label = parser->token;
    if (!accept(parser, TOKEN_BLOCK))
        fail_expected(parser, "block name");
    Scope *scope = innermost(parser);
    BlockName *name = map_get(&scope->blocks, label.text, label.length);
    if (name)
        return name;
    name = NEW(parser->context, scope->arena, BlockName, 1);
    *name = (BlockName){NEW(parser->context, scope->arena, Block, 1), label.text};
    require(parser->context, map_put(&scope->blocks, label.text, label.length, name));
    scope->undefined_blocks++;
    return name;
}

Block *parse_successor(Parser *parser) {
    return parse_label(parser)->block;
}

Block *parse_block_name(Parser *parser) {
    Token label = parser->token;
    BlockName *name = parse_label(parser);
    if (!name->first_use)
        fail_at(parser, label.text, "redefinition of block '%.*s'", SHOWN(label));
    name->first_use = NULL;
    innermost(parser)->undefined_blocks--;
    return name->block;
}
