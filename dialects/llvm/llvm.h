/* What the files of the llvm dialect share. llvm.c lists the directives and checks. */
#ifndef DIALECTS_LLVM_LLVM_H
#define DIALECTS_LLVM_LLVM_H

#include "dialects/dialects.h"

#define DECLARE_DIRECTIVE(name)                                                                    \
    void llvm_read_##name(OpReader *reader, Field *const *fields);                                 \
    void llvm_write_##name(const OpView *view, const Part *const *parts);                          \
    bool llvm_can_write_##name(const OpView *view, const Part *const *parts)

/* functions.c */

DECLARE_DIRECTIVE(signature);
DECLARE_DIRECTIVE(vscale_range);
bool llvm_check_function(const OpView *view, Buffer *why);

/* calls.c */

DECLARE_DIRECTIVE(callee);
DECLARE_DIRECTIVE(bundles);
DECLARE_DIRECTIVE(call_types);

/* branches.c */

void llvm_read_cases(OpReader *reader, Field *const *fields);
void llvm_write_cases(const OpView *view, const Part *const *parts);
DECLARE_DIRECTIVE(targets);
DECLARE_DIRECTIVE(clauses);

/* aggregates.c */

DECLARE_DIRECTIVE(indices);
DECLARE_DIRECTIVE(global_type);
bool llvm_check_indices(const OpView *view, Buffer *why);
extern const OpHooks llvm_derived_hooks;
bool llvm_check_derived(const OpView *view, Buffer *why);

#endif
