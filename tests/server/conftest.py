import contextlib
import http.client
import json
import os
import signal
import socket
import subprocess

import pytest


class Server:
    """A `seemly serve` on a free loopback port."""

    def __init__(self, program, arguments, env):
        command = [program, "serve", "--port", "0", *map(str, arguments)]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env={**os.environ, **env})
        greeting = self.process.stderr.readline()
        assert "listening on" in greeting, greeting
        self.port = int(greeting.rsplit(":", 1)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=20)

    def send(self, path, body=None, headers=None, method=None):
        """Returns the status and the body, which is parsed if it is JSON. A dict is sent as JSON."""
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            payload = json.dumps(body) if isinstance(body, dict) else body
            connection.request(method or ("GET" if body is None else "POST"), path, payload, headers or {})
            response = connection.getresponse()
            is_json = response.getheader("Content-Type").startswith("application/json;")
            return response.status, json.load(response) if is_json else response.read()

    def ok(self, path, body=None, **more):
        status, answer = self.send(path, body, **more)
        assert status in (200, 201), answer
        return answer

    def reload(self):
        self.process.send_signal(signal.SIGHUP)
        return self.process.stderr.readline()

    def stop(self):
        """Returns what it logged."""
        self.process.terminate()
        log = self.process.communicate(timeout=40)[1]
        assert self.process.returncode == 0, log
        return log


@pytest.fixture
def serve(program):
    started = []

    def start(*arguments, env=None):
        started.append(Server(program, arguments, env or {}))
        return started[-1]

    yield start
    for running in started:
        if running.process.poll() is None:
            running.stop()


@pytest.fixture(scope="session")
def server(program):
    running = Server(program, [], {})
    yield running
    running.stop()
