#include "dialects/dialects.h"

#define INSERTION_FORMAT                                                                           \
    "$source `into` $dest " SLICE_FORMAT " attr-dict `:` type($source) `into` type($dest)"
#define WHOLE_TYPE_FORMAT " attr-dict `:` functional-type(operands, results)"

static const OpSyntax ops[] = {
    {"tensor.bitcast", CAST},
    {"tensor.cast", "%source -> %cast", "$source attr-dict `:` type($source) `to` type($cast)",
     NAMED_RESULTS},
    {"tensor.collapse_shape", "%source reassociation:array -> %collapsed",
     "$source $reassociation attr-dict `:` type($source) `into` type($collapsed)", NAMED_RESULTS},
    {"tensor.concat", "dim:i64 %inputs* -> %concat", "`dim` `(` $dim `)` $inputs" WHOLE_TYPE_FORMAT,
     NAMED_RESULTS},
    {"tensor.dim", "%source %index:index -> %dim:index",
     "attr-dict $source `,` $index `:` type($source)", NAMED_RESULTS},
    {"tensor.empty", "%sizes*:index -> %result", "`(` $sizes `)` attr-dict `:` type($result)"},
    {"tensor.expand_shape",
     "%source reassociation:array %shape*:index static_output_shape:i64_array -> %expanded",
     "$source $reassociation `output_shape` custom<DynamicIndexList>($shape, $static_output_shape) "
     "attr-dict `:` type($source) `into` type($expanded)",
     NAMED_RESULTS},
    {"tensor.extract", "%tensor %indices*:index -> %extracted:element($tensor)",
     "$tensor `[` $indices `]` attr-dict `:` type($tensor)", NAMED_RESULTS},
    {"tensor.extract_slice", "%source " SLICE " -> %extracted_slice",
     "$source " SLICE_FORMAT " attr-dict `:` type($source) `to` type($extracted_slice)",
     NAMED_RESULTS},
    {"tensor.from_elements", "%elements*:element($from_elements) -> %from_elements",
     "$elements attr-dict `:` type($from_elements)", NAMED_RESULTS},
    {"tensor.gather", "%source %indices gather_dims:i64_array unique:unit -> %gather",
     "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` "
     "$unique^)?" WHOLE_TYPE_FORMAT,
     NAMED_RESULTS},
    {"tensor.generate", "%sizes*:index {body} -> %generated",
     "$sizes $body attr-dict `:` type($generated)", NAMED_RESULTS},
    {"tensor.insert", "%scalar:element($dest) %dest %indices*:index -> %inserted:$dest",
     "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)", NAMED_RESULTS},
    {"tensor.insert_slice", "%source %dest " SLICE " -> %inserted_slice:$dest", INSERTION_FORMAT,
     NAMED_RESULTS},
    {"tensor.pad",
     "%source %low*:index %high*:index static_low:i64_array static_high:i64_array nofold:unit "
     "{body} -> %padded",
     "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) "
     "`high` `` custom<DynamicIndexList>($high, $static_high) $body attr-dict `:` type($source) "
     "`to` type($padded)",
     NAMED_RESULTS},
    {"tensor.parallel_insert_slice", "%source %dest " SLICE, INSERTION_FORMAT},
    {"tensor.rank", "%tensor -> %rank:index", "$tensor attr-dict `:` type($tensor)", NAMED_RESULTS},
    {"tensor.reshape", "%source %shape -> %reshape", "$source `(` $shape `)`" WHOLE_TYPE_FORMAT,
     NAMED_RESULTS},
    {"tensor.scatter", "%source %dest %indices scatter_dims:i64_array unique:unit -> %scatter",
     "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` "
     "(`unique` $unique^)?" WHOLE_TYPE_FORMAT,
     NAMED_RESULTS},
    {"tensor.splat", "%input:element($splat) %sizes*:index -> %splat",
     "$input (`[` $sizes^ `]`)? attr-dict `:` type($splat)", NAMED_RESULTS},
    {"tensor.yield", "%value", "$value attr-dict `:` type($value)", TERMINATOR},
    {NULL},
};

const Dialect tensor_dialect = {"tensor", ops};
