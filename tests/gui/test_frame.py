"""Opening, building and leaving projects."""

import harness

PROGRAM = " org $1000\nstart lda #1\n bra start\n"


class Opening(harness.WindowTest):
    def test_new_project_builds(self):
        self.launch()
        self.click(self.find("push button", "New Project…"))
        self.wait_title("New Project")
        self.type("first\n")
        self.action("win.build")
        self.wait(lambda: list(self.home.glob("Projects/first/build/*.s19")), "the image")


if __name__ == "__main__":
    harness.main()
