"""The commands in the manual that no test can run as they stand, each kind with why, and with what is checked."""

import os
import re
import shlex

from manual import ROOT


def is_script(words):
    assert os.access(ROOT / words[0], os.X_OK)


def is_benchmark(words):
    if words[1:] and words[1] != "NAME":
        source = (ROOT / f"bench/{words[1]}.py").read_text()
        assert "__main__" in source
        for part in filter(str.islower, words[2:]):
            assert re.search(rf"{re.escape(part)}\b", source), part


def is_recipe(words):
    assert (ROOT / "recipes" / (words[words.index("-m") + 1].replace(".", "/") + ".py")).exists()


def has_preset(words):
    assert f'"name": "{words[words.index("--preset") + 1]}"' in (ROOT / "CMakePresets.json").read_text()


KINDS = {
    # They install packages and build, and they are what runs these tests.
    r"(scripts/(test|lint)|\.ci/run)\b": is_script,
    r"cmake .*--preset ": has_preset,
    # It needs the internet. tests/scripts runs it against a mirror.
    r"scripts/download-data\b": is_script,
    # They take minutes, and need corpora that are not in the repository.
    r"bench/run\b": is_benchmark,
    r"recipes/run\b": is_script,
    r"\S*python -m recipe\.": is_recipe,
}


def check_unrun(line):
    """Checks the command if it is of one of these kinds, and gives whether it is."""
    line = re.sub(r"^(\w+=\S* )+", "", line)
    checks = [check for pattern, check in KINDS.items() if re.match(pattern, line)]
    for check in checks:
        check(shlex.split(line))
    return bool(checks)
