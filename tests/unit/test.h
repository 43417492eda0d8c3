/* `TEST(suite, name) { ... }` defines a CUnit test and registers it. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include <CUnit/CUnit.h>

void test_register(const char *suite, const char *name, CU_TestFunc function);

#define TEST(suite, name)                                                                          \
    static void suite##_##name(void);                                                              \
    __attribute__((constructor)) static void register_##suite##_##name(void) {                     \
        test_register(#suite, #name, suite##_##name);                                              \
    }                                                                                              \
    static void suite##_##name(void)

/* Like CU_ASSERT_STRING_EQUAL, but shows both texts, and takes NULL for `actual`. */
void test_same_text(const char *actual, const char *expected, const char *file, unsigned line);
#define ASSERT_TEXT(actual, expected) test_same_text(actual, expected, __FILE__, __LINE__)

#endif
