"""Runs commands as a reader of the manual would type them."""

import contextlib
import os
import re
import shlex
import signal
import subprocess

# A command with any other program might change the machine.
HARMLESS = {"seemly", "cat", "curl", "echo", "head", "sed", "tail", "zcat"}


def programs_in(line):
    words = ["|", *shlex.split(re.sub(r"^(\w+=\S* )+", "", line))]
    return {word for before, word in zip(words, words[1:], strict=False) if before in ("|", "&&", "||", ";", "&")}


class Terminal(contextlib.ExitStack):
    """Runs a page's commands in turn. A server takes a free loopback port, which then stands for 8080."""

    def __init__(self, folder, program):
        super().__init__()
        self.folder = folder
        self.environment = {**os.environ, "PATH": f"{program.parent}:{os.environ['PATH']}", "no_proxy": "*"}
        self.port = None

    def start(self, line):
        process = subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", line],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.enter_context(process)
        self.callback(lambda: process.poll() is None and os.killpg(process.pid, signal.SIGKILL))
        return process

    def run(self, line):
        """Gives the output, or else the messages."""
        assert programs_in(line) <= HARMLESS, f"say in unrun.py why this cannot be run: {line}"
        if "seemly serve" in line:
            greeting = self.start(re.sub(r" --port \d+", "", line).replace("0.0.0.0", "127.0.0.1") + " --port 0")
            address, self.port = greeting.stderr.readline().strip().rsplit(":", 1)
            assert "listening on" in address, line
            return address + ":8080"
        if "curl" in programs_in(line):
            assert self.port and "localhost:8080" in line, "curl may call only the page's own server"
            line = line.replace("localhost:8080", f"localhost:{self.port}").replace("curl", "curl -sS --fail", 1)
        process = self.start(line)
        if line.startswith("tail -f"):
            assert (answer := process.stdout.readline()), line
            return answer
        output, messages = process.communicate(timeout=120)
        assert process.returncode == 0, f"{line}\n{messages}"
        return output or messages
