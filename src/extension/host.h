/* Included first in every file of the extension, so that it calls the SQLite that loaded it. */
#ifndef EXTENSION_HOST_H
#define EXTENSION_HOST_H

#include <sqlite3ext.h>

SQLITE_EXTENSION_INIT3

#endif
