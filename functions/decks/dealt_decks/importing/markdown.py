"""Markdown: lists and tables, under headings."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dealt_decks.importing import lists, tables
from dealt_decks.importing.choices import Choices
from dealt_decks.importing.entries import MOST_ENTRIES, Candidate, Heading, Skipped, Source, joined
from dealt_decks.importing.faults import Position, refusal

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

MOST_MARKS = 30_000  # each of which takes the parser some time

TABLE_RULE = re.compile(r"^(?=.*\|)[|: ]*+-[-|: ]*+$", re.MULTILINE)
_ITEM = re.compile(r"^ *+(?:[-*+]|\d++[.)])\s", re.MULTILINE)
_MARK = re.compile(r"[-!#$%&*+:<=>@\[\\\]^_`{|}~]")
_WITHIN_A_WORD = re.compile(r"[^\W_][*`]++[^\W_]")
_IN_A_FACE = re.compile(r"[^\w\s\\]_[^\w\s]|[^\w\s\\*]\*[^\w\s*]")
_OWN_MARKS = (_WITHIN_A_WORD, _IN_A_FACE)
_BLOCKS = ("blockquote", "heading", "fence", "hr", "table")
_TICK_BOX = re.compile(r"^\[[ xX]\] ")


def read(text: str, choices: Choices) -> Source | None:
    """None unless the file is lists and tables. Under a heading, it may have prose too."""
    if text.count("\n") > 4 * MOST_ENTRIES or not (_ITEM.search(text) or TABLE_RULE.search(text)):
        return None
    if len(_MARK.findall(text)) > MOST_MARKS:
        raise refusal("too_much_markup", most=MOST_MARKS)
    from markdown_it import MarkdownIt, tree  # slow to load, and few requests need it

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    # It would swallow a line such as «[Ana]: canta», and take an indented list for code.
    blocks = tree.SyntaxTreeNode(parser.disable(["reference", "code"]).parse(text)).children
    lines = [*text.split("\n"), ""]
    headed = any(block.type == "heading" for block in blocks)
    parts = []
    for block in blocks:
        at, typed = _at(block), lines[slice(*block.map or (0, 0))]
        label = Candidate(at, _plain(block))
        if block.type == "heading":
            parts.append(Source([Heading(at, label.text, int(block.tag[1]))]))
        elif block.type == "table":
            rows = [_row(row, lines) for row in block.walk() if row.type == "tr"]
            parts.append(tables.read(rows, choices, header=0, typed=True))
        elif _is_list(block):
            if any(line[:1].strip() and not _ITEM.match(f"{line} ") for line in typed):
                return None  # Markdown would run a line with no bullet into the item above it
            parts.append(Source(list(_items(block, lines, choices, lists.OF_A_KIND + 1))))
        elif heading := lists.heading(label, choices):
            parts.append(Source([heading]))
        elif len(typed) > 1 and _ITEM.match(lines[at.line - 1 + len(typed)]):
            return None  # lines that run straight into a bullet are a plain list, not prose
        elif headed or block.type == "hr":
            notes = ((Position(at.line + n), line) for n, line in enumerate(typed) if line.strip())
            parts.append(Source([Skipped(*note, "note") for note in notes]))
        elif len(typed) == 1 and block.next_sibling and block.next_sibling.type != "paragraph":
            parts.append(Source([Heading(at, label.text.rstrip(":"), lists.BY_HAND)]))
        else:
            return None
    return joined(parts)


def _items(
    listed: "Node", lines: list[str], choices: Choices, depth: int
) -> Iterator[Candidate | Heading]:
    """What is nested under a level is its dares. Under a dare, it is the rest of that dare."""
    for item in listed.children:
        own = " ".join(_plain(part) for part in item.children if not _is_list(part))
        if heading := lists.heading(Candidate(_at(item), own), choices):
            yield heading._replace(depth=depth + heading.depth)
            for nested in filter(_is_list, item.children):
                yield from _items(nested, lines, choices, depth + lists.OF_A_KIND)
        elif any(part.type in _BLOCKS for part in item.walk()):
            # In «- > 10 flexiones», what Markdown takes for a mark is part of the dare.
            typed = "\n".join(line.strip() for line in lines[slice(*item.map or (0, 0))])
            yield Candidate(_at(item), _ITEM.sub("", typed, count=1).strip())
        else:
            yield Candidate(_at(item), _TICK_BOX.sub("", _plain(item)))


def _row(row: "Node", lines: list[str]) -> tables.Row:
    """With the cells past the header's, which Markdown drops."""
    at = _at(row)
    typed = re.split(r"(?<!\\)\|", lines[at.line - 1].strip().removeprefix("|").removesuffix("|"))
    return tables.Row.of(at, [*map(_plain, row.children), *typed[len(row.children) :]])


def _plain(node: "Node") -> str:
    """Without Markdown's marks. «2*3*4», «p*ta m*dre» and «^_^ -_-» have none."""
    if node.type == "inline" and any(own.search(node.content) for own in _OWN_MARKS):
        return node.content
    if not node.children:
        return " " if node.type.endswith("break") else node.token.content if node.token else ""
    if _is_list(node):
        return "\n".join(f"{item.info}{item.markup} {_plain(item)}" for item in node.children)
    text = ("\n" if node.type == "list_item" else "").join(map(_plain, node.children))
    url = node.attrs.get("href") or node.attrs.get("src") or text
    return text if url == text else f"{text} ({url})"


def _is_list(node: "Node") -> bool:
    return node.type.endswith("_list")


def _at(node: "Node") -> Position:
    return Position(1 + (node.map or (0, 0))[0])
