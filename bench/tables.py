"""Markdown tables, and their places in a page."""

import re
from collections.abc import Sequence
from pathlib import Path


def figure(number: float) -> str:
    """Three significant digits, without an exponent."""
    rounded = float(f"{number:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:.1f}" if rounded >= 10 else f"{rounded:.2f}"


def table(header: Sequence[str], rows: Sequence[Sequence[str | float]]) -> str:
    def line(cells: Sequence[str | float]) -> str:
        return "| " + " | ".join(cell if isinstance(cell, str) else figure(cell) for cell in cells) + " |\n"

    return line(header) + "|---" + "|--:" * (len(header) - 1) + "|\n" + "".join(map(line, rows))


def replace_table(page: Path, name: str, new: str) -> None:
    """Between the comments <!-- NAME --> and <!-- end -->."""
    place = re.compile(f"<!-- {name} -->.*?<!-- end -->", re.DOTALL)
    text, found = place.subn(lambda _: f"<!-- {name} -->\n\n{new}\n<!-- end -->", page.read_text())
    if found != 1:
        raise SystemExit(f"{page} should have one place for the table {name}, and has {found}")
    page.write_text(text)
