"""What `cmake --install` gives an outside project."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
LINES = "good morning\nyou are an idiot\n¿Qué tal? 😀\nwhat a zorblax"


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def library(installed):
    return next(installed.rglob("libseemly.so"))


def test_examples_from_find_package_agree_with_the_program(examples, seemly, tmp_path):
    policy = tmp_path / "policy.toml"
    policy.write_text('block = ["zorblax"]')
    results = map(json.loads, seemly("classify", "--policy", policy, stdin=LINES).stdout.splitlines())
    censored = seemly("censor", "--policy", policy, stdin=LINES).stdout.splitlines()
    outputs = {output_of(path, ROOT / "models/default.safetensors", policy, input=LINES) for path in examples.values()}
    (output,) = outputs
    header, *rows = (line.split("\t") for line in output.splitlines())
    assert [row[0] for row in rows] == ["0", "1", "0", "1"]
    assert [row[-1] for row in rows] == censored
    for row, result in zip(rows, results, strict=True):
        assert dict(zip(header[1:-1], map(float, row[1:-1]), strict=True)) == pytest.approx(result["scores"], abs=1e-4)


@pytest.mark.parametrize(
    ("compiler", "standard", "source"), [("cc", "c99", "moderate.c"), ("c++", "c++20", "moderate.cc")]
)
def test_pkg_config_builds_the_examples_strictly(library, examples, tmp_path, compiler, standard, source):
    found = {**os.environ, "PKG_CONFIG_PATH": library.parent / "pkgconfig", "LD_LIBRARY_PATH": library.parent}
    flags = output_of("pkg-config", "--cflags", "--libs", "seemly", env=found).split()
    strict = [f"-std={standard}", "-pedantic-errors", "-Wall", "-Wextra", "-Wconversion", "-Werror"]
    strict += ["-Wstrict-prototypes"] if compiler == "cc" else []
    output_of(compiler, *strict, ROOT / "examples" / source, *flags, "-o", tmp_path / "moderate")
    assert output_of(tmp_path / "moderate", input=LINES, env=found) == output_of(examples["C"], input=LINES)


def test_a_project_in_c_alone_finds_the_library(installed, seemly, tmp_path):
    (tmp_path / "version.c").write_text(
        "#include <seemly/seemly.h>\n#include <stdio.h>\nint main(void) { puts(seemly_version()); }\n"
    )
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.25)\nproject(version C)\nfind_package(seemly REQUIRED)\n"
        "add_executable(version version.c)\ntarget_link_libraries(version seemly::seemly)\n"
    )
    output_of("cmake", "-GNinja", f"-DCMAKE_PREFIX_PATH={installed}", ".", cwd=tmp_path)
    output_of("ninja", cwd=tmp_path)
    assert "seemly " + output_of(tmp_path / "version") == seemly("--version").stdout


def test_the_library_refuses_other_systems_and_says_what_runs_them(examples, seemly, tmp_path):
    (tmp_path / "rows.csv").write_text("text,label\n" + "".join(f"good day {n},0\nyou fool {n},1\n" for n in range(20)))
    seemly("train", tmp_path / "rows.csv", "--system", "logistic", "-o", tmp_path / "model")
    for example in examples.values():
        done = subprocess.run([example, tmp_path / "model"], input="", capture_output=True, text=True)
        assert done.returncode == 1
        assert "'logistic'" in done.stderr and "seemly program" in done.stderr


def test_the_library_has_a_soname_and_needs_only_what_classifying_does(library):
    dynamic = output_of("readelf", "--dynamic", library)
    assert "soname: [libseemly.so.0]" in dynamic
    needed = set(re.findall(r"Shared library: \[lib(.+?)\.so", dynamic))
    assert "hwy" in needed
    assert needed <= {"c", "m", "gcc_s", "stdc++", "fmt", "hwy", "icuuc", "icui18n", "tomlplusplus", "xxhash"}
    assert "undefined" not in output_of("ldd", "-r", library)


def test_the_library_exports_the_public_api_and_no_more(library, installed):
    listing = output_of("nm", "--dynamic", "--defined-only", "--demangle", "--without-symbol-versions", library)
    symbols = {line.split(maxsplit=2)[2] for line in listing.splitlines()} - {"SEEMLY_0"}
    declared = set(re.findall(r"\b(seemly_\w+)\(", (installed / "include/seemly/seemly.h").read_text()))
    assert {symbol for symbol in symbols if "::" not in symbol} == declared
    headers = "".join(path.read_text() for path in (installed / "include/seemly").iterdir())
    public = set(re.findall(r"\w+", headers)) - {"State", "ClassifierAccess"}
    for symbol in symbols - declared:
        assert symbol.removeprefix("typeinfo for ").startswith("seemly::")
        assert all(set(name.split("::")) <= public for name in re.findall(r"seemly(?:::\w+)+", symbol)), symbol


def test_the_manual_shows_the_examples_as_they_are():
    page = (ROOT / "docs/library.md").read_text()
    for example in (ROOT / "examples").iterdir():
        assert example.read_text() in page, example.name
