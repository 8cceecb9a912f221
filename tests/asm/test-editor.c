/* What an editor gets: references, fixes and the pieces of a line. */
#include "asm/syntax.h"
#include "harness.h"

static char *
list_references (const char *source, const char *name)
{
  AsmOptions options = { .dialect = asm_dialect_find ("newas09"), .with_references = TRUE };
  g_autoptr (Assembly) assembly = assemble (source, &options);
  GString *places = g_string_new (NULL);

  support_assert_clean (assembly->diagnostics);
  vector_foreach (reference, &assembly->references)
    if (g_str_equal (assembly->definitions.items[reference->definition].name, name))
      g_string_append_printf (places, "%u:%u ", reference->pos.line, reference->pos.column);
  return g_string_free (places, FALSE);
}

static void
assert_fixed (const char *source, const char *expected)
{
  AsmOptions options = options_for ("newas09");
  g_autoptr (Assembly) assembly = assemble (source, &options);
  const DiagnosticFix *fix = &g_array_index (find_first_error (assembly)->fixes, DiagnosticFix, 0);
  g_autoptr (GString) text = g_string_new (source);
  const char *line = source;

  for (guint i = 1; i < fix->pos.line; i++)
    line = strchr (line, '\n') + 1;

  gssize start = line - source + fix->pos.column - 1;

  g_string_insert (g_string_erase (text, start, fix->length), start, fix->text);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_fields (const char *dialect, const char *line, const char *expected)
{
  g_autoptr (AsmSyntax) syntax = asm_syntax_new (asm_dialect_find (dialect), CPU_UNSTATED);
  AsmFields fields = asm_syntax_split (syntax, line, strlen (line), 0);
  AsmRange ranges[] = { fields.label, fields.operation, fields.operand, fields.comment };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    g_string_append_printf (text, "%s%.*s", i ? "|" : "", (int) ranges[i].length,
                            line + ranges[i].start);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_references (void)
{
  static const char source[] =
      " global count\n defmacro bump\n inc &1\n dec count\n endmacro\ncount rmb 1\n bump count ; "
      "count\n if 0\n clr count\n endif\n fcc \"count\"\n";
  g_autofree char *symbol = list_references (source, "count");
  g_autofree char *macro = list_references (source, "bump");

  g_assert_cmpstr (symbol, ==, "1:9 6:1 7:7 4:6 9:6 ");
  g_assert_cmpstr (macro, ==, "2:11 7:2 ");
}

static void
test_references_after_a_substitution (void)
{
  g_autofree char *places = list_references (
      "k equ 1\n defmacro m\n db &1,k\n endmacro\n defmacro idle\n db k\n endmacro\n m 12345\n",
      "k");

  g_assert_cmpstr (places, ==, "1:1 6:5 3:8 ");
}

static void
test_fixes (void)
{
  assert_fixed ("counter nop\n jmp countr\n", "counter nop\n jmp counter\n");
  assert_fixed (" defmacro m\n jmp &1\n endmacro\nstart m strat\n",
                " defmacro m\n jmp &1\n endmacro\nstart m start\n");
  assert_fixed (" BNE far\n rmb 200\nfar rts\n", " LBNE far\n rmb 200\nfar rts\n");
  assert_fixed (" jsr putchar\n", "\texternal putchar\n jsr putchar\n");
  assert_fixed (" pshss a\n", " pshs a\n");
  assert_fixed ("lda #1\n", "\tlda #1\n");
}

static void
test_split (void)
{
  assert_fields ("motorola", "go: lda 1, x so far", "go|lda|1, x|so far");
  assert_fields ("motorola", " fcc /a ;b/ c", "|fcc|/a ;b/|c");
  assert_fields ("motorola", " rts done", "|rts||done");
  assert_fields ("intel", "=+ 1", "|=|+ 1|");
  assert_fields ("newas09", "* all", "|||* all");
  assert_fields ("asm6809", " ldb #1 + 2 three", "|ldb|#1 + 2|three");
  assert_fields ("intel", "mvi a, ';' ; why", "|mvi|a, ';'|; why");
  assert_fields ("intel", " k equ 1 shl 2! nop", "k|equ|1 shl 2|");
}

static void
test_words (void)
{
  g_autoptr (AsmSyntax) syntax = asm_syntax_new (asm_dialect_find ("newas09"), CPU_8085);
  g_auto (GStrv) directives = asm_syntax_list_directives (syntax);

  g_assert_cmpint (asm_syntax_read_token (syntax, "010+1", 5).value, ==, 8);
  g_assert_true (asm_syntax_is_instruction (syntax, "MVI", 3));
  g_assert_false (asm_syntax_is_name (syntax, "9a", 2));
  g_assert_true (g_strv_contains ((const char *const *) directives, "defmacro"));
  g_assert_null (asm_syntax_describe_directive (syntax, "set", 3));
  for (char **name = directives; *name; name++)
    g_assert_nonnull (asm_syntax_describe_directive (syntax, *name, strlen (*name)));
}

int
main (int argc, char **argv)
{
  support_init (&argc, &argv);
  g_test_add_func ("/editor/references", test_references);
  g_test_add_func ("/editor/references-after-a-substitution", test_references_after_a_substitution);
  g_test_add_func ("/editor/fixes", test_fixes);
  g_test_add_func ("/editor/split", test_split);
  g_test_add_func ("/editor/words", test_words);
  return g_test_run ();
}
