/* scripts/lint has clang-tidy read this before each file. The attribute on the type makes it an error to drop
 * the status of any function, static or public, without a mark on each. It stays out of proffx.h, where it
 * would break the -Werror builds of users. GCC has no such attribute for types in C. */
#pragma clang system_header

enum __attribute__((warn_unused_result)) proffx_status;
