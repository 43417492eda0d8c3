#include "ir/store/facts.h"

#include "ir/store/intern.h"
#include "model/number.h"
#include "sql/ir/store/facts.sql.h"

/* The weight of a wider integer's sign, times a trip count, would be too large for a double. */
enum { MOST_LIMB_BITS = 960, LIMB_BITS = 16 };

/* Longer text is neither a splat nor a list that has facts. */
enum { LONGEST_DENSE_TEXT = 16384 };

static int add_dense_facts(Ir *ir, int64_t id, const DenseFacts *facts) {
    if (facts->is_float)
        return db_run(&ir->db, &SQL_ADD_FLOAT_SPLAT, ARGS(id, arg_real(facts->real)));
    return db_run(&ir->db, &SQL_ADD_INTEGER_RANGE,
                  ARGS(id, facts->least, facts->greatest, facts->has_zero));
}

static int add_limbs(Ir *ir, int64_t id, const Attribute *integer) {
    uint8_t bits[MOST_LIMB_BITS / 8] = {0};
    bool is_negative = *integer->text == '-';
    integer_from_literal(integer->type, integer->text + is_negative,
                         integer->bare_length - is_negative, is_negative, bits);
    double weight = 1;
    for (int bit = 0; bit < integer->type->width; bit++, weight *= 2) {
        if (bit % LIMB_BITS == 0)
            TRY(db_run(&ir->db, &SQL_ADD_LIMB,
                       ARGS(id, arg_real(weight), bits[bit / 8] | bits[bit / 8 + 1] << 8)));
    }
    return is_negative ? db_run(&ir->db, &SQL_ADD_LIMB, ARGS(id, arg_real(weight), -1)) : IRDB_OK;
}

static bool may_divide_by_zero(const AffineExpr *expr) {
    if (!expr->left)
        return false;
    bool divides = expr->kind != AFFINE_ADD && expr->kind != AFFINE_MUL;
    return (divides && (expr->right->kind != AFFINE_CONSTANT || expr->right->value <= 0)) ||
           may_divide_by_zero(expr->left) || may_divide_by_zero(expr->right);
}

int ir_store_facts(Ir *ir, int64_t id, const Attribute *attribute) {
    if (attribute->dense)
        return add_dense_facts(ir, id, attribute->dense);
    if (attribute->kind == ATTRIBUTE_INTEGER && attribute->type->width > 64 &&
        attribute->type->width <= MOST_LIMB_BITS)
        return add_limbs(ir, id, attribute);
    for (int i = 0; attribute->map && i < attribute->map->result_count; i++) {
        if (may_divide_by_zero(attribute->map->results[i]))
            return db_run(&ir->db, &SQL_ADD_RISKY_MAP, ARGS(id));
    }
    return IRDB_OK;
}

/* Without reading the text, which may be a model's weights. */
static int measure_text(Db *db, int64_t id, int *length) {
    sqlite3_blob *text = NULL;
    int code = sqlite3_blob_open(db->connection, "main", "_attributes", "text", id, 0, &text);
    if (code != SQLITE_OK)
        return db_fail(db, code, NOWHERE);
    *length = sqlite3_blob_bytes(text);
    code = sqlite3_blob_close(text);
    return code == SQLITE_OK ? IRDB_OK : db_fail(db, code, NOWHERE);
}

static int store_facts_of_row(Ir *ir, int64_t id, bool is_dense) {
    int length = 0;
    if (is_dense)
        TRY(measure_text(&ir->db, id, &length));
    if (length > LONGEST_DENSE_TEXT)
        return IRDB_OK;
    Attribute *attribute;
    TRY(ir_attribute(ir, id, &attribute));
    return ir_store_facts(ir, id, attribute);
}

int ir_store_missing_facts(Ir *ir) {
    Query query = db_query(&ir->db, &SQL_ATTRIBUTES_WITH_FACTS, NO_ARGS);
    while (query_next(&query))
        query.status = store_facts_of_row(ir, query_integer(&query, 0), query_int(&query, 1));
    return query_end(&query);
}
