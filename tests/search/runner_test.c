/* Running the user's command. */
#include "search/run/runner.h"

#include "tests/unit/test.h"

#include <unistd.h>

TEST(runner, quotes_the_path_for_where_it_stands) {
    static const char *const EXAMPLES[][2] = {
        {"cat {}", "cat '/a b'"},
        {"cat '{}' {}", "cat '''/a b''' '/a b'"},
        {"cat \"{}\"", "cat \"\"'/a b'\"\""},
        {"echo \"it's $(cat {})\" \\\"{}", "echo \"it's $(cat '/a b')\" \\\"'/a b'"}};
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++) {
        Buffer out = {0};
        put_command(&out, EXAMPLES[i][0], "/a b");
        ASSERT_TEXT(out.data, EXAMPLES[i][1]);
        buffer_free(&out);
    }
}

TEST(runner, tells_each_ending_and_removes_the_folder) {
    static const char *const SCRIPTS[] = {"echo 7", "exit 3", "no-such-program", "kill -TERM $$",
                                          "sleep 60"};
    static const Ending ENDINGS[] = {ENDING_EXITED, ENDING_EXITED, ENDING_MISSING, ENDING_CRASHED,
                                     ENDING_TIMED_OUT};
    enum { COUNT = COUNT_OF(SCRIPTS) };
    Diagnostics diagnostics = {0};
    Db db = {.diagnostics = &diagnostics};
    Buffer texts[COUNT] = {{0}};
    Trial trials[COUNT];
    for (int i = 0; i < COUNT; i++) {
        buffer_puts(&texts[i], SCRIPTS[i]);
        trials[i] = (Trial){.ir = &texts[i], .keeps_output = true};
    }
    irdb_command command = {"touch {}.o; printf %s {}.o >&2; . {}", 2, 3};
    CU_ASSERT_EQUAL(run_trials(&db, &command, trials, COUNT), IRDB_OK);
    ASSERT_TEXT(trials[0].printed.data, "7\n");
    CU_ASSERT(trial_holds(&trials[0]) && trials[1].code == 3 && trials[3].code == SIGTERM);
    CU_ASSERT(trials[0].said.length && access(trials[0].said.data, F_OK) != 0);
    for (int i = 0; i < COUNT; i++) {
        CU_ASSERT_EQUAL(trials[i].ending, ENDINGS[i]);
        trial_free(&trials[i]);
        buffer_free(&texts[i]);
    }
}
