import json
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

TEXT = {"text": "you are an idiot"}


def post(body, more=b""):
    return b"POST /v1/classify HTTP/1.1\r\nHost: localhost\r\n%bContent-Length: %d\r\n\r\n%b" % (more, len(body), body)


def read_all(connection):
    with connection, connection.makefile("rb") as file:
        return file.read()


def test_other_addresses_need_keys_or_a_flag(seemly, tmp_path):
    assert "--no-keys" in seemly("serve", "--host", "0.0.0.0", "--port", "0", status=2).stderr
    (tmp_path / "keys").write_text("# none yet\n")
    assert "no key" in seemly("serve", "--keys", tmp_path / "keys", status=1).stderr
    assert "no key" in seemly("serve", env={"SEEMLY_API_KEYS": ""}, status=1).stderr


def test_keys_and_their_rates(serve, tmp_path):
    (tmp_path / "keys").write_bytes("\ufeffalpha-key\r\n\r\nbeta-key\r\n".encode())
    server = serve("--keys", tmp_path / "keys", "--rate-limit", "0.01")
    for wrong in ["", "?key=alpha", "?key=alpha-keyalpha-key", "?key=alpha-kez"]:
        assert server.send("/v1/classify" + wrong, TEXT)[0] == 401
    assert [server.send(path)[0] for path in ("/metrics", "/v1/feedback", "/healthz", "/")] == [401, 401, 200, 200]
    assert [server.send("/v1/classify?key=alpha-key", TEXT)[0] for _ in range(2)] == [200, 429]
    server.ok("/v1/classify", TEXT, headers={"Authorization": "Bearer beta-key"})
    assert "-key" not in server.stop()


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "other.example", "Origin": "http://other.example", "Sec-Fetch-Site": "same-origin"},
        {"Host": "localhost.other.example"},
    ],
)
@pytest.mark.parametrize("options", [[], ["--no-keys"]])
def test_another_site_cannot_touch_feedback(serve, tmp_path, headers, options):
    server = serve("--feedback", tmp_path / "f.db", "--allow-host", "seemly.example", *options)
    suggestion = json.dumps({"comment": TEXT, "attributeScores": {"OFFENSIVE": {"summaryScore": {"value": 1}}}})
    assert server.send("/v1/feedback", TEXT | {"flagged": True}, headers)[0] == 403
    assert server.send("/v1/feedback", None, headers)[0] == 403
    assert server.send("/v1alpha1/comments:suggestscore", suggestion, headers)[0] == 403
    batch = f"--b\n\nPOST /v1alpha1/comments:suggestscore HTTP/1.1\nHost: localhost\nOrigin:\n\n{suggestion}\n--b--"
    server.send("/batch", batch, headers | {"Content-Type": "multipart/mixed; boundary=b"})
    assert server.ok("/v1/feedback", headers={"Host": "Seemly.example:443"}) == {"entries": []}


def test_limits_of_body_and_headers(server):
    padding = (16 << 20) - len(json.dumps({"text": ""}))
    assert [server.send("/v1/classify", {"text": " " * (padding + more)})[0] for more in (0, 1)] == [200, 413]
    assert [server.send("/healthz", None, {"Cookie": "a" * size})[0] for size in (15000, 17000)] == [200, 431]
    assert server.send("/v1/classify", iter([b" " * (1 << 20)] * 17))[0] == 413


def test_pipelines_chunks_and_continue(server):
    connection = server.connect()
    connection.sendall(post(b'{"text": "idiot"}', b"Expect: 100-continue\r\n")[:-17])
    assert connection.recv(100).startswith(b"HTTP/1.1 100 ")
    chunked = (
        b'POST /v1/classify HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n8\r\n{"text":\r\n5\r\n"hi"}\r\n0\r\n\r\n'
    )
    connection.sendall(b'{"text": "idiot"}' + chunked + b"HEAD / HTTP/1.1\r\n\r\nGET /healthz HTTP/1.0\r\n\r\n")
    answers = read_all(connection).split(b"HTTP/1.1 200 OK")[1:]
    assert [b'"flagged":true' in answers[0], b'"flagged":false' in answers[1], answers[2].endswith(b"\r\n\r\n")] == [
        True
    ] * 3
    assert answers[3].endswith(b'{"status":"ok"}')


def test_damaged_requests_never_fail_the_server(server):
    chance = random.Random(1)
    comment = b'{comment: {text: "a \\u00e9 b"}, requestedAttributes: {OFFENSIVE: {scoreThreshold: 0.1}}}'
    part = b"--b\nContent-ID: <1 +\n 2>\n\nPOST /v1alpha1/comments:analyze HTTP/1.1\n\n" + comment + b"\n--b--"
    for path, body in [("/v1alpha1/comments:analyze", comment), ("/batch", part)] * 300:
        damaged = bytearray(body)
        for _ in range(chance.randint(1, 4)):
            place = chance.randrange(len(damaged))
            damaged[place : place + chance.randint(0, 9)] = chance.choice(
                [b"", b"\\", b'"', b"'", b"\n", b"\xf0", b"\\ud800", b","]
            )
        assert server.send(path, bytes(damaged), {"Content-Type": "multipart/mixed; boundary=b"})[0] in (200, 400)


def test_slow_clients_and_too_many_connections(serve):
    server = serve("--timeout", "1", "--max-connections", "2")
    slow, idle = server.connect(), server.connect()
    slow.sendall(post(b'{"text": "never finished"}')[:-3])
    assert server.send("/healthz")[0] == 503
    assert read_all(slow).startswith(b"HTTP/1.1 408 ")
    idle.sendall(post(b'{"text": "still here"}', b"Connection: close\r\n"))
    assert read_all(idle).startswith(b"HTTP/1.1 200 ")


def test_too_many_large_requests_leave_room_for_small_ones(serve):
    server = serve()
    unfinished = [server.connect() for _ in range(4)]
    for connection in unfinished:
        connection.sendall(post(b" " * (16 << 20))[:-1])
    time.sleep(1)  # For it to read them all; it shows nothing when it has.
    assert server.send("/v1/classify", {"text": " " * (1 << 20)})[0] == 503
    server.ok("/v1/classify", TEXT)
    for connection in unfinished:
        connection.close()


def test_reloading_drops_no_request_and_keeps_what_works(serve, tmp_path):
    policy = tmp_path / "policy.toml"
    policy.write_text("")
    server = serve("--policy", policy)
    done = threading.Event()

    def keep_asking():
        while not done.is_set():
            assert server.ok("/v1/classify", TEXT)["flagged"]

    with ThreadPoolExecutor() as pool:
        asking = pool.submit(keep_asking)
        try:
            for written, word in [('block = ["melon"]', "reloaded"), ("blok = []", "unknown key 'blok'")] * 3:
                policy.write_text(written)
                assert word in server.reload()
                assert server.ok("/v1/classify", {"text": "melon"})["blocked"]
        finally:
            done.set()
        asking.result()


def test_sigterm_finishes_requests_that_have_begun(serve):
    server = serve()
    begun, idle = server.connect(), server.connect()
    whole = post(b'{"text": "you are an idiot"}')
    begun.sendall(whole[:-5])
    server.process.send_signal(signal.SIGTERM)
    assert read_all(idle) == b""
    with pytest.raises(ConnectionRefusedError):
        server.connect()
    time.sleep(0.1)
    begun.sendall(whole[-5:])
    assert b'"flagged":true' in read_all(begun)
    assert server.process.wait(10) == 0
