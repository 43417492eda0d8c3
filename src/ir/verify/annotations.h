/* Attributes that no check reads, so that setting one can break nothing. */
#ifndef IR_VERIFY_ANNOTATIONS_H
#define IR_VERIFY_ANNOTATIONS_H

#include "ir/ir.h"

/* _differ_in_annotations(op name, attribute set, attribute set): whether the sets differ in nothing
 * but such attributes. */
int register_annotation_function(Ir *ir);

#endif
