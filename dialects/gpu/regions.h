/* The directives of gpu.func and gpu.launch, whose regions have arguments for memory. */
#ifndef DIALECTS_GPU_REGIONS_H
#define DIALECTS_GPU_REGIONS_H

#include "dialects/dialects.h"

/* `@name(arguments) -> results workgroup(...) private(...) kernel attributes {...}` */
void read_kernel(OpReader *reader, Field *const *fields);
void write_kernel(const OpView *view, const Part *const *parts);
bool check_kernel(const OpView *view, const Part *const *parts);

/* `blocks(%x, %y, %z) in (%a = %0, %b = %1, %c = %2) threads(...) in (...)`, perhaps after the
 * same for `clusters` */
void read_launch_sizes(OpReader *reader, Field *const *fields);
void write_launch_sizes(const OpView *view, const Part *const *parts);
bool check_launch_sizes(const OpView *view, const Part *const *parts);

/* `workgroup(...) private(...) { body } {attributes}` */
void read_launch_body(OpReader *reader, Field *const *fields);
void write_launch_body(const OpView *view, const Part *const *parts);

#endif
