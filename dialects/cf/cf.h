/* The syntax of destinations and cases, which llvm's branches share. */
#ifndef DIALECTS_CF_CF_H
#define DIALECTS_CF_CF_H

#include "dialects/dialects.h"

/* `(%a, %b : type, type)` or nothing, alone and after a `^block`. Reading returns how many. */
int read_typed_uses(OpReader *reader, Field *operands);
int read_destination(OpReader *reader, Field *operands);
void write_typed_uses(Printer *printer, const Part *operands, int first, int count);
void write_destination(Printer *printer, const Block *block, const Part *operands, int first,
                       int count);
/* Whether these sizes divide up just the operands. */
bool check_segments(const Attribute *sizes, const Part *operands);

/* The arguments of a directive for a switch's cases. */
enum { FLAG, DEFAULT_OPERANDS, CASE_OPERANDS, CASE_VALUES, CASE_SEGMENTS };

/* `1: ^block, 2: ^block(%a : type)` */
void read_case_list(OpReader *reader, Field *const *fields, bool has_any);
bool check_cases(const OpView *view, const Part *const *parts);

#endif
