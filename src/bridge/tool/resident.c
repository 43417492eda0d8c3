/* An opt tool has no way to take requests, so a resident is given a long pipeline, in which each
 * turn is two passes: load a library from a file, and interpret it. irdb writes that file just in
 * time: see turn.c.
 *
 * The tool's standard output is a pipe, and each turn ends by printing more than a pipe holds. So
 * the tool waits there until irdb reads on, and ends by SIGPIPE if irdb is gone. Should it not
 * wait, it finds no file and fails. */
#include "bridge/tool/resident.h"

#include "base/system/scratch.h"
#include "bridge/tool/turn.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* The tool keeps every library, and verifies them all again at each turn. Beyond this many, or
     * this many bytes, a new process is cheaper. */
    MOST_TURNS = 32,
    MOST_HELD = 512 << 10,
    LARGEST_TURN = MOST_HELD / 3, /* a process with room for fewer turns saves nothing */
    READ_SIZE = 16 << 10,
    POLL_MILLISECONDS = 10
};

/* The status of a turn that could not be made, or has failed. Nothing has been reported. */
enum { REFUSED = -1 };

struct ResidentProcess {
    ToolRun run;
    Arena arena;
    const char *folder;
    int printed_file, said_file; /* descriptors, or -1 */
    size_t turn, held;           /* how many runs it has been given, and their bytes */
    Buffer text;                 /* of a file for the tool */
    Buffer printed, said;        /* in this turn */
};

bool resident_suits(const Resident *resident, const Buffer *input, const Buffer *library) {
    return !resident->is_unfit && input->length + library->length <= LARGEST_TURN &&
           turn_is_faithful(input->data, library->data);
}

static int refuse_for_errno(void) {
    return errno == ENOMEM ? IRDB_NOMEM : REFUSED;
}

/* ---- The process ---- */

void resident_stop(Resident *resident) {
    ResidentProcess *process = resident->process;
    if (!process)
        return;
    tool_run_free(&process->run);
    if (process->printed_file >= 0)
        close(process->printed_file);
    if (process->said_file >= 0)
        close(process->said_file);
    if (process->folder)
        scratch_remove_folder(process->folder);
    buffer_free(&process->text);
    buffer_free(&process->printed);
    buffer_free(&process->said);
    arena_free(&process->arena);
    free(process);
    resident->process = NULL;
}

/* Makes the folder, and opens the files that the tool is to write. */
static int prepare_process(Resident *resident) {
    ResidentProcess *process = resident->process = malloc(sizeof *process);
    if (!process)
        return IRDB_NOMEM;
    *process = (ResidentProcess){.printed_file = -1, .said_file = -1};
    const char *folder = NULL;
    if (!scratch_make_folder(&process->arena, &folder))
        return refuse_for_errno();
    process->folder = folder;
    const char *printed = arena_printf(&process->arena, "%s/stdout", folder);
    const char *said = arena_printf(&process->arena, "%s/stderr.txt", folder);
    if (!printed || !said)
        return IRDB_NOMEM;
    process->run = (ToolRun){.printed_path = printed, .said_path = said};
    int flags = O_RDONLY | O_NONBLOCK | O_CLOEXEC;
    bool is_open = !mkfifo(printed, S_IRUSR | S_IWUSR) && scratch_write(said, "", 0) &&
                   (process->printed_file = open(printed, flags)) >= 0 &&
                   (process->said_file = open(said, flags)) >= 0;
    return is_open ? IRDB_OK : refuse_for_errno();
}

/* The tool may keep a file mapped to quote from it, so no two turns share one. */
static const char *library_path(ResidentProcess *process, size_t turn) {
    return arena_printf(&process->arena, "%s/%zu.mlir", process->folder, turn);
}

/* On so little IR, threads cost more than they save. */
static int list_flags(ResidentProcess *process) {
    Arena *arena = &process->arena;
    const char **flags = ARENA_ARRAY(arena, const char *, 2 * MOST_TURNS + 2);
    if (!flags)
        return IRDB_NOMEM;
    process->run.flags = flags;
    *flags++ = "--mlir-disable-threading";
    for (size_t turn = 0; turn < MOST_TURNS; turn++, flags += 2) {
        const char *path = library_path(process, turn);
        flags[0] = path ? tool_preload_flag(arena, path) : NULL;
        flags[1] =
            arena_printf(arena, "--transform-interpreter=entry-point=" TURN_ENTRY "%zu", turn);
        if (!flags[0] || !flags[1])
            return IRDB_NOMEM;
    }
    return IRDB_OK;
}

static int start_process(ResidentProcess *process, OptTool *tool, const ToolRun *run) {
    buffer_truncate(&process->text, 0);
    turn_write_input(run, &process->text);
    TRY(buffer_status(&process->text));
    TRY(list_flags(process));
    process->run.input = process->text.data;
    process->run.input_length = process->text.length;
    process->run.place = run->place;
    return tool_start(tool, &process->run);
}

/* ---- A turn ---- */

static int write_library(ResidentProcess *process, const ToolRun *run) {
    Buffer *text = &process->text;
    buffer_truncate(text, 0);
    turn_write_library(run, process->turn, text);
    const char *path = library_path(process, process->turn);
    if (!path || text->failed)
        return IRDB_NOMEM;
    return scratch_write(path, text->data, text->length) ? IRDB_OK : refuse_for_errno();
}

/* Appends some of what there is to read, without waiting. *count is what read() returned. */
static int read_some(int file, Buffer *out, ssize_t *count) {
    char bytes[READ_SIZE];
    *count = read(file, bytes, sizeof bytes);
    if (*count < 0)
        return errno == EAGAIN || errno == EINTR ? IRDB_OK : refuse_for_errno();
    buffer_append(out, bytes, (size_t)*count);
    return buffer_status(out);
}

/* Lets the tool go on, and reads what the turn prints. Most of its padding is left in the pipe. */
static int await_printed(ResidentProcess *process, const OptTool *tool) {
    const volatile sig_atomic_t *interrupted = tool->db->interrupted;
    Buffer *printed = &process->printed;
    buffer_truncate(printed, 0);
    while (!interrupted || !*interrupted) {
        size_t searched = printed->length > sizeof TURN_END ? printed->length - sizeof TURN_END : 0;
        bool is_running = false;
        ssize_t count = 0;
        TRY(tool_poll(&process->run, &is_running));
        TRY(read_some(process->printed_file, printed, &count));
        const char *end = strstr(buffer_text(printed) + searched, TURN_END);
        if (end) {
            buffer_truncate(printed, (size_t)(end - printed->data));
            return IRDB_OK;
        }
        if (count == 0 || (count < 0 && !is_running))
            break;
        if (count < 0)
            poll(&(struct pollfd){process->printed_file, POLLIN, 0}, 1, POLL_MILLISECONDS);
    }
    return REFUSED;
}

static int take_results(ResidentProcess *process, Diagnostics *diagnostics, ToolRun *run) {
    buffer_truncate(&process->said, 0);
    for (ssize_t count = 1; count > 0;)
        TRY(read_some(process->said_file, &process->said, &count));
    const char *said = buffer_text(&process->said);
    const char *said_end = turn_find_end_of_said(said);
    const char *output = turn_find_output(buffer_text(&process->printed));
    if (!output || !said_end)
        return REFUSED;
    TRY(source_from_text(&run->printed, diagnostics, "stdout.txt", "", 0));
    TRY(source_from_text(&run->said, diagnostics, "stderr.txt", said, (size_t)(said_end - said)));
    return source_from_text(&run->output, diagnostics, "output.mlir", output, strlen(output));
}

static int take_turn(Resident *resident, OptTool *tool, ToolRun *run) {
    size_t size = run->input_length + run->library->length;
    ResidentProcess *process = resident->process;
    if (process && (process->turn == MOST_TURNS || process->held + size > MOST_HELD))
        resident_stop(resident);
    if (!resident->process)
        TRY(prepare_process(resident));
    process = resident->process;
    TRY(write_library(process, run));
    if (process->turn == 0)
        TRY(start_process(process, tool, run));
    process->turn++;
    process->held += size;
    TRY(await_printed(process, tool));
    return take_results(process, tool->db->diagnostics, run);
}

int resident_run(Resident *resident, OptTool *tool, ToolRun *run, bool *is_done) {
    int status = take_turn(resident, tool, run);
    *is_done = status == IRDB_OK;
    if (!*is_done)
        resident_stop(resident);
    return status == REFUSED ? IRDB_OK : status;
}
