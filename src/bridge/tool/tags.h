/* Ids travel through the opt tool in locations: "irdb.op:7"(location) on op 7, and
 * "irdb.arg:9"(location) on the block argument that is value 9. See PrintOptions.tag_locations. */
#ifndef BRIDGE_TOOL_TAGS_H
#define BRIDGE_TOOL_TAGS_H

#include "base/system/source.h"
#include "ir/merge/merge.h"

/* Appends the text with each tag replaced by the location inside it, also where the location has
 * been printed into a string. */
void tags_strip(const char *text, size_t length, Buffer *out);

/* Writes what the tool printed, without tags. A NULL `write` drops it. */
int tags_pass_on(const Source *printed, Diagnostics *diagnostics, irdb_write_fn *write,
                 void *context);

/* Takes the tags out of the locations and attributes of `revision->after`, and adds what they say
 * to its hints. */
int tags_collect(Context *context, Revision *revision);

/* After the hints of an op have been added: if there is just one, the op may be its origin, whose
 * location a pass has only wrapped, as in a debug scope. */
void tags_own_lone_hint(Revision *revision);

/* Gives `revision->after`, which the tool made without tags, the hints of its twin that was made
 * with them. Where the two differ in structure, ops get none. */
int tags_transfer(const Revision *twin, Revision *revision);

#endif
