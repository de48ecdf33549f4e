"""Generated English, enough of it to teach a student on."""

import random

NOUNS = """
dog cat horse farmer teacher river village city box church lady doctor sailor garden bridge window
kitchen soldier library apple hammer wagon lawyer basket bottle engine forest island mountain painter
student valley
""".split()  # noqa: SIM905
ADJECTIVES = ["large", "small", "old", "young", "quiet", "famous", "strange", "beautiful", "heavy", "narrow"]
VERBS = ["saw", "found", "painted", "followed", "visited", "described", "bought", "carried"]
NAMES = "Mary", "John", "Mr. Smith", "Dr. Jones"


def plural(noun):
    return noun[:-1] + "ies" if noun[-1] == "y" else noun + "es" if noun[-1] in "xh" else noun + "s"


def paragraphs(number, seed=0):
    pick = random.Random(seed).choice

    def phrase():
        noun = pick(NOUNS)
        return pick([f"the {noun}", f"the {pick(ADJECTIVES)} {plural(noun)}", f"{pick(NAMES)}'s {noun}"])

    def sentence():
        end = pick([".", f" near {phrase()}.", ", but we didn't care.", f" (in {pick(range(1900, 2000))})."])
        words = f"{phrase()} {pick(VERBS)} {phrase()}{end}"
        return words[0].upper() + words[1:]

    return [" ".join(sentence() for _ in range(3)) for _ in range(number)]


def definitions(number, seed=0):
    pick = random.Random(seed).choice
    return [f"A {pick(ADJECTIVES)} {pick(NOUNS)} of the {plural(pick(NOUNS))}." for _ in range(number)]


def write(path, lines):
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path
