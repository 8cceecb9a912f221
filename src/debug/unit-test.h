/* The `.test` blocks of a program that was built with them: see its `tests`. */
#pragma once

#include "debug/debugger.h"

#define UNIT_TEST_CYCLE_LIMIT 100000000

/* Forgets all history and stands at the start of test INDEX on a fresh machine; breakpoints stay.
 * Running then stops with STOP_TEST_PASSED at its end, or STOP_TEST_FAILED at an `.expect`. Any
 * other end, the cycle limit included, is a failure too. One debugger can run test after test. */
void debugger_begin_test (Debugger *debugger, guint index);

/* After such a run: why the test failed and where, or NULL if it passed. Free the result. */
char *debugger_explain_test (const Debugger *debugger, SourcePos *out_pos);
