/* What types.dialect has in C. */
#ifndef DIALECTS_LLVM_TYPES_H
#define DIALECTS_LLVM_TYPES_H

#include "syntax/parametric/parametric.h"

extern const PropertyKind llvm_kinds[];
extern const ParameterDirective llvm_parameter_directives[];

#endif
