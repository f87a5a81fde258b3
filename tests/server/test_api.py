import csv
import gzip
import io
import json
import subprocess
import sys
from pathlib import Path

TEXTS = ["é you are an idiot", "have a nice day", ""]


def test_results_equal_the_command_lines(server, seemly):
    expected = [json.loads(line) for line in seemly("check", "--json", *TEXTS).stdout.splitlines()]
    batch = server.ok("/v1/classify", {"texts": TEXTS})
    assert batch["results"] == expected
    assert batch["model"] in seemly("inspect").stdout
    assert server.ok("/v1/classify", {"text": TEXTS[0]}) == expected[0] | {"model": batch["model"]}


def test_censoring(server):
    assert [r["censored"] for r in server.ok("/v1/censor", {"texts": TEXTS})["results"]] == [
        "é you are an *****",
        *TEXTS[1:],
    ]
    assert server.ok("/v1/censor", {"text": "idiot", "mask": "#", "keep_first": True})["censored"] == "i####"


def test_mistakes_in_a_request_are_named(server):
    for body, status, cause in [
        ({"txt": "a"}, 400, "Unknown field 'txt'"),
        ({"text": "a", "texts": []}, 400, "either text or texts"),
        ({"texts": ["a", 1]}, 400, "expected a string"),
        ({"texts": ["a"] * 10001}, 400, "10,000"),
        ({"text": "a\n" * 600000, "sentences": True}, 413, "1 MiB"),
        ({"text": "idiot. " * 200001}, 413, "200,000 spans"),
        ("[" * 100000, 400, "Invalid JSON"),
    ]:
        answer = server.send("/v1/classify", body)
        assert (answer[0], cause in answer[1]["error"]["message"]) == (status, True)
    assert [server.send(path)[0] for path in ("/v1/classify", "/v1/moderations")] == [405, 404]


def test_a_file_comes_back_in_its_own_dialect(server):
    sheet = "id;Comment\r\n1;you are an idiot\r\n2;caf\xe9 is nice\r\n".encode("cp1252")
    answer = server.ok("/v1/classify-file?to=csv", sheet).decode("cp1252")
    rows = list(csv.DictReader(io.StringIO(answer), delimiter=";"))
    assert [(row["Comment"], row["seemly_flagged"]) for row in rows] == [
        ("you are an idiot", "true"),
        ("café is nice", "false"),
    ]
    assert server.ok("/v1/classify-file?to=csv&threshold=0", sheet).count(b";true;") == 2
    assert server.send("/v1/classify-file?format=lines", gzip.compress(b"a\n" * 2_000_000))[0] == 413
    status, answer = server.send("/v1/classify-file?column=nope", sheet)
    assert status == 400 and "/proc" not in answer["error"]["message"]


def test_metrics_count_without_quoting_callers(serve):
    server = serve()
    server.ok("/v1/classify", {"texts": TEXTS})
    server.send("/secret-path")
    metrics = server.ok("/metrics").decode()
    for line in [
        'seemly_requests_total{route="/v1/classify",status="200"} 1',
        "seemly_texts_total 3",
        "seemly_flagged_texts_total 1",
    ]:
        assert line + "\n" in metrics
    assert "secret" not in metrics


def test_the_server_keeps_to_its_openapi_document(serve, tmp_path):
    server = serve("--feedback", tmp_path / "f.db")
    # Which files, columns and score names are acceptable depends on more than the schema can say.
    command = [Path(sys.executable).with_name("schemathesis"), "run", server.url + "/openapi.json", "--seed", "1"]
    command += ["--max-examples", "15", "--phases", "coverage,fuzzing", "--exclude-checks", "positive_data_acceptance"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-5000:]


def test_feedback_survives_a_kill_and_can_be_exported_and_deleted(server, serve, seemly, tmp_path):
    assert server.send("/v1/feedback", {"text": "a", "flagged": True})[0] == 409
    database = tmp_path / "f.db"
    storing = serve("--feedback", database)
    texts = ["first secret'); DROP TABLE entries;--\0é", "second secret", "third secret"]
    ids = [storing.ok("/v1/feedback", {"text": text, "flagged": False})["id"] for text in texts]
    storing.ok("/v1/classify", {"text": "only scored"})
    storing.process.kill()
    assert "secret" not in storing.process.communicate()[1]

    exported = [json.loads(line) for line in seemly("feedback", database).stdout.splitlines()]
    assert [(entry["text"], entry["labels"]) for entry in exported] == [(text, {"offensive": 0}) for text in texts]
    assert database.stat().st_mode & 0o077 == 0
    storing = serve("--feedback", database)
    assert [storing.send(f"/v1/feedback/{ids[0]}", method="DELETE")[0] for _ in range(2)] == [200, 404]
    seemly("feedback", database, "--delete", ids[1])
    assert storing.ok("/v1/feedback")["entries"] == exported[2:]
    assert storing.ok(f"/v1/feedback?after={ids[2]}")["entries"] == []
    kept = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert [word in kept for word in (b"first", b"second", b"third", b"only scored")] == [False, False, True, False]


def test_a_file_that_is_not_feedback_is_left_alone(seemly, tmp_path):
    other = tmp_path / "notes.txt"
    other.write_text("my notes " * 100)
    assert "not a database" in seemly("serve", "--port", "0", "--feedback", other, status=1).stderr
    assert other.read_text() == "my notes " * 100


def test_a_model_learns_from_feedback(serve, seemly, tmp_path):
    server = serve("--feedback", tmp_path / "f.db")
    for number in range(60):
        server.ok("/v1/feedback", {"text": f"what a zorblax {number}", "flagged": False})
        server.ok("/v1/feedback", {"text": f"what a zorblax {number}", "flagged": True})
        server.ok("/v1/feedback", {"text": f"what a match {number}", "labels": {"offensive": 0}})
    seemly("train", tmp_path / "f.db", "--from", "default", "-o", tmp_path / "m")
    checked = seemly("check", "--json", "--model", tmp_path / "m", "such a zorblax", "such a match").stdout
    assert [json.loads(line)["flagged"] for line in checked.splitlines()] == [True, False]


def test_a_file_in_a_form_is_refused(server):
    form = "--b\r\nContent-Disposition: form-data\r\n\r\ntext\r\nhello\r\n--b--\r\n"
    status, answer = server.send("/v1/classify-file", form, {"Content-Type": "multipart/form-data; boundary=b"})
    assert status == 400 and "--data-binary" in answer["error"]["message"]


def test_eval_measures_a_model_on_feedback(serve, seemly, tmp_path):
    server = serve("--feedback", tmp_path / "f.db")
    for text, flagged in [("you idiot", True), ("nice day", False), ("lovely garden", True)]:
        server.ok("/v1/feedback", {"text": text, "flagged": flagged})
    figures = json.loads(seemly("eval", tmp_path / "f.db", "--json").stdout)
    assert figures["heads"]["offensive"]["confusion"] == [[1, 0], [1, 1]]
