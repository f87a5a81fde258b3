"""Runs the program under caps on memory and CPU time, so that a limit that does not hold fails and harms nothing."""

import os
import subprocess
from dataclasses import dataclass

import pytest


@dataclass
class Run:
    output: bytes
    messages: str
    megabytes: float


@pytest.fixture
def capped(program, tmp_path):
    """The caps are several times what a run needs: they tell linear from quadratic, and are no benchmark."""

    def run(*arguments, megabytes=150, seconds=10, status=0, keep_output=True):
        # Memory that is reserved but never touched counts towards the kernel's cap, so the peak is checked as well.
        # GNU time measures it, since a child of this process would start out with this one's own peak.
        caps = ["prlimit", f"--data={(2 * megabytes + 1000) << 20}", f"--cpu={seconds}"]
        command = ["time", "--format=%M", "--output", tmp_path / "peak", *caps, program, *map(str, arguments)]
        output = subprocess.PIPE if keep_output else subprocess.DEVNULL
        done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE, cwd=tmp_path)
        messages = done.stderr.decode(errors="replace")
        assert done.returncode == status, messages
        peak = int((tmp_path / "peak").read_text().split()[-1]) * 1024 / 1e6
        assert peak < megabytes
        return Run(done.stdout, messages, peak)

    return run


@pytest.fixture(scope="session")
def slow():
    if "SEEMLY_SLOW" not in os.environ:
        pytest.skip("SEEMLY_SLOW is not set")
