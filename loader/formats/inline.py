"""Text without the HTML, wikitext and Markdown that is left in cells and definitions."""

import html

import polars as pl

from genus.loader.formats import files

INLINE_TAGS = "a|abbr|b|big|cite|code|em|font|i|nowiki|small|span|strong|sub|sup|tt|u|var|math|chem"
BLOCK_TAGS = "br|p|div|li|ul|ol|dd|dl"
# Each has a value, so "sizes <b and >c" holds no tag.
ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?"""
LINK_TARGET = r"\((?:[a-z]+://|[#/.]|[\w/%-]+\.(?:md|html?)\b)(?:[^\s()]|\([^\s()]*\))*\)"


def tidy(text: pl.Expr) -> pl.Expr:
    """Composed, with single spaces and no invisible marks."""
    return squeeze(text.str.replace_all(f"[{files.INVISIBLE}]", "").str.normalize("NFC"))


def squeeze(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"[\s\p{Cc}]{2,}|[\s\p{Cc}--[ ]]", " ").str.strip_chars()


def plain_text(text: pl.Expr) -> pl.Expr:
    bare = (
        text.str.replace_all(r"(?is)<!--.*?-->|<ref\b[^<>]*/>|<ref\b[^<>]*>.*?</ref>|\{\{[^{}]*\}\}", "")
        .str.replace_all(rf"(?i)</?(?:{INLINE_TAGS}){ATTRIBUTES}>|'''+|\*\*\b|\b\*\*|\*\*$", "")
        .str.replace_all(rf"(?i)</?(?:{BLOCK_TAGS}){ATTRIBUTES}>", " ")
        .str.replace_all(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", "$1")
        .str.replace_all(rf"\[([^\[\]]+)\]{LINK_TARGET}", "$1")
    )
    return tidy(bare.map_batches(_unescape, pl.String))


def plain_word(text: pl.Expr) -> pl.Expr:
    """A headword or label, also without emphasis around it and a homograph's number after it."""
    return (
        plain_text(text)
        .str.replace(r"^(?:\*([^*]+)\*|`([^`]+)`)$", "$1$2")
        .str.replace(r"^(.*\p{L}{3})[¹²³⁴-⁹]$", "$1")
    )


def _unescape(texts: pl.Series) -> pl.Series:
    entities = texts.str.extract_all(r"&#?\w{1,32};").explode().drop_nulls().unique().to_list()
    return texts.str.replace_many(entities, list(map(html.unescape, entities))) if entities else texts
