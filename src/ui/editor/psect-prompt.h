/* A popover that asks for one line of text. */
#pragma once

#include <gtk/gtk.h>

#define PSECT_TYPE_PROMPT (psect_prompt_get_type ())
G_DECLARE_FINAL_TYPE (PsectPrompt, psect_prompt, PSECT, PROMPT, GtkPopover)

/* Acts on ANSWER. If it fails, the prompt stays and shows ERROR. */
typedef gboolean (*PsectPromptFunc) (const char *answer, gpointer data, GError **error);

GtkPopover *psect_prompt_new (const char *title, const char *verb, const char *answer,
                              PsectPromptFunc func, gpointer data);
