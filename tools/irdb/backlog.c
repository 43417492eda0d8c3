/* A command holds a lock on the database while it prints, so a pager that has stopped reading would
 * keep writers out. Once a reader has stalled it for a second at most, what that reader won't take
 * goes to a temporary file, and is passed on after the lock is gone. */
#include "cli.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <unistd.h>

enum {
    STALL_MILLISECONDS = 50,
    MOST_STALLS = 20,
    LARGEST_BACKLOG = 1 << 30 /* so that an endless query does not fill the disk */
};

/* Whether PIPE_BUF bytes can be written without blocking, or else the write will fail at once. */
static bool is_ready(const Output *output, int milliseconds) {
    return poll(&(struct pollfd){.fd = fileno(output->file), .events = POLLOUT}, 1, milliseconds) >
           0;
}

static size_t chunk_of(size_t length) {
    return length < PIPE_BUF ? length : PIPE_BUF;
}

static int send_backlog(Output *output, bool waits) {
    while (output->backlog_start < output->backlog_end && (waits || is_ready(output, 0))) {
        char chunk[PIPE_BUF];
        ssize_t count = pread(fileno(output->backlog), chunk,
                              chunk_of((size_t)(output->backlog_end - output->backlog_start)),
                              output->backlog_start);
        if (count > 0)
            count = write(fileno(output->file), chunk, (size_t)count);
        if (count <= 0)
            return count ? errno : EIO;
        output->backlog_start += count;
    }
    if (output->backlog_start == output->backlog_end)
        output->backlog_start = output->backlog_end = 0;
    return 0;
}

int backlog_drain(Output *output) {
    return send_backlog(output, true);
}

static bool keep(Output *output, const char *bytes, size_t length) {
    if (output->backlog_end >= LARGEST_BACKLOG ||
        (!output->backlog && !(output->backlog = tmpfile())) ||
        pwrite(fileno(output->backlog), bytes, length, output->backlog_end) != (ssize_t)length)
        return false;
    output->backlog_end += (off_t)length;
    return true;
}

static bool waits_for_reader(Output *output) {
    while (!is_ready(output, 0)) {
        if (output->stalls == MOST_STALLS)
            return false;
        output->stalls++;
        is_ready(output, STALL_MILLISECONDS);
    }
    return true;
}

int backlog_write(Output *output, const char *bytes, size_t length) {
    int error = fflush(output->file) ? errno : send_backlog(output, false);
    while (!error && length) {
        if (output->backlog_end || !waits_for_reader(output)) {
            if (keep(output, bytes, length))
                return 0;
            if ((error = backlog_drain(output)) != 0)
                return error;
        }
        ssize_t count = write(fileno(output->file), bytes, chunk_of(length));
        if (count < 0)
            return errno;
        bytes += count;
        length -= (size_t)count;
    }
    return error;
}
