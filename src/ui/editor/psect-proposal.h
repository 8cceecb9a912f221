/* One row of the completion list. */
#pragma once

#include <gtksourceview/gtksource.h>

#include "lang/complete.h"

#define PSECT_TYPE_PROPOSAL (psect_proposal_get_type ())
G_DECLARE_FINAL_TYPE (PsectProposal, psect_proposal, PSECT, PROPOSAL, GObject)

/* Holds item INDEX of COMPLETIONS, and a reference to them. */
PsectProposal *psect_proposal_new (GArray *completions, guint index);
const LangCompletion *psect_proposal_get (PsectProposal *self);
