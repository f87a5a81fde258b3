"""The commands and other code that the Markdown pages show."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("[!.]*/README.md"))]
FENCE = re.compile(r"^ *```(\S*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
SHELLS = {"sh", "bash", "console"}


@dataclass
class Command:
    line: str
    shown: str = ""  # The output under it, if the page gives any.


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks(page):
    """Each fenced block's language and text."""
    return FENCE.findall(page.read_text())


def prose(page):
    return FENCE.sub("", page.read_text())


def inline_code(page):
    return [" ".join(code.split()) for code in re.findall(r"`([^`]+)`", prose(page))]


def commands(page):
    """In a console block a command follows a dollar sign; in any other shell block each line is one."""
    found = []
    for language, text in blocks(page):
        for line in re.sub(r"\\\n\s*", "", text).splitlines() if language in SHELLS else []:
            if language == "console" and not line.startswith("$ "):
                found[-1].shown += line + "\n"
            elif line := re.sub(r"(^|\s+)# .*", "", line.removeprefix("$ ")).strip():
                found.append(Command(line))
    return found


def matches(shown, output):
    """Decimals and bars depend on the model, and three dots stand for anything."""

    def without_scores(text):
        return re.sub(r"\d\.\d+|[█·]{10}", "0", text).strip()

    pattern = ".*".join(re.escape(part.strip()) for part in without_scores(shown).split("..."))
    return re.fullmatch(pattern, without_scores(output), re.DOTALL) is not None
