/* A VFS over the system's, whose calls can fail or end the process. It never really syncs, as what
 * a killed process has written is there for the next one anyway. */
#include "fault.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdarg.h>

static sqlite3_vfs *system_vfs;

/* The system's file follows ours. */
static sqlite3_file *real(sqlite3_file *file) {
    return file + 1;
}

/* What a call that has been struck returns, if it does. */
static int suffer(int io_error) {
    Effect effect = injected->effect;
    if (effect == KILL || effect == KILL_HALF_WAY)
        trial_die();
    errno = effect == DISK_FULL ? ENOSPC : EIO;
    return effect == DISK_FULL && io_error == SQLITE_IOERR_WRITE ? SQLITE_FULL : io_error;
}

static int file_close(sqlite3_file *file) {
    return real(file)->pMethods->xClose(real(file));
}

static int file_read(sqlite3_file *file, void *bytes, int length, sqlite3_int64 offset) {
    return strikes(ON_READ) ? suffer(SQLITE_IOERR_READ)
                            : real(file)->pMethods->xRead(real(file), bytes, length, offset);
}

static int file_write(sqlite3_file *file, const void *bytes, int length, sqlite3_int64 offset) {
    if (!strikes(ON_WRITE))
        return real(file)->pMethods->xWrite(real(file), bytes, length, offset);
    if (injected->effect == KILL_HALF_WAY || injected->effect == DISK_FULL)
        real(file)->pMethods->xWrite(real(file), bytes, length / 2, offset);
    return suffer(SQLITE_IOERR_WRITE);
}

static int file_truncate(sqlite3_file *file, sqlite3_int64 size) {
    return strikes(ON_TRUNCATE) ? suffer(SQLITE_IOERR_TRUNCATE)
                                : real(file)->pMethods->xTruncate(real(file), size);
}

static int file_sync(sqlite3_file *file, int flags) {
    (void)file, (void)flags;
    return strikes(ON_SYNC) ? suffer(SQLITE_IOERR_FSYNC) : SQLITE_OK;
}

static int file_size(sqlite3_file *file, sqlite3_int64 *size) {
    return strikes(ON_READ) ? suffer(SQLITE_IOERR_FSTAT)
                            : real(file)->pMethods->xFileSize(real(file), size);
}

static int file_lock(sqlite3_file *file, int level) {
    return strikes(ON_LOCK) ? suffer(SQLITE_IOERR_LOCK)
                            : real(file)->pMethods->xLock(real(file), level);
}

static int file_unlock(sqlite3_file *file, int level) {
    return real(file)->pMethods->xUnlock(real(file), level);
}

static int file_is_reserved(sqlite3_file *file, int *is_reserved) {
    return strikes(ON_LOCK) ? suffer(SQLITE_IOERR_CHECKRESERVEDLOCK)
                            : real(file)->pMethods->xCheckReservedLock(real(file), is_reserved);
}

static int file_control(sqlite3_file *file, int operation, void *argument) {
    return real(file)->pMethods->xFileControl(real(file), operation, argument);
}

static int file_characteristics(sqlite3_file *file) {
    return real(file)->pMethods->xDeviceCharacteristics(real(file));
}

static const sqlite3_io_methods FILE_METHODS = {
    .iVersion = 1,
    .xClose = file_close,
    .xRead = file_read,
    .xWrite = file_write,
    .xTruncate = file_truncate,
    .xSync = file_sync,
    .xFileSize = file_size,
    .xLock = file_lock,
    .xUnlock = file_unlock,
    .xCheckReservedLock = file_is_reserved,
    .xFileControl = file_control,
    .xDeviceCharacteristics = file_characteristics,
};

static int vfs_open(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags,
                    int *granted) {
    (void)vfs;
    int code = strikes(ON_OPEN) ? suffer(SQLITE_CANTOPEN)
                                : system_vfs->xOpen(system_vfs, path, real(file), flags, granted);
    file->pMethods = code == SQLITE_OK ? &FILE_METHODS : NULL;
    return code;
}

static int vfs_delete(sqlite3_vfs *vfs, const char *path, int sync_folder) {
    (void)vfs, (void)sync_folder;
    return strikes(ON_DELETE) ? suffer(SQLITE_IOERR_DELETE)
                              : system_vfs->xDelete(system_vfs, path, 0);
}

static int vfs_access(sqlite3_vfs *vfs, const char *path, int flags, int *result) {
    (void)vfs;
    return strikes(ON_READ) ? suffer(SQLITE_IOERR_ACCESS)
                            : system_vfs->xAccess(system_vfs, path, flags, result);
}

/* A stopped clock makes equal histories equal files. */
static int vfs_time(sqlite3_vfs *vfs, sqlite3_int64 *julian_milliseconds) {
    (void)vfs;
    *julian_milliseconds = 2460000 * (sqlite3_int64)86400000;
    return SQLITE_OK;
}

/* Stands for fcntl(). A trial does not inherit its parent's locks, and would be kept out by them.
 * SQLite itself keeps the connections of one process apart. */
static int grant_lock(int descriptor, int command, ...) {
    (void)descriptor;
    va_list arguments;
    va_start(arguments, command);
    if (command == F_GETLK)
        va_arg(arguments, struct flock *)->l_type = F_UNLCK;
    va_end(arguments);
    return 0;
}

bool install_vfs(void) {
    static sqlite3_vfs vfs;
    system_vfs = sqlite3_vfs_find(NULL);
    if (!system_vfs || system_vfs->xSetSystemCall(system_vfs, "fcntl",
                                                  (sqlite3_syscall_ptr)grant_lock) != SQLITE_OK)
        return false;
    vfs = *system_vfs;
    vfs.zName = "faulty";
    vfs.szOsFile += (int)sizeof(sqlite3_file);
    vfs.xOpen = vfs_open;
    vfs.xDelete = vfs_delete;
    vfs.xAccess = vfs_access;
    vfs.xCurrentTimeInt64 = vfs_time;
    return sqlite3_vfs_register(&vfs, 1) == SQLITE_OK;
}
