"""as09, ld09 and rommod68."""

from harness import CommandTest


class Classic(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("prog", " external beep\n .text\nstart jsr beep\n rts\n end\n")
        self.write("face/beep", " global beep\n .text\nbeep rts\n end\n")

    def image(self, at):
        self.shell(f"srec_cat prog.out -offset -{at} -o image -binary")
        return self.read("image").hex(" ")

    def test_the_address_is_hex(self):
        ran = self.shell("as09 prog; as09 face/beep; ld09 prog 2000 face")
        self.assertEqual(self.image(0x2000), "bd 20 04 39 39")
        self.assertIn(b"02004:beep\n", self.read("prog.sym"))
        self.assertRegex(ran.stdout, "beep.*2004|2004.*beep")

    def test_a_folder_whose_name_is_hex(self):
        self.shell("as09 prog; as09 face/beep; ld09 prog face")
        self.assertEqual(self.image(0x100), "bd 01 04 39 39")

    def test_a_rom_module(self):
        self.shell("as09 prog; rommod68 beep f81e; ld09 prog")
        self.assertEqual(self.image(0x100), "bd f8 1e 39")

    def test_the_name_is_used_as_typed(self):
        self.shell("mv prog prog.s; as09 prog.s; test -s prog.s.rel -a -s prog.s.lst")

    def test_an_object_is_no_source(self):
        self.assertIn("not a source", self.shell("as09 prog; as09 prog.rel", 1).stderr)

    def test_bad_usage(self):
        for command in ("as09", "as09 a b", "ld09", "ld09 prog 10000", "rommod68 beep xyz"):
            self.assertIn("error", self.shell(command, 2).stderr)
        self.shell("rommod68 '' 1", 2)

    def test_ld09_takes_the_objects_whole_name(self):
        self.shell("as09 prog; rommod68 beep f81e; ld09 prog.rel")
        self.assertEqual(self.image(0x100), "bd f8 1e 39")

    def test_a_modules_name_cannot_drive_the_terminal(self):
        self.write("odd.rel", "S0a\x1b[2J\x9b2J\nS9\n")
        self.assertNotRegex(self.shell("ld09 odd").stdout, "[\x1b\x9b]")
