"""`seemly serve` under wrk, beside nginx and the command line. With `soak`, five minutes of reloads and damage."""

import json
import random
import re
import resource
import signal
import socket
import statistics
import subprocess
import sys
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from harness import WORK, Command, foreign_texts, lines_of, output_of, pool, prepared, race, report, seemly

ANALYZE = "/v1alpha1/comments:analyze"
COMMENTS = 5000
SECONDS = 3
ROUNDS = 3
SOAK_SECONDS = 300
# wrk takes one of two cores, so each server gets one thread.
NGINX = """daemon off; master_process off; error_log stderr; pid {work}/nginx.pid; events {{}}
http {{ access_log off; keepalive_requests 100000000; client_body_temp_path {work}; proxy_temp_path {work};
fastcgi_temp_path {work}; uwsgi_temp_path {work}; scgi_temp_path {work};
server {{ listen 127.0.0.1:{port}; return 200 "{body}"; }} }}"""
WRK_SCRIPT = """local requests, last = {{}}, 0
function init() for body in io.lines("{bodies}") do requests[#requests + 1] = wrk.format("POST", nil, nil, body) end end
function request() last = last % #requests + 1 return requests[last] end"""


@dataclass
class Running:
    process: subprocess.Popen[bytes]
    port: int
    ready_seconds: float

    def megabytes(self, kind: str = "VmHWM") -> float:
        with open(f"/proc/{self.process.pid}/status") as status:
            return int(re.findall(kind + r":\s+(\d+)", status.read())[0]) * 1024 / 1e6

    def post(self, path: str, body: str) -> bytes:
        with urllib.request.urlopen(f"http://127.0.0.1:{self.port}{path}", body.encode()) as response:
            return response.read()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command: Command, port: int) -> Iterator[Running]:
    start = time.perf_counter()
    server = Running(subprocess.Popen(command, stderr=subprocess.DEVNULL), port, 0)
    try:
        while not server.ready_seconds and server.process.poll() is None:
            with suppress(OSError):
                server.post("/v1/classify", '{"text": "hello"}')
                server.ready_seconds = time.perf_counter() - start
        yield server
    finally:
        server.process.terminate()
        server.process.wait()


def wrk(server: Running, path: str, name: str, bodies: list[str], connections: int, seconds: int = SECONDS) -> Command:
    (WORK / f"{name}.jsonl").write_text("\n".join(bodies) + "\n")
    script = WORK / f"{name}.lua"
    script.write_text(WRK_SCRIPT.format(bodies=WORK / f"{name}.jsonl"))
    address = f"http://127.0.0.1:{server.port}{path}"
    return ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--latency", "-s", script, address]


def figures(output: str) -> tuple[float, float]:
    """Requests a second, and the 99th percentile in milliseconds."""
    if "Non-2xx" in output or "Socket errors" in output:
        sys.exit("A good request failed:\n" + output)
    value, unit = re.findall(r"99%\s+([\d.]+)(us|ms|s)", output)[0]
    return float(output.split("Requests/sec:")[1].split()[0]), float(value) * {"us": 1e-3, "ms": 1, "s": 1e3}[unit]


def scored_requests(server: Running, texts: list[str]) -> list[str]:
    """Leaves out those that are refused as being in another language."""
    bodies = []
    for text in texts:
        body = json.dumps({"comment": {"text": text}, "requestedAttributes": {"TOXICITY": {}}, "doNotStore": True})
        with suppress(urllib.error.HTTPError):
            server.post(ANALYZE, body)
            bodies.append(body)
    return bodies


def refused_languages(server: Running) -> None:
    for language, texts in foreign_texts():
        sample = [text for text in texts if len(text.split()) >= 8][:300]
        report(
            f"refused: {language} of eight or more words",
            f"{1 - len(scored_requests(server, sample)) / len(sample):.1%}",
        )


def batches() -> list[str]:
    lines = lines_of(pool())
    return [json.dumps({"texts": lines[first : first + 1000]}) for first in range(0, len(lines) - 1000, 1000)]


def beside_nginx(server: Running, bodies: list[str]) -> None:
    port = free_port()
    size = len(server.post(ANALYZE, bodies[0]))
    (WORK / "nginx.conf").write_text(NGINX.format(work=WORK, port=port, body="x" * size))
    with running(["/usr/sbin/nginx", "-e", "stderr", "-c", WORK / "nginx.conf"], port) as nginx:
        rounds = [
            [figures(output_of(wrk(s, ANALYZE, "comments", bodies, 64))) for s in (server, nginx)]
            for _ in range(ROUNDS)
        ]
    ours, theirs = (statistics.median(one[side][0] for one in rounds) for side in (0, 1))
    report("analyze calls a second, against nginx", f"{ours:,.0f} against {theirs:,.0f}, {ours / theirs:.0%}", "60%")
    report("99th percentile, 64 connections", f"{statistics.median(one[0][1] for one in rounds):.2f} ms", "5 ms")


def beside_the_command_line(server: Running) -> None:
    lines = lines_of(pool())
    records = prepared(
        "pool-texts.jsonl", lambda path: path.write_text("".join(json.dumps({"text": line}) + "\n" for line in lines))
    )
    theirs = len(lines) / race({"classify": seemly("classify", records, "--threads", "1")}, ROUNDS)["classify"]
    ours = 1000 * figures(output_of(wrk(server, "/v1/classify", "batches", batches(), 4)))[0]
    report(
        "texts a second in batches of 1,000, against classify",
        f"{ours:,.0f} against {theirs:,.0f}, {ours / theirs:.0%}",
        "50%",
    )


def under_strain(server: Running, bodies: list[str]) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    idle = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(5000)]
    small = subprocess.Popen(wrk(server, ANALYZE, "comments", bodies, 4), stdout=subprocess.PIPE, text=True)
    large = json.dumps({"text": "\n".join(lines_of(pool())[:100_000])})
    while small.poll() is None:
        server.post("/v1/classify", large)
    report(
        f"99th percentile beside requests of {len(large) / 1e6:.0f} MB", f"{figures(small.communicate()[0])[1]:.2f} ms"
    )
    for connection in idle:
        connection.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
    report("idle connections held", str(sum(c.recv(1000).startswith(b"HTTP/1.1 200") for c in idle)), "5000")
    report("peak memory", f"{server.megabytes():.0f} MB", "150 MB")


def soak(server: Running, bodies: list[str]) -> None:
    loads = [
        wrk(server, ANALYZE, "comments", bodies, 16, SOAK_SECONDS),
        wrk(server, "/v1/censor", "batches", batches(), 1, SOAK_SECONDS),
    ]
    clients = [subprocess.Popen(load, stdout=subprocess.PIPE, text=True) for load in loads]
    chance, megabytes = random.Random(1), []
    while clients[0].poll() is None:
        server.process.send_signal(signal.SIGHUP)
        for _ in range(40):
            body = chance.choice(bodies).encode()
            request = bytearray(
                b"POST %b HTTP/1.1\r\nContent-Length: %d\r\n\r\n%b" % (ANALYZE.encode(), len(body), body)
            )
            request[chance.randrange(len(request))] = chance.randrange(256)
            with socket.create_connection(("127.0.0.1", server.port)) as connection:
                connection.sendall(request[: chance.choice([len(request), chance.randrange(len(request))])])
            time.sleep(0.05)
        megabytes.append(server.megabytes("VmRSS"))
    count = sum(figures(client.communicate()[0])[0] for client in clients) * SOAK_SECONDS
    report("soak", f"{count:,.0f} good requests, none failed; {len(megabytes)} reloads")
    fifth = len(megabytes) // 5
    report(
        "memory by minute",
        ", ".join(f"{statistics.median(megabytes[i * fifth :][:fifth]):.0f}" for i in range(5)) + " MB",
        "flat",
    )


def main() -> None:
    port = free_port()
    with running(seemly("serve", "--port", str(port), "--threads", "1"), port) as server:
        report("from start to first verdict", f"{server.ready_seconds * 1e3:.0f} ms", "50 ms")
        bodies = scored_requests(server, random.Random(1).sample(lines_of(pool()), COMMENTS))
        report("refused: messages of the timing pool", f"{1 - len(bodies) / COMMENTS:.2%}")
        if "soak" in sys.argv:
            return soak(server, bodies)
        refused_languages(server)
        beside_nginx(server, bodies)
        beside_the_command_line(server)
        under_strain(server, bodies)


if __name__ == "__main__":
    main()
