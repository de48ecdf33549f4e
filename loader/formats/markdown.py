"""The tables of a Markdown document, as rows of plain text."""

from collections import defaultdict

from markdown_it import MarkdownIt
from markdown_it.token import Token

Row = tuple[int, list[str]]


def read_tables(lines: list[str]) -> list[list[Row]]:
    """Tables with the same header are one, since a glossary may have a table for each letter."""
    text = "\n".join("" if line.startswith("```") else line for line in lines)  # a fence left from copying
    tables: list[list[Row]] = []
    for token in MarkdownIt("commonmark").enable("table").parse(text):
        if token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open" and token.map:
            tables[-1].append((token.map[0] + 1, []))
        elif token.type == "inline" and token.map and tables and token.map[0] + 1 == tables[-1][-1][0]:
            tables[-1][-1][1].append("".join(map(_shown, token.children or [])))
    by_header: defaultdict[tuple[str, ...], list[Row]] = defaultdict(list)
    for rows in tables:
        by_header[tuple(rows[0][1])] += [row for row in rows if any(row[1])]
    return list(by_header.values())


def _shown(token: Token) -> str:
    return "" if token.type == "image" else token.content
