"""Makes seeded sources that Psect and its peers assemble to the same bytes."""

import random
from dataclasses import dataclass

CODE_LINES = 19000  # More would not fit in 64 KiB, so longer sources get more definitions.
NOUNS = "row tile voice disk wall score clock shape motor relay panel level".split()


@dataclass(frozen=True)
class Style:
    """How one CPU's source is written. Statements on one line are separated by "|"."""

    colon: str
    hexadecimal: str
    statements: list[str]
    branch: str
    call: str
    leave: str
    data: str
    macros: dict[str, str]


STYLES = {
    "6809": Style(
        "", "${:X}",
        ["ldb #{byte}", "stb {word}", "ldx {word}|leax {small},x", "eora #{byte}|asla",
         "ldd ,y++|std {small},s", "cmpu #{word}", "dec {word}+{small}", "exg a,b|tsta",
         "pshs a,u|puls a,u", "subd #{byte}*{small}", "lda b,u", "ldy #{word}"],
        "bpl", "jsr", "rts", 'fcb {byte},{small}|fdb {word}|fcc "{text}"',
        {"store": "ldb #{1}|stb {2}", "bump": "ldd {2}|addd #{1}|std {2}"}),
    "8085": Style(
        ":", "0{:X}h",
        ["mvi c,{byte}", "sta {word}", "lhld {word}|dcx h", "xri {byte}|rlc", "ldax d|mov m,a",
         "lxi b,{word}", "lda {word}+{small}", "xchg|dad sp", "push d|pop b", "sui {small}",
         "lxi d,{byte}*{small}", "mov b,l|cmp e"],
        "jm", "call", "ret", 'db {byte},{small}|dw {word}|db "{text}"',
        {"store": "mvi a,{1}|sta {2}", "bump": "lda {2}|adi {1}|sta {2}"}),
}


class Writer:
    def __init__(self, cpu: str, seed: int) -> None:
        self.style = STYLES[cpu]
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.bytes: list[str] = []
        self.words: list[str] = []

    def text(self) -> str:
        return " ".join(self.random.choices(NOUNS, k=self.random.randint(1, 3)))

    def add(self, statements: str, label: str = "") -> None:
        for statement in statements.split("|"):
            word, _, operand = statement.partition(" ")
            remark = f"\t; the {self.text()}" if self.random.random() < 0.3 else ""
            self.lines.append(f"{label}\t{word}\t{operand}{remark}".rstrip())
            label = ""

    def fill(self, template: str) -> str:
        return template.format(byte=self.random.choice(self.bytes[-50:]), text=self.text(),
                               word=self.random.choice(self.words),
                               small=self.random.randint(1, 12))

    def define(self) -> None:
        self.lines += ["", f"; About the {self.text()}.", ";"]
        for names, low, high in ((self.bytes, 1, 100), (self.words, 0x200, 0xE00)):
            names.append(f"{self.random.choice(NOUNS).upper()}_{len(self.lines)}")
            self.add("equ " + self.style.hexadecimal.format(self.random.randint(low, high)),
                     names[-1])

    def routine(self, name: str, callee: str, with_macros: bool) -> None:
        style = self.style
        self.add(f"{style.branch} {name}_out", name + style.colon)
        for _ in range(self.random.randint(6, 12)):
            if with_macros and self.random.random() < 0.4:
                self.add(self.fill(self.random.choice(list(style.macros)) + " {byte},{word}"))
            else:
                self.add(self.fill(self.random.choice(style.statements)))
        self.add(f"{style.call} {callee}")
        self.add(style.leave, f"{name}_out{style.colon}")
        if self.random.random() < 0.3:
            self.add(self.fill(style.data))


def define_macros(cpu: str, by_name: bool) -> str:
    """Intel's assemblers name their parameters, and the others number them."""
    parameters = ("value", "place") if by_name else ("\\1", "\\2")
    return "".join(
        f"{name}\tmacro\t{','.join(parameters) if by_name else ''}\n\t"
        + body.format("", *parameters).replace("|", "\n\t") + "\n\tendm\n"
        for name, body in STYLES[cpu].macros.items())


def program(cpu: str, lines: int, seed: int, with_macros: bool = False) -> str:
    """About LINES lines. Its macros' definitions are left to define_macros()."""
    writer = Writer(cpu, seed)
    routines = min(lines, CODE_LINES) // (30 if with_macros else 24)
    writer.add("org " + writer.style.hexadecimal.format(0x1000))
    writer.define()
    for index in range(routines):
        writer.routine(f"part{index}", f"part{writer.random.randrange(routines)}", with_macros)
        while len(writer.lines) < (index + 1) * lines // routines:
            writer.define()
    return "\n".join(writer.lines) + "\n"


def module(index: int, count: int, for_vasm: bool) -> str:
    """One of COUNT modules that call each other."""
    others = sorted({f"m{(index * 7 + step) % count}" for step in (1, 2, 3)} - {f"m{index}"})
    export, want, text, data = (("xdef", "xref", 'section ".text","acrx"', 'section ".data","adrw"')
                                if for_vasm else ("global", "external", ".text", ".data"))
    calls = "".join(f"\tjsr\t{name}\n" for name in others)
    return (f"\t{export}\tm{index}\n\t{want}\t{','.join(others)}\n\t{text}\n"
            f"m{index}\tldx\t#item\n\tldd\t2,x\n{calls}\tstd\t>item\n\trts\n"
            f"\t{data}\nitem\tfdb\tm{index},{index}\n")


def unit_tests(count: int) -> str:
    return " .text\ntwice aslb\n rola\n rts\n" + "".join(
        f' .test "twice {n}"\n ldd #{n}\n jsr twice\n .expect d == {2 * n}\n .endtest\n'
        for n in range(count))
