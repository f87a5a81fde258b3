"""The commands in the manual that no test can run as they stand, each kind with why, and with what is checked."""

import os
import re
import subprocess

from manual import ROOT


def is_script(line):
    assert os.access(ROOT / line.split()[0], os.X_OK)


def is_benchmark(line):
    words = line.split()
    if words[1:] and words[1] != "NAME":
        source = (ROOT / f"bench/{words[1]}.py").read_text()
        assert "__main__" in source
        for part in filter(str.islower, words[2:]):
            assert re.search(rf"{re.escape(part)}\b", source), part


def is_recipe(line):
    words = line.split()
    assert (ROOT / "recipes" / (words[words.index("-m") + 1].replace(".", "/") + ".py")).exists()


def has_preset(line):
    words = line.split()
    assert f'"name": "{words[words.index("--preset") + 1]}"' in (ROOT / "CMakePresets.json").read_text()


def names_what_is_built(line):
    words = line.split()
    rules = "".join(path.read_text() for path in [*ROOT.glob("cmake/*.cmake"), *ROOT.glob("src/*/CMakeLists.txt")])
    for target in words[words.index("--target") + 1 :]:
        assert re.search(rf"add_\w+\({target}\b", rules), target


def is_valid_shell(line):
    subprocess.run(["bash", "-n", "-c", line], check=True)


KINDS = {
    # They install packages and build, and they are what runs these tests.
    r"(scripts/(test|lint|sanitize|fuzz|check-aarch64)|\.ci/run)\b": is_script,
    r"cmake .*--preset ": has_preset,
    r"cmake --build .*--target ": names_what_is_built,
    # They change the machine. packaging/check-deb takes such steps in a clean root.
    r"(scripts/package|packaging/[\w-]+)(?![\w.-])": is_script,
    r"(.*\| )?sudo ": is_valid_shell,
    # tests/api builds the examples so, against an installation of its own.
    r"(cc|c\+\+) .*pkg-config": is_valid_shell,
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
        check(line)
    return bool(checks)
