/* Holding a file's schema against irdb's own. irdb runs the stored views and triggers, so one that
 * had been replaced could give wrong answers, lose history, or never end. Comments and layout don't
 * count, and people may add tables, columns, indexes and views of their own. */
#ifndef FILE_SCHEMA_CHECK_H
#define FILE_SCHEMA_CHECK_H

#include "ir/ir.h"

/* What reading depends on. */
int schema_check_views(Ir *ir);
/* What writing depends on too. There may be no other triggers. */
int schema_check_triggers(Ir *ir);

#endif
