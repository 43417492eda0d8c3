/* The pieces of StableHLO's syntax and checks that stablehlo.c names for the description. */
#ifndef DIALECTS_STABLEHLO_STABLEHLO_H
#define DIALECTS_STABLEHLO_STABLEHLO_H

#include "dialects/dialects.h"
#include "syntax/parametric/parametric.h"

/* The parameters of #stablehlo.dot. */
enum { LHS_BATCHING, RHS_BATCHING, LHS_CONTRACTING, RHS_CONTRACTING, DOT_LISTS };
/* Those of #stablehlo.conv. A layout has a number for each spatial dimension, and for any other
 * its letter or `?`, negated. */
enum { INPUT, KERNEL, OUTPUT, LAYOUTS };

/* checks.c */

bool check_dot_general(const OpView *view, Buffer *why);
bool check_gather(const OpView *view, Buffer *why);
bool check_convolution(const OpView *view, Buffer *why);

/* short_types.c: each is a short form, or else the op's functional type */

void read_same_types(OpReader *reader, Field *const *fields);
void write_same_types(const OpView *view, const Part *const *parts);
void read_predicated_types(OpReader *reader, Field *const *fields);
void write_predicated_types(const OpView *view, const Part *const *parts);
void read_complex_types(OpReader *reader, Field *const *fields);
void write_complex_types(const OpView *view, const Part *const *parts);
void read_tuple_types(OpReader *reader, Field *const *fields);
void write_tuple_types(const OpView *view, const Part *const *parts);
/* `(types) -> types`, for all the operands and the one field of results. */
void read_op_signature(OpReader *reader);
void write_op_signature(const OpView *view);

/* dimensions.c */

void read_slice_ranges(OpReader *reader, Field *const *fields);
void write_slice_ranges(const OpView *view, const Part *const *parts);
bool check_slice_ranges(const OpView *view, const Part *const *parts);
void read_dot_dimensions(OpReader *reader, Field *const *fields);
void write_dot_dimensions(const OpView *view, const Part *const *parts);
/* Whether the first part, an attribute of this dialect, fits its description. */
bool has_known_parameters(const OpView *view, const Part *const *parts);
void read_dot_options(OpReader *reader, Field *const *fields);
void write_dot_options(const OpView *view, const Part *const *parts);

/* convolution.c */

void parse_layouts(Parser *parser, Attribute **layouts);
void print_layouts(Printer *printer, Attribute *const *layouts);
void read_convolution_layouts(OpReader *reader, Field *const *fields);
void write_convolution_layouts(const OpView *view, const Part *const *parts);
void read_convolution_window(OpReader *reader, Field *const *fields);
void write_convolution_window(const OpView *view, const Part *const *parts);
bool check_convolution_window(const OpView *view, const Part *const *parts);

/* regions.c */

void read_reduction(OpReader *reader, Field *const *fields);
void write_reduction(const OpView *view, const Part *const *parts);
bool check_reduction(const OpView *view, const Part *const *parts);
void read_while_loop(OpReader *reader, Field *const *fields);
void write_while_loop(const OpView *view, const Part *const *parts);
bool check_while_loop(const OpView *view, const Part *const *parts);

#endif
