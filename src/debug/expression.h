/* The debugger's expressions: C's operators on 64-bit numbers, symbols, registers and memory. */
#pragma once

#include "debug/debugger.h"

#define EXPRESSION_DEPTH_LIMIT 200

typedef struct _Expression Expression;

/* Names are looked up now, in MODULE first (-1 for none). With OUT_REST, the expression may be
 * followed by other text, which it is pointed at. */
Expression *expression_parse (const Debugger *debugger, const char *text, int module,
                              const char **out_rest, GError **error);
void expression_free (Expression *expression);

gboolean expression_evaluate (const Expression *expression, const Debugger *debugger,
                              gint64 *out_value, GError **error);

/* The values that went into it: "a = 2, byte(count) = 7". Free the result. */
char *expression_describe (const Expression *expression, const Debugger *debugger);

/* Parses and evaluates TEXT as seen from the present instruction. */
gboolean debugger_evaluate (const Debugger *debugger, const char *text, gint64 *out_value,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Expression, expression_free)
