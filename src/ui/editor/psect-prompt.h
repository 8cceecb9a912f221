/* A popover that asks for one line of text. */
#pragma once

#include <gtk/gtk.h>

#define PSECT_TYPE_PROMPT (psect_prompt_get_type ())
G_DECLARE_FINAL_TYPE (PsectPrompt, psect_prompt, PSECT, PROMPT, GtkPopover)

/* Acts on ANSWER, and calls psect_prompt_finish() now or later. */
typedef void (*PsectPromptFunc) (PsectPrompt *prompt, const char *answer, gpointer data);

GtkPopover *psect_prompt_new (const char *title, const char *verb, const char *answer,
                              PsectPromptFunc func, gpointer data);

/* Has JOB cancelled if the prompt is closed or its answer changes. */
void psect_prompt_wait_for (PsectPrompt *self, GCancellable *job);

/* Closes the prompt, or stays and shows ERROR if there is one. */
void psect_prompt_finish (PsectPrompt *self, const GError *error);
