/* Source text to a linked program, for tests that are not about the assembler. */
#pragma once

#include "asm/asm.h"
#include "link/link.h"
#include "support/support.h"

/* Fails the test on any diagnostic. */
static inline Program *
support_build_file (SourceSet *sources, const char *path, const AsmOptions *options)
{
  g_autoptr (Assembly) assembly = asm_assemble (sources, path, options);

  support_assert_clean (assembly->diagnostics);
  Program *program =
      link_modules (&assembly->module, 1, &(LinkOptions){ 0 }, assembly->diagnostics);
  support_assert_clean (assembly->diagnostics);
  return program;
}

static inline Program *
support_build_text (const char *text, const AsmOptions *options)
{
  g_autoptr (SourceSet) sources = source_set_new ();
  g_autofree char *path = support_write ("main.s", text, -1);

  return support_build_file (sources, path, options);
}
