"""Lists that packaging has to repeat."""

import json
import re
from pathlib import Path

import tomllib

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
FOR_TESTS = {"libgmock-dev", "libgtest-dev", "librapidcheck-dev"}


def test_a_failed_build_names_every_library():
    (line,) = re.findall(r"^apt-get install (.+)$", PROJECT["tool"]["scikit-build"]["messages"]["after-failure"], re.M)
    libraries = {name for name in (ROOT / "scripts/packages").read_text().split() if name.endswith("-dev")}
    assert set(line.split()) >= libraries - FOR_TESTS


def test_pip_builds_as_the_tests_do():
    preset = json.loads((ROOT / "CMakePresets.json").read_text())["configurePresets"][0]["cacheVariables"]
    flags = "CMAKE_CXX_FLAGS_RELEASE"
    assert PROJECT["tool"]["scikit-build"]["cmake"]["define"][flags] == preset[flags]
    needed = set(PROJECT["build-system"]["requires"])
    assert set((ROOT / "python/requirements.txt").read_text().split()) < needed
    assert set((ROOT / "packaging/requirements.txt").read_text().split()) > needed
