/* Runs every suite, or the one named on the command line. */
#include "test.h"

#include <CUnit/Basic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void test_register(const char *suite, const char *name, CU_TestFunc function) {
    if (!CU_registry_initialized() && CU_initialize_registry() != CUE_SUCCESS)
        abort();
    CU_pSuite found = CU_get_suite(suite);
    if (!CU_add_test(found ? found : CU_add_suite(suite, NULL, NULL), name, function))
        abort();
}

void test_same_text(const char *actual, const char *expected, const char *file, unsigned line) {
    int same = actual && !strcmp(actual, expected);
    if (!same)
        printf("\n%s:%u: expected\n%s\nbut got\n%s\n", file, line, expected,
               actual ? actual : "(null)");
    CU_assertImplementation(same, line, "the texts differ", file, "", CU_FALSE);
}

int main(int argc, char **argv) {
    if (setenv("IRDB_DIALECTS", "", 1))
        return 1;
    CU_basic_set_mode(CU_BRM_NORMAL);
    CU_ErrorCode error =
        argc > 1 ? CU_basic_run_suite(CU_get_suite(argv[1])) : CU_basic_run_tests();
    int failed = error != CUE_SUCCESS || CU_get_number_of_failures() > 0;
    CU_cleanup_registry();
    return failed;
}
