"""A first visit, from the welcome page to a running program, by mouse and keyboard alone."""

import re

import harness


class Newcomer(harness.WindowTest):
    def wait_line(self, line):
        self.wait(lambda: self.cursor_line() == line, f"the cursor on line {line}")

    def go_to_line(self, line):
        self.key("ctrl+Home", *["Down"] * (line - 1))
        self.wait_line(line)

    def test_walk(self):
        lines = (harness.ROOT / "data/examples/tour/main.s").read_text().splitlines()
        call = 1 + next(i for i, line in enumerate(lines) if line.split() == ["bsr", "factorise"])
        callee = 1 + lines.index("factorise")

        self.launch()
        self.screenshot("welcome")
        self.click("list item", re.compile("^A Tour of Psect"))
        self.wait_title("main.s – tour")

        self.go_to_line(call)
        self.key("End", "x", "ctrl+Home", "F7")
        self.find("label", re.compile("The build failed with 1 error"))
        self.key("F8")
        self.wait_line(call)
        self.screenshot("error")
        self.key("End", "BackSpace", "F7")
        self.find("label", "Built build/main.s19")

        self.key("F9")
        self.click("page tab", "Memory Map")
        self.key("alt+4")
        picture = self.focused("image")
        self.screenshot("map")
        self.key("Home", "Right")
        for psect in "text", "const":
            self.wait(lambda: picture.get_description().startswith(psect), f"{psect} on the map")
            self.key("Right")

        self.key("alt+0", "ctrl+Home", "F5")
        self.wait(lambda: self.is_enabled("win.debug-stop"), "the program to start")
        self.key("alt+3")
        self.type("360\n")
        self.wait_line(call)
        self.key("F11")
        self.wait_line(callee + 1)
        self.key("F10")
        self.wait_line(callee + 2)
        self.key("alt+9")
        self.type("word(rest)\n")
        self.find("label", "$0168 (360)")
        self.screenshot("debugging")
        self.quit()

    def test_tutorial(self):
        page = (harness.ROOT / "help/C/tutorial.page").read_text()
        source = re.search(r"</title><code>(.*?)</code>", page, re.S)[1]

        self.launch()
        self.click(None, re.compile("New Project"))
        self.wait_title("New Project")
        self.key("Return")
        self.wait_title(re.compile("^main.s"))
        self.key("F5")
        self.find("label", "hello, world")

        harness.Atspi.EditableText.set_text_contents(self.focused("text"), source)
        self.find("push button", "Restart")
        self.key("F8")
        self.wait_line(13)
        self.key("ctrl+period")
        self.press(self.find("push button", "Use “copy”"))
        self.find("label", re.compile(r"\$0100–\$0123"))

        # The finished run of the first program is still there, but the map shows the new one.
        self.key("alt+4")
        picture = self.focused("image")
        self.key("Home", "Right", "Right", "Right")
        self.wait(lambda: picture.get_description().startswith("data"), "data on the map")

        self.key("alt+0", "F5")
        self.wait_gone("push button", "Restart")
        self.find("label", "Finished with status 0")
        self.key("ctrl+End", "Home", "Menu")
        self.find("menu item", "Who Wrote This?")
        self.key("w")
        self.wait_line(12)


if __name__ == "__main__":
    harness.main()
