#include "model/affine.h"

typedef const AffineExpr *Expr;

static int64_t magnitude(int64_t number) {
    if (number == INT64_MIN)
        return 1;
    return number < 0 ? -number : number;
}

static bool is_constant(Expr expr) {
    return expr->kind == AFFINE_CONSTANT;
}

/* Whether it is `something KIND constant`. */
static bool has_constant(Expr expr, AffineKind kind) {
    return expr->kind == kind && is_constant(expr->right);
}

static bool divides(int64_t divisor, int64_t number) {
    return divisor == -1 || (divisor && number % divisor == 0);
}

static int64_t known_divisor(Expr expr) {
    int64_t product = 1;
    switch (expr->kind) {
    case AFFINE_CONSTANT:
        return magnitude(expr->value);
    case AFFINE_ADD:
    case AFFINE_MOD:
        return common_divisor(expr->left->divisor, expr->right->divisor);
    case AFFINE_MUL:
        return __builtin_mul_overflow(expr->left->divisor, expr->right->divisor, &product)
                   ? 1
                   : product;
    case AFFINE_FLOORDIV:
    case AFFINE_CEILDIV:
        return is_constant(expr->right) && divides(expr->right->value, expr->left->divisor)
                   ? magnitude(expr->left->divisor / expr->right->value)
                   : 1;
    default:
        return 1;
    }
}

static Expr intern(Context *context, AffineKind kind, int64_t value, Expr left, Expr right) {
    const int64_t key[] = {kind, value, address_key(left), address_key(right)};
    AffineExpr *expr = map_get(&context->expressions, (const char *)key, sizeof key);
    if (expr)
        return expr;
    expr = NEW(context, &context->arena, AffineExpr, 1);
    *expr = (AffineExpr){kind, value, left, right, .has_dimensions = kind == AFFINE_DIMENSION};
    if (left) {
        expr->depth = 1 + (left->depth > right->depth ? left->depth : right->depth);
        expr->has_dimensions = left->has_dimensions || right->has_dimensions;
    }
    expr->divisor = known_divisor(expr);
    const char *kept = COPY(context, &context->arena, char, key, sizeof key);
    require(context, map_put(&context->expressions, kept, sizeof key, expr));
    return expr;
}

Expr affine_leaf(Context *context, AffineKind kind, int64_t value) {
    return intern(context, kind, value, NULL, NULL);
}

static Expr constant(Context *context, int64_t value) {
    return affine_leaf(context, AFFINE_CONSTANT, value);
}

/* Each of the functions below returns NULL if it finds nothing simpler. */

static Expr fold(Context *context, AffineKind kind, int64_t left, int64_t right) {
    int64_t value = 0;
    if (kind == AFFINE_ADD)
        return __builtin_add_overflow(left, right, &value) ? NULL : constant(context, value);
    if (kind == AFFINE_MUL)
        return __builtin_mul_overflow(left, right, &value) ? NULL : constant(context, value);
    if (!right || (left == INT64_MIN && right == -1) || (kind == AFFINE_MOD && right < 0))
        return NULL;
    int64_t rest = left % right;
    if (kind == AFFINE_MOD)
        return constant(context, rest < 0 ? rest + right : rest);
    bool is_negative = (rest < 0) != (right < 0);
    if (kind == AFFINE_FLOORDIV)
        return constant(context, left / right - (rest && is_negative));
    return constant(context, left / right + (rest && !is_negative));
}

/* For + and *: (e + 2) + 3 is e + 5, and (e + 2) + f is (e + f) + 2. */
static Expr move_constant_out(Context *context, AffineKind kind, Expr left, Expr right) {
    if (!has_constant(left, kind))
        return NULL;
    if (!is_constant(right))
        return affine_binary(context, kind, affine_binary(context, kind, left->left, right),
                             left->right);
    Expr folded = fold(context, kind, left->right->value, right->value);
    return folded ? affine_binary(context, kind, left->left, folded) : NULL;
}

/* e * 2 + e * 3 is e * 5. */
static Expr collect_terms(Context *context, Expr left, Expr right) {
    bool left_scaled = has_constant(left, AFFINE_MUL);
    bool right_scaled = has_constant(right, AFFINE_MUL);
    Expr term = left_scaled ? left->left : left;
    if (term != (right_scaled ? right->left : right))
        return NULL;
    Expr factor = fold(context, AFFINE_ADD, left_scaled ? left->right->value : 1,
                       right_scaled ? right->right->value : 1);
    return factor ? affine_binary(context, AFFINE_MUL, term, factor) : NULL;
}

static Expr simplify_add(Context *context, Expr left, Expr right);

/* e - (e floordiv q) * q is e mod q. */
static Expr find_remainder(Context *context, Expr left, Expr right) {
    if (right->kind != AFFINE_MUL)
        return NULL;
    Expr inner = right->left;
    if (is_constant(right->right) && right->right->value == -1 && inner->kind == AFFINE_MUL) {
        bool matches = inner->left->kind == AFFINE_FLOORDIV && inner->left->left == left &&
                       inner->left->right == inner->right;
        return matches ? affine_binary(context, AFFINE_MOD, left, inner->right) : NULL;
    }
    if (inner->kind != AFFINE_FLOORDIV)
        return NULL;
    if (inner->left == left && is_constant(inner->right) && inner->right->value > 0 &&
        is_constant(right->right) && right->right->value == -inner->right->value)
        return affine_binary(context, AFFINE_MOD, left, inner->right);
    Expr tail = left->kind == AFFINE_ADD ? simplify_add(context, left->right, right) : NULL;
    return tail ? affine_binary(context, AFFINE_ADD, left->left, tail) : NULL;
}

/* Constants go to the right, and so does what has no dimensions. */
static bool is_out_of_order(Expr left, Expr right) {
    return (is_constant(left) && !is_constant(right)) ||
           (!left->has_dimensions && right->has_dimensions);
}

static Expr simplify_add(Context *context, Expr left, Expr right) {
    if (is_out_of_order(left, right))
        return affine_binary(context, AFFINE_ADD, right, left);
    if (is_constant(right) && !right->value)
        return left;
    Expr simpler = collect_terms(context, left, right);
    if (!simpler)
        simpler = move_constant_out(context, AFFINE_ADD, left, right);
    return simpler ? simpler : find_remainder(context, left, right);
}

static Expr simplify_multiply(Context *context, Expr left, Expr right) {
    if (is_out_of_order(left, right))
        return affine_binary(context, AFFINE_MUL, right, left);
    if (is_constant(right) && (right->value == 0 || right->value == 1))
        return right->value ? left : right;
    return right->has_dimensions ? NULL : move_constant_out(context, AFFINE_MUL, left, right);
}

static Expr simplify_divide(Context *context, AffineKind kind, Expr left, Expr right) {
    if (right->value == 1)
        return left;
    if (has_constant(left, AFFINE_MUL) && divides(right->value, left->right->value)) {
        Expr factor = fold(context, kind, left->right->value, right->value);
        return factor ? affine_binary(context, AFFINE_MUL, left->left, factor) : NULL;
    }
    if (kind == AFFINE_FLOORDIV && left->kind == AFFINE_ADD &&
        (divides(right->value, left->left->divisor) || divides(right->value, left->right->divisor)))
        return affine_binary(context, AFFINE_ADD, affine_binary(context, kind, left->left, right),
                             affine_binary(context, kind, left->right, right));
    return NULL;
}

static Expr simplify_modulo(Context *context, Expr left, Expr right) {
    if (right->value < 1)
        return NULL;
    if (divides(right->value, left->divisor))
        return constant(context, 0);
    if (left->kind == AFFINE_ADD && divides(right->value, left->left->divisor))
        return affine_binary(context, AFFINE_MOD, left->right, right);
    if ((left->kind == AFFINE_ADD && divides(right->value, left->right->divisor)) ||
        (has_constant(left, AFFINE_MOD) && left->right->value >= 1 &&
         divides(right->value, left->right->value)))
        return affine_binary(context, AFFINE_MOD, left->left, right);
    return NULL;
}

static Expr simplify(Context *context, AffineKind kind, Expr left, Expr right) {
    if (is_constant(left) && is_constant(right))
        return fold(context, kind, left->value, right->value);
    if (kind == AFFINE_ADD)
        return simplify_add(context, left, right);
    if (kind == AFFINE_MUL)
        return simplify_multiply(context, left, right);
    if (!is_constant(right))
        return NULL;
    return kind == AFFINE_MOD ? simplify_modulo(context, left, right)
                              : simplify_divide(context, kind, left, right);
}

Expr affine_binary(Context *context, AffineKind kind, Expr left, Expr right) {
    Expr simpler = simplify(context, kind, left, right);
    if (simpler)
        return simpler;
    bool swaps = (kind == AFFINE_ADD || kind == AFFINE_MUL) && left->kind == right->kind &&
                 (left->kind == AFFINE_DIMENSION || left->kind == AFFINE_SYMBOL) &&
                 left->value > right->value;
    return swaps ? intern(context, kind, 0, right, left) : intern(context, kind, 0, left, right);
}
