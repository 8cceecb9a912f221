/* Search in the project, and Go to File or Symbol. */
#include "fixture.h"
#include "lang/search.h"

static Fixture
build_project (void)
{
  write_file ("notes/todo.txt", "Print more\n");
  write_file ("build/main.lst", "print\n");
  return fixture_build_source ("newas09", "print_hex\tnop\n\n"
                                          "print\tbra\t\tprint\n"
                                          "sprint\trts\n"
                                          "phrase\trts\n");
}

/* Takes MATCHES. EXPECTED lists them as "LINE TITLE|". */
static void
assert_matches (GArray *matches, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < matches->len; i++)
    {
      const LangMatch *match = &g_array_index (matches, LangMatch, i);

      g_string_append_printf (text, "%u %s|", match->pos.line, match->title);
    }
  g_assert_cmpstr (text->str, ==, expected);
  g_array_unref (matches);
}

static void
test_text (void)
{
  g_auto (Fixture) fixture = build_project ();
  g_autoptr (GPtrArray) files = lang_list_files (fixture.build->project, fixture.index);
  g_autoptr (SourceSet) sources = source_set_new ();
  g_autoptr (GBytes) unsaved = g_bytes_new_static ("\r\nPrint less", 12);

  source_set_override (sources, place ("notes/todo.txt", 0, 0).path, unsaved);
  assert_matches (lang_search_text (sources, files, "print", NULL),
                  "1 print_hex nop|3 print bra print|4 sprint rts|2 Print less|");
  assert_matches (lang_search_text (sources, files, "Print", NULL), "2 Print less|");
  assert_matches (lang_search_text (sources, files, "", NULL), "");
}

static void
test_names (void)
{
  g_auto (Fixture) fixture = build_project ();
  g_autoptr (GPtrArray) files = lang_list_files (fixture.build->project, fixture.index);

  assert_matches (lang_search_names (fixture.index, files, "PRINT"),
                  "3 print|1 print_hex|4 sprint|");
  assert_matches (lang_search_names (fixture.index, files, "phx"), "1 print_hex|");
  assert_matches (lang_search_names (NULL, files, "todo"), "0 todo.txt|");
}

int
main (int argc, char **argv)
{
  support_init (&argc, &argv);
  g_test_add_func ("/search/text", test_text);
  g_test_add_func ("/search/names", test_names);
  return g_test_run ();
}
