"""Fixtures for the tests that drive the built program as a user would."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def program():
    return Path(os.environ.get("SEEMLY_PROGRAM", ROOT / "build/release/seemly"))


@pytest.fixture(scope="session")
def seemly(program):
    """Runs the program and checks its exit status. Output is text unless `stdin` is bytes."""

    def run(*arguments, stdin="", status=0, env=None):
        done = subprocess.run(
            [program, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding=None if isinstance(stdin, bytes) else "utf-8",
            env={**os.environ, **(env or {})},
            timeout=300,
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def data():
    if "SEEMLY_DATA" not in os.environ:
        pytest.skip("SEEMLY_DATA does not name the folder of corpora")
    return Path(os.environ["SEEMLY_DATA"])


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The prefix of a `cmake --install`."""
    prefix = tmp_path_factory.mktemp("prefix")
    subprocess.run(["cmake", "--install", ROOT / "build/release", "--prefix", prefix], check=True)
    return prefix


@pytest.fixture(scope="session")
def examples(installed, tmp_path_factory):
    """The programs of examples/ by language, built as an outside project against the installed library."""
    build = tmp_path_factory.mktemp("examples")
    source = installed / "share/doc/libseemly-dev/examples"
    subprocess.run(["cmake", "-GNinja", "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={installed}"], check=True)
    subprocess.run(["cmake", "--build", build], check=True)
    return {"C": build / "moderate_c", "C++": build / "moderate_cpp"}
