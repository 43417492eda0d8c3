#include "dialects/linalg/linalg.h"

static void write_whole_kind(const OpView *view, const Part *const *parts) {
    print_attribute(view->printer, parts[0]->attribute);
}

static const Directive directives[] = {
    {"Traits", read_traits, write_traits, check_traits},
    /* A second place for attributes, where none are printed. */
    {"MoreAttributes", read_any_attributes, write_nothing, .spaces_itself = true},
    {"NamedAttributes", read_any_attributes, write_named_attributes, .spaces_itself = true},
    {"ExtraAttributes", read_extra_attributes, write_extra_attributes, .spaces_itself = true},
    {"IndexingMaps", read_indexing_maps, write_indexing_maps, .spaces_itself = true},
    {"WholeKind", read_property, write_whole_kind},
    {"Payload", read_payload, write_payload, .spaces_itself = true},
    {"LongBody", read_long_body, write_long_body, .spaces_itself = true},
    {NULL},
};

#define UNARY_FUNCTIONS "exp log abs ceil floor negf reciprocal round sqrt rsqrt square tanh erf"
#define BINARY_FUNCTIONS                                                                           \
    "add sub mul div div_unsigned max_signed min_signed max_unsigned min_unsigned powf"

static const PropertyKind kinds[] = {
    {"iterator_type", .cases = "parallel reduction", .prefix = "#linalg.iterator_type<"},
    {"type_fn", .cases = "cast_signed cast_unsigned", .prefix = "#linalg.type_fn<"},
    {"unary_fn", .cases = UNARY_FUNCTIONS, .prefix = "#linalg.unary_fn<"},
    {"binary_fn", .cases = BINARY_FUNCTIONS, .prefix = "#linalg.binary_fn<"},
    {"ternary_fn", .cases = "select", .prefix = "#linalg.ternary_fn<"},
    {"elementwise_kind", .cases = UNARY_FUNCTIONS " " BINARY_FUNCTIONS " select",
     .prefix = "#linalg.elementwise_kind<"},
    {"winograd_size", .type = "i32", .cases = "F_2_3 F_4_3 F_2_5"},
    {NULL},
};

#define INPUTS_FORMAT " (`ins` `(` $inputs^ `:` type($inputs) `)`)? "
#define OUTPUTS_FORMAT " (`outs` `(` $outputs^ `:` type($outputs) `)`)? "
#define INPUT_FORMAT " `ins` `(` $input `:` type($input) `)` "
#define OUTPUT_FORMAT " `outs` `(` $output `:` type($output) `)` "
#define MAPS_FORMAT "custom<IndexingMaps>($indexing_maps)"

/* Each of these ends with the members of a NamedOp. */
#define NAMED_WITH(properties, format, ...)                                                        \
    "%inputs* %outputs* " properties " {body} -> %results*",                                       \
        format " custom<NamedAttributes>()" INPUTS_FORMAT OUTPUTS_FORMAT                           \
               "custom<MoreAttributes>() custom<ArrowTypes>(type($results))",                      \
        0, &named_hooks, (const NamedOp[]) {                                                       \
        { __VA_ARGS__ }                                                                            \
    }
#define NAMED(...) NAMED_WITH("", "", __VA_ARGS__)
#define WINDOWED(...) NAMED_WITH("strides:elements? dilations:elements?", "", __VA_ARGS__)
#define MATMUL(...) NAMED_WITH("indexing_maps:array cast:type_fn?", MAPS_FORMAT, __VA_ARGS__)

#define PRODUCTS 2, "2 0 signed 1 signed mul add"
#define CAST_PRODUCTS 2, "2 0 cast 1 cast mul add"
#define QUANTIZED 4, "4 0 signed 2 signed sub 1 signed 3 signed sub mul add"
/* A linear congruential generator, stepped once for each index and scaled to the inputs' range. */
#define RANDOM_STEP "=1103515245:i64 signed:i32 mul =12345:i64 signed:i32 add "
#define RANDOM_BODY                                                                                \
    "=2147483647:i64 signed:f64 @1 signed:i32 @0 signed:i32 2 add " RANDOM_STEP "add " RANDOM_STEP \
    "signed:f64 add 1 0 sub =2.3283063999999999E-10:f64 mul mul 0 add signed"

#define IDENTITY(list, result)                                                                     \
    "%input %output " list ":i64_array {body} -> %" result "*",                                    \
        "custom<MoreAttributes>()" INPUT_FORMAT OUTPUT_FORMAT "`" list "` `=` $" list              \
        " ` ` attr-dict",                                                                          \
        NAMED_RESULTS, &identity_hooks
#define TILES                                                                                      \
    "outer_dims_perm:i64_array? inner_dims_pos:i64_array %tiles*:index "                           \
    "static_inner_tiles:i64_array"
#define TILES_FORMAT                                                                               \
    "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos "             \
    "`inner_tiles` `=` custom<DynamicIndexList>($tiles, $static_inner_tiles) `into` $dest "        \
    "attr-dict `:` type($source) `->` type($dest)"
#define WINOGRAD                                                                                   \
    "%input %output fmr:winograd_size -> %result",                                                 \
        "attr-dict `fmr` `(` $fmr `)`" INPUT_FORMAT OUTPUT_FORMAT "`->` type($result)"

static const OpSyntax ops[] = {
    {"linalg.broadcast", IDENTITY("dimensions", "broadcasted")},
    {"linalg.generic",
     "%inputs* %outputs* doc:string? indexing_maps:array iterator_types:array library_call:string? "
     "{body} -> %results*",
     "custom<Traits>($doc, $indexing_maps, $iterator_types, $library_call) "
     "custom<MoreAttributes>()" INPUTS_FORMAT OUTPUTS_FORMAT "custom<ExtraAttributes>() $body "
     "custom<ArrowTypes>(type($results))",
     0, &generic_hooks},
    {"linalg.index", "dim:i64 -> %result", "$dim attr-dict `:` type($result)"},
    {"linalg.map", "%inputs* %output {body} -> %mapped*",
     "custom<Payload>()" INPUTS_FORMAT OUTPUT_FORMAT "attr-dict custom<LongBody>($body)",
     NAMED_RESULTS, &long_body_hooks},
    {"linalg.pack", "%source %dest %padding? " TILES " -> %pack:$dest",
     "$source (`padding_value` `(` $padding^ `:` type($padding) `)`)? " TILES_FORMAT,
     NAMED_RESULTS},
    {"linalg.reduce", "%inputs* %outputs* dimensions:i64_array {body} -> %reduced*",
     "custom<Payload>()" INPUTS_FORMAT OUTPUTS_FORMAT "`dimensions` `=` $dimensions ` ` attr-dict "
     "custom<LongBody>($body)",
     NAMED_RESULTS | EQUAL_LISTS, &long_body_hooks},
    {"linalg.softmax", "%input %output dimension:i64 -> %results*",
     "attr-dict `dimension` `(` $dimension `)`" INPUT_FORMAT OUTPUT_FORMAT
     "(`->` type($results)^)?"},
    {"linalg.transpose", IDENTITY("permutation", "transposed")},
    {"linalg.unpack", "%source %dest " TILES " -> %unpack:$dest", "$source " TILES_FORMAT,
     NAMED_RESULTS},
    {"linalg.winograd_filter_transform", WINOGRAD},
    {"linalg.winograd_input_transform", WINOGRAD},
    {"linalg.winograd_output_transform", WINOGRAD},
    {"linalg.yield", "%values*", "($values^)? attr-dict (`:` type($values)^)?", TERMINATOR},

    {"linalg.abs", NAMED(1, "0 abs", NULL)},
    {"linalg.add", NAMED(2, "0 1 add", NULL)},
    {"linalg.batch_matmul", MATMUL(CAST_PRODUCTS, "0 1 3, 0 3 2, 0 1 2")},
    {"linalg.batch_matvec", NAMED(PRODUCTS, "0 1 2, 0 2, 0 1")},
    {"linalg.batch_mmt4d", NAMED(PRODUCTS, "0 1 3 4 6, 0 2 3 5 6, 0 1 2 4 5")},
    {"linalg.batch_reduce_matmul", MATMUL(PRODUCTS, "0 1 3, 0 3 2, 1 2")},
    {"linalg.batch_vecmat", NAMED(PRODUCTS, "0 2, 0 2 1, 0 1")},
    {"linalg.ceil", NAMED(1, "0 ceil", NULL)},
    {"linalg.contract", MATMUL(CAST_PRODUCTS, NULL)},
    {"linalg.conv_1d", NAMED(PRODUCTS, "0+1, 1, 0")},
    {"linalg.conv_1d_ncw_fcw", WINDOWED(PRODUCTS, "0 3 2+4, 1 3 4, 0 1 2")},
    {"linalg.conv_1d_nwc_wcf", WINDOWED(PRODUCTS, "0 1+3 4, 3 4 2, 0 1 2")},
    {"linalg.conv_2d", NAMED(PRODUCTS, "0+2 1+3, 2 3, 0 1")},
    {"linalg.conv_2d_nchw_fchw", WINDOWED(PRODUCTS, "0 4 2+5 3+6, 1 4 5 6, 0 1 2 3")},
    {"linalg.conv_2d_nchw_fchw_q", WINDOWED(QUANTIZED, "0 4 2+5 3+6, 1 4 5 6,,, 0 1 2 3")},
    {"linalg.conv_2d_ngchw_fgchw", WINDOWED(PRODUCTS, "0 1 5 3+6 4+7, 2 1 5 6 7, 0 1 2 3 4")},
    {"linalg.conv_2d_ngchw_gfchw", WINDOWED(PRODUCTS, "0 1 5 3+6 4+7, 1 2 5 6 7, 0 1 2 3 4")},
    {"linalg.conv_2d_ngchw_gfchw_q", WINDOWED(QUANTIZED, "0 1 5 3+6 4+7, 1 2 5 6 7,,, 0 1 2 3 4")},
    {"linalg.conv_2d_nhwc_fhwc", WINDOWED(PRODUCTS, "0 1+4 2+5 6, 3 4 5 6, 0 1 2 3")},
    {"linalg.conv_2d_nhwc_fhwc_q", WINDOWED(QUANTIZED, "0 1+4 2+5 6, 3 4 5 6,,, 0 1 2 3")},
    {"linalg.conv_2d_nhwc_hwcf", WINDOWED(PRODUCTS, "0 1+4 2+5 6, 4 5 6 3, 0 1 2 3")},
    {"linalg.conv_2d_nhwc_hwcf_q", WINDOWED(QUANTIZED, "0 1+4 2+5 6, 4 5 6 3,,, 0 1 2 3")},
    {"linalg.conv_2d_nhwgc_gfhwc", WINDOWED(PRODUCTS, "0 1+5 2+6 3 7, 3 4 5 6 7, 0 1 2 3 4")},
    {"linalg.conv_2d_nhwgc_gfhwc_q", WINDOWED(QUANTIZED, "0 1+5 2+6 3 7, 3 4 5 6 7,,, 0 1 2 3 4")},
    {"linalg.conv_3d", NAMED(PRODUCTS, "0+3 1+4 2+5, 3 4 5, 0 1 2")},
    {"linalg.conv_3d_ncdhw_fcdhw", WINDOWED(PRODUCTS, "0 5 2+6 3+7 4+8, 1 5 6 7 8, 0 1 2 3 4")},
    {"linalg.conv_3d_ndhwc_dhwcf", WINDOWED(PRODUCTS, "0 1+5 2+6 3+7 8, 5 6 7 8 4, 0 1 2 3 4")},
    {"linalg.conv_3d_ndhwc_dhwcf_q",
     WINDOWED(QUANTIZED, "0 1+5 2+6 3+7 8, 5 6 7 8 4,,, 0 1 2 3 4")},
    {"linalg.copy", NAMED_WITH("cast:type_fn?", "", 1, "0 cast", NULL)},
    {"linalg.depthwise_conv_1d_ncw_cw", WINDOWED(PRODUCTS, "0 2 1+3, 2 3, 0 2 1")},
    {"linalg.depthwise_conv_1d_nwc_wc", WINDOWED(PRODUCTS, "0 1+3 2, 3 2, 0 1 2")},
    {"linalg.depthwise_conv_1d_nwc_wcm", WINDOWED(PRODUCTS, "0 1+4 2, 4 2 3, 0 1 2 3")},
    {"linalg.depthwise_conv_2d_nchw_chw", WINDOWED(PRODUCTS, "0 3 1+4 2+5, 3 4 5, 0 3 1 2")},
    {"linalg.depthwise_conv_2d_nhwc_hwc", WINDOWED(PRODUCTS, "0 1+4 2+5 3, 4 5 3, 0 1 2 3")},
    {"linalg.depthwise_conv_2d_nhwc_hwc_q", WINDOWED(QUANTIZED, "0 1+4 2+5 3, 4 5 3,,, 0 1 2 3")},
    {"linalg.depthwise_conv_2d_nhwc_hwcm", WINDOWED(PRODUCTS, "0 1+5 2+6 3, 5 6 3 4, 0 1 2 3 4")},
    {"linalg.depthwise_conv_2d_nhwc_hwcm_q",
     WINDOWED(QUANTIZED, "0 1+5 2+6 3, 5 6 3 4,,, 0 1 2 3 4")},
    {"linalg.depthwise_conv_3d_ncdhw_cdhw",
     WINDOWED(PRODUCTS, "0 7 1+4 2+5 3+6, 7 4 5 6, 0 7 1 2 3")},
    {"linalg.depthwise_conv_3d_ndhwc_dhwc",
     WINDOWED(PRODUCTS, "0 1+4 2+5 3+6 7, 4 5 6 7, 0 1 2 3 7")},
    {"linalg.depthwise_conv_3d_ndhwc_dhwcm",
     WINDOWED(PRODUCTS, "0 1+5 2+6 3+7 8, 5 6 7 8 4, 0 1 2 3 8 4")},
    {"linalg.div", NAMED(2, "0 1 div", NULL)},
    {"linalg.div_unsigned", NAMED(2, "0 1 div_unsigned", NULL)},
    {"linalg.dot", NAMED(PRODUCTS, "0, 0,")},
    {"linalg.elementwise",
     NAMED_WITH("kind:elementwise_kind indexing_maps:array",
                "`kind` `` `=` `` custom<WholeKind>($kind) " MAPS_FORMAT, 0, NULL, NULL)},
    {"linalg.erf", NAMED(1, "0 erf", NULL)},
    {"linalg.exp", NAMED(1, "0 exp", NULL)},
    {"linalg.fill", NAMED(1, "0", NULL)},
    {"linalg.fill_rng_2d", NAMED(3, RANDOM_BODY, ",,, 0 1")},
    {"linalg.floor", NAMED(1, "0 floor", NULL)},
    {"linalg.log", NAMED(1, "0 log", NULL)},
    {"linalg.matmul", MATMUL(CAST_PRODUCTS, "0 2, 2 1, 0 1")},
    {"linalg.matvec", NAMED(PRODUCTS, "0 1, 1, 0")},
    {"linalg.max", NAMED(2, "0 1 max_signed", NULL)},
    {"linalg.min", NAMED(2, "0 1 min_signed", NULL)},
    {"linalg.mmt4d", NAMED(PRODUCTS, "0 2 3 5, 1 2 4 5, 0 1 3 4")},
    {"linalg.mul", NAMED(2, "0 1 mul", NULL)},
    {"linalg.negf", NAMED(1, "0 negf", NULL)},
    {"linalg.pooling_nchw_max", WINDOWED(2, "2 0 signed max_signed", "0 1 2+4 3+5, 4 5, 0 1 2 3")},
    {"linalg.pooling_nchw_sum", WINDOWED(2, "2 0 signed add", "0 1 2+4 3+5, 4 5, 0 1 2 3")},
    {"linalg.pooling_ncw_max", WINDOWED(2, "2 0 signed max_signed", "0 1 2+3, 3, 0 1 2")},
    {"linalg.pooling_ncw_sum", WINDOWED(2, "2 0 signed add", "0 1 2+3, 3, 0 1 2")},
    {"linalg.pooling_ndhwc_max",
     WINDOWED(2, "2 0 signed max_signed", "0 1+5 2+6 3+7 4, 5 6 7, 0 1 2 3 4")},
    {"linalg.pooling_ndhwc_min",
     WINDOWED(2, "2 0 signed min_signed", "0 1+5 2+6 3+7 4, 5 6 7, 0 1 2 3 4")},
    {"linalg.pooling_ndhwc_sum",
     WINDOWED(2, "2 0 signed add", "0 1+5 2+6 3+7 4, 5 6 7, 0 1 2 3 4")},
    {"linalg.pooling_nhwc_max", WINDOWED(2, "2 0 signed max_signed", "0 1+4 2+5 3, 4 5, 0 1 2 3")},
    {"linalg.pooling_nhwc_max_unsigned",
     WINDOWED(2, "2 0 unsigned max_unsigned", "0 1+4 2+5 3, 4 5, 0 1 2 3")},
    {"linalg.pooling_nhwc_min", WINDOWED(2, "2 0 signed min_signed", "0 1+4 2+5 3, 4 5, 0 1 2 3")},
    {"linalg.pooling_nhwc_min_unsigned",
     WINDOWED(2, "2 0 unsigned min_unsigned", "0 1+4 2+5 3, 4 5, 0 1 2 3")},
    {"linalg.pooling_nhwc_sum", WINDOWED(2, "2 0 signed add", "0 1+4 2+5 3, 4 5, 0 1 2 3")},
    {"linalg.pooling_nwc_max", WINDOWED(2, "2 0 signed max_signed", "0 1+3 2, 3, 0 1 2")},
    {"linalg.pooling_nwc_max_unsigned",
     WINDOWED(2, "2 0 unsigned max_unsigned", "0 1+3 2, 3, 0 1 2")},
    {"linalg.pooling_nwc_min", WINDOWED(2, "2 0 signed min_signed", "0 1+3 2, 3, 0 1 2")},
    {"linalg.pooling_nwc_min_unsigned",
     WINDOWED(2, "2 0 unsigned min_unsigned", "0 1+3 2, 3, 0 1 2")},
    {"linalg.pooling_nwc_sum", WINDOWED(2, "2 0 signed add", "0 1+3 2, 3, 0 1 2")},
    {"linalg.powf", NAMED(2, "0 1 powf", NULL)},
    {"linalg.quantized_batch_matmul", NAMED(QUANTIZED, "0 1 3, 0 3 2,,, 0 1 2")},
    {"linalg.quantized_matmul", NAMED(QUANTIZED, "0 2, 2 1,,, 0 1")},
    {"linalg.reciprocal", NAMED(1, "0 reciprocal", NULL)},
    {"linalg.round", NAMED(1, "0 round", NULL)},
    {"linalg.rsqrt", NAMED(1, "0 rsqrt", NULL)},
    {"linalg.select", NAMED(3, "0 1 2 select", NULL)},
    {"linalg.sqrt", NAMED(1, "0 sqrt", NULL)},
    {"linalg.square", NAMED(1, "0 square", NULL)},
    {"linalg.sub", NAMED(2, "0 1 sub", NULL)},
    {"linalg.tanh", NAMED(1, "0 tanh", NULL)},
    {"linalg.vecmat", NAMED(PRODUCTS, "1, 1 0, 0")},
    {NULL},
};

const Dialect linalg_dialect = {"linalg", ops, directives, kinds};
