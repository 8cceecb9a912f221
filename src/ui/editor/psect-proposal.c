/* Wraps a LangCompletion for GtkSourceView. */
#include "psect-proposal.h"

struct _PsectProposal
{
  GObject parent_instance;

  GArray *completions;
  guint index;
};

G_DEFINE_FINAL_TYPE_WITH_CODE (PsectProposal, psect_proposal, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

PsectProposal *
psect_proposal_new (GArray *completions, guint index)
{
  PsectProposal *self = g_object_new (PSECT_TYPE_PROPOSAL, NULL);

  self->completions = g_array_ref (completions);
  self->index = index;
  return self;
}

const LangCompletion *
psect_proposal_get (PsectProposal *self)
{
  return &g_array_index (self->completions, LangCompletion, self->index);
}

static void
psect_proposal_finalize (GObject *object)
{
  g_array_unref (PSECT_PROPOSAL (object)->completions);
  G_OBJECT_CLASS (psect_proposal_parent_class)->finalize (object);
}

static void
psect_proposal_class_init (PsectProposalClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = psect_proposal_finalize;
}

static void
psect_proposal_init (PsectProposal *self)
{
}
