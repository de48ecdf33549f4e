"""Commands that read the taxonomy."""

from collections import defaultdict
from itertools import groupby
from typing import Annotated

import typer

from genus.cli.common import Json, Lang, Unmarked, Word, echo, print_json, print_table, project
from genus.graph.results import Chain, Explanation, Hyponym, Sense, SenseReport

app = typer.Typer()
WARNINGS_SHOWN = 10


@app.command()
def chain(
    ctx: typer.Context, word: Word, lang: Lang = None, unmarked: Unmarked = False, as_json: Json = False
) -> None:
    """Show each sense's chain of hypernyms, up to the semantic types."""
    chains = project(ctx).chain(word, lang, marked=not unmarked)
    (print_json if as_json else print_chains)(chains)


@app.command()
def hyponyms(
    ctx: typer.Context,
    word: Annotated[str, typer.Argument(help="A noun, a sense, or a semantic type such as Vehicle.")],
    depth: Annotated[int, typer.Option(min=1, help="How many levels to go down.")] = 1,
    limit: Annotated[int | None, typer.Option(min=1, help="Show no more than this many.")] = None,
    lang: Lang = None,
    unmarked: Unmarked = False,
    as_json: Json = False,
) -> None:
    """Show what lies below a noun or a type, the frequent nouns first."""
    found = project(ctx).hyponyms(word, lang, depth, limit, marked=not unmarked)
    if as_json:
        print_json(found)
        return
    below: dict[str, list[Hyponym]] = defaultdict(list)
    for hyponym in found:
        below[hyponym.parent].append(hyponym)
    for top in dict.fromkeys(hyponym.parent for hyponym in found if hyponym.depth == 1):
        echo(top)
        waiting = [(1, hyponym) for hyponym in reversed(below.pop(top, []))]
        while waiting:
            level, hyponym = waiting.pop()
            more = f" (+{hyponym.hyponyms})" if hyponym.hyponyms and hyponym.name not in below else ""
            echo(f"{'  ' * level}{hyponym.name}{more}  {_shortened(hyponym.gloss)}".rstrip())
            waiting += [(level + 1, child) for child in reversed(below.pop(hyponym.name, []))]
    if not found:
        echo(f"Nothing lies below {word}.", error=True)


@app.command()
def explain(ctx: typer.Context, word: Word, lang: Lang = None, as_json: Json = False) -> None:
    """Show which algorithms said what about a noun, and on what evidence."""
    (print_json if as_json else _print_explanation)(project(ctx).explain(word, lang))


@app.command()
def examples(
    ctx: typer.Context,
    word: Word,
    limit: Annotated[int, typer.Option(min=1, help="How many lines.")] = 10,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Show corpus lines that hold a noun, with file and line number."""
    found = project(ctx).examples(word, lang, limit)
    if as_json:
        print_json(found)
        return
    for example in found:
        echo(f"{example.source}:{example.line}: {example.text}")
    if not found:
        echo(f"The corpus has no example of {word}.", error=True)


@app.command()
def stats(ctx: typer.Context, lang: Lang = None, as_json: Json = False) -> None:
    """Count the words, senses, links and evidence of each language."""
    found = project(ctx).stats(lang)
    if as_json:
        print_json(found)
        return
    names = {"linked_words": "words with a hypernym", "typed_words": "words that reach a semantic type"}
    for code, counts in found.items():
        rows = []
        for name, count in counts.items():
            parts = count if isinstance(count, dict) else {}
            total = sum(parts.values()) if isinstance(count, dict) else count
            rows.append([names.get(name, name), f"{total:>9,}"])
            rows += [[f"· {part}", f"{number:>9,}"] for part, number in parts.items()]
        print_table([code, ""], rows)


@app.command()
def check(
    ctx: typer.Context,
    strict: Annotated[
        bool, typer.Option("--strict", help="List every warning, and fail on them too.")
    ] = False,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Look for cycles, broken chains and contradictory types. Exits with 1 on a fault."""
    found = project(ctx).check(lang)
    faults = sum(not fault.warning for fault in found)
    if as_json:
        print_json(found)
    else:
        for fault in found if strict else found[: faults + WARNINGS_SHOWN]:
            severity = "warning" if fault.warning else "FAULT"
            echo(f"{severity} [{fault.lang or 'graph'}] {fault.kind}: {fault.message}")
        echo(f"{faults:,} fault(s), {len(found) - faults:,} warning(s).")
    if faults or (strict and found):
        raise typer.Exit(1)


def print_chains(chains: list[Chain]) -> None:
    for sense, its_chains in groupby(chains, key=lambda chain: chain.sense):
        echo(heading(sense))
        for one in its_chains:
            steps = [f"[{step.name}]" if step.is_type else step.name for step in one.steps]
            echo(f"  → {' → '.join(steps)}" if steps else "  no hypernym")
        if one.omitted:
            echo(f"  and {one.omitted:,} more chains")


def heading(sense: Sense) -> str:
    labels = f"({', '.join(sense.labels)}) " if sense.labels else ""
    return f"{sense.name}  {labels}{sense.gloss}".rstrip()


def print_synonyms_and_reading(report: SenseReport) -> None:
    if report.synonyms:
        echo(f"  synonyms: {', '.join(report.synonyms)}")
    if report.reading:
        echo(f"  reads as [{report.reading.type}] ({report.reading.score:.0%})")


def _print_explanation(explanation: Explanation) -> None:
    def print_candidates(sense: str | None) -> None:
        for one in explanation.candidates:
            if one.sense == sense:
                target = one.target_sense or one.hypernym
                source = f" [{one.source}]" if one.source else ""
                echo(f"  {one.algorithm} {one.score:.2f} → {target}{source}: {one.evidence}")
                if one.objection:
                    echo(f"    passed over: {one.objection}")

    for report in explanation.senses:
        echo(heading(report.sense))
        print_synonyms_and_reading(report)
        for link in report.links:
            backing = f"; backed by {', '.join(link.algorithms)}" if link.algorithms else ""
            echo(f"  IS A {link.hypernym} (confidence {link.confidence}; basis {link.basis}{backing})")
        if not report.links:
            echo("  no hypernym")
        for one in report.decisions:
            echo(f"  decision {one.id}: {one.summary} ({one.status}; {one.by}) {one.note}")
        print_candidates(report.sense.name)
    if any(candidate.sense is None for candidate in explanation.candidates):
        echo("About the word as a whole")
        print_candidates(None)
    for (algorithm, size, members), votes in groupby(
        explanation.votes, lambda v: (v.algorithm, v.size, v.members)
    ):
        echo(f"Its {algorithm} cluster of {size}: {', '.join(members)}{', …' if size > len(members) else ''}")
        for vote in votes:
            outcome = ", the winner" if vote.winner else ""
            echo(f"  {vote.votes} for {vote.hypernym} ({vote.share:.0%}){outcome}")


def _shortened(text: str, length: int = 80) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"
