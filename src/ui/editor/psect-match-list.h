/* A search entry over a list of places. Enter and the arrow keys in the entry work the list.
 *
 * Signals "query-changed" () and "chosen" (const SourcePos *). */
#pragma once

#include <adwaita.h>

#include "lang/search.h"

#define PSECT_TYPE_MATCH_LIST (psect_match_list_get_type ())
G_DECLARE_FINAL_TYPE (PsectMatchList, psect_match_list, PSECT, MATCH_LIST, AdwBin)

/* Paths are shown from FOLDER. */
PsectMatchList *psect_match_list_new (const char *prompt, const char *folder);

const char *psect_match_list_get_query (PsectMatchList *self);
void psect_match_list_set_query (PsectMatchList *self, const char *query);

/* Takes MATCHES, an array of LangMatch. SUMMARY stands above them, unless it is NULL. */
void psect_match_list_set_matches (PsectMatchList *self, GArray *matches, const char *summary);
