"""Bulk commands lose nothing: rejects, outputs, folders of shards, pipes and failures."""

import gzip
import json
import os
import pty
import resource
import select
import signal
import subprocess
import time

import pytest

GOOD = '{"text":"good day"}\n'
BAD = '{"text":"good day}\n'


def start(program, *arguments, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([program, *map(str, arguments)], bufsize=0, **{**pipes, **options})


def answer(process):
    assert select.select([process.stdout], [], [], 60)[0], "no answer while the pipe stays open"
    return process.stdout.readline()


def test_a_malformed_record_stops_the_run_and_leaves_the_old_output(seemly, tmp_path):
    (tmp_path / "a.jsonl").write_text(GOOD * 20000 + BAD + GOOD * 20000 + BAD)
    (tmp_path / "out.jsonl").write_text("old")
    done = seemly("classify", tmp_path / "a.jsonl", "-o", tmp_path / "out.jsonl", status=1)
    assert "a.jsonl: line 20001: a JSON string is never closed" in done.stderr
    assert (tmp_path / "out.jsonl").read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["a.jsonl", "out.jsonl"]


def test_rejects_are_set_aside_and_the_totals_add_up(seemly, tmp_path):
    table = 'id,text\n1,"open\n2,fine\n3,too,many\n4,"fine"\n'
    done = seemly("filter", "--format", "csv", "--rejects", tmp_path / "rejects", stdin=table)
    assert done.stdout == 'id,text\n2,fine\n4,"fine"\n'
    assert (tmp_path / "rejects").read_text() == '1,"open\n3,too,many\n'
    assert "line 2" in done.stderr and "line 4" in done.stderr
    assert "4 rows, 0 flagged, 0 unfamiliar, 2 rejected; 2 kept, 0 dropped" in done.stderr


@pytest.mark.parametrize("option", ["-o", "--dropped", "--rejects"])
def test_no_output_replaces_an_input_under_any_name(seemly, tmp_path, option):
    (tmp_path / "a.jsonl").write_text(GOOD)
    (tmp_path / "link.jsonl").symlink_to("a.jsonl")
    assert "also an input" in seemly("filter", tmp_path / "a.jsonl", option, tmp_path / "link.jsonl", status=2).stderr
    assert (tmp_path / "a.jsonl").read_text() == GOOD


def test_redirections_and_outputs_cannot_collide_either(seemly, program, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("hello\n")
    with path.open() as source, path.open("a") as sink:
        assert subprocess.run([program, "filter", "-o", path], stdin=source).returncode == 2
        assert subprocess.run([program, "filter", path], stdout=sink).returncode == 2
    seemly("filter", tmp_path, "-o", tmp_path, status=2)
    seemly("filter", "-o", tmp_path / "b.txt", "--dropped", tmp_path / "." / "b.txt", status=2)
    assert path.read_text() == "hello\n"


def test_outputs_are_compressed_as_their_names_say(seemly, tmp_path):
    seemly("filter", "--format", "jsonl", "-o", tmp_path / "a.jsonl.zst", stdin=GOOD * 9000)
    assert (tmp_path / "a.jsonl.zst").read_bytes().startswith(b"\x28\xb5\x2f\xfd")
    seemly("filter", tmp_path / "a.jsonl.zst", "-o", tmp_path / "b.csv.gz")
    assert gzip.decompress((tmp_path / "b.csv.gz").read_bytes()) == b"text\n" + b"good day\n" * 9000


def test_a_folder_of_shards_resumes_after_a_truncated_one(seemly, tmp_path):
    shards, out, rejects = tmp_path / "shards", tmp_path / "out", tmp_path / "rejects.jsonl"
    (shards / "more").mkdir(parents=True)
    (shards / "a.jsonl").write_text(GOOD + BAD)
    packed = gzip.compress((GOOD * 3 + "oops\n").encode())
    (shards / "more/b.jsonl.gz").write_bytes(packed[:-5])
    command = ("classify", shards, "-o", out, "--rejects", rejects, "--resume")

    assert "b.jsonl.gz: its gzip data is damaged (it is truncated)" in seemly(*command, status=1).stderr
    assert [path.name for path in out.rglob("*") if path.is_file()] == ["a.jsonl"]
    (out / "a.jsonl").write_text("finished")
    (shards / "more/b.jsonl.gz").write_bytes(packed)
    assert "1 file skipped" in seemly(*command).stderr
    assert (out / "a.jsonl").read_text() == "finished"
    assert len(gzip.decompress((out / "more/b.jsonl.gz").read_bytes()).splitlines()) == 3
    assert rejects.read_text() == BAD + "oops\n"


def test_shards_are_named_for_their_format_and_never_collide(seemly, tmp_path):
    (tmp_path / "a.txt").write_text("hello\n")
    for _ in range(2):
        seemly("classify", tmp_path, "-o", tmp_path / "out")
        assert os.listdir(tmp_path / "out") == ["a.jsonl"]
    (tmp_path / "a.jsonl").write_text(GOOD)
    assert "two outputs" in seemly("classify", tmp_path, "-o", tmp_path / "out", status=2).stderr


def test_a_full_disk_is_a_failure_that_leaves_no_file(seemly, program, tmp_path):
    assert "No space left" in seemly("classify", "-o", "/dev/full", stdin="hello", status=1).stderr
    done = subprocess.run(
        [program, "classify", "-o", tmp_path / "out.jsonl"],
        input=b"hello\n" * 1000,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert done.returncode == 1 and b"cannot write" in done.stderr
    assert os.listdir(tmp_path) == []


def test_an_interruption_says_so_and_leaves_no_file(program, tmp_path):
    def hear_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start(program, "filter", "--dropped", tmp_path / "out.txt", preexec_fn=hear_interrupts) as process:
        process.stdin.write(b"you stupid idiot\nhello\n")
        answer(process)
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
        assert b"interrupted" in process.stderr.read()
    assert os.listdir(tmp_path) == []


def test_a_closed_pipe_is_quiet(program, tmp_path):
    (tmp_path / "a.txt").write_text("hello\n" * 100000)
    with start(program, "classify", tmp_path / "a.txt", restore_signals=False) as process:
        answer(process)
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("form", "head", "line"), [("lines", "", "é\n"), ("jsonl", "", GOOD), ("csv", "id,text\n", "1,a\n")]
)
def test_a_chat_pipe_gets_each_answer_at_once(program, threads, form, head, line):
    with start(program, "classify", "--threads", threads, "--format", form, "--to", "jsonl") as process:
        process.stdin.write(head.encode())
        for _ in range(3):
            process.stdin.write(line.encode())
            assert json.loads(answer(process))
        process.stdin.close()
        assert process.wait() == 0


def test_a_terminal_sees_progress(program, tmp_path):
    (tmp_path / "a.txt").write_text("hello\n" * 100000)
    screen, terminal = pty.openpty()
    with start(program, "classify", tmp_path / "a.txt", stderr=terminal, env={"TERM": "xterm"}) as process:
        answer(process)
        time.sleep(0.2)  # The unread output holds the run up for long enough to need a bar.
        process.stdout.read()
    shown = b""
    while b"rejected" not in shown:
        shown += os.read(screen, 65536)
    assert b"% " in shown and b" left " in shown and b"rows/s" in shown


@pytest.mark.parametrize("threads", [1, 2])
def test_many_small_files_keep_their_order_up_to_a_bad_one(seemly, tmp_path, threads):
    shards, out = tmp_path / "shards", tmp_path / "out"
    shards.mkdir()
    rows = [f"{place},good day\n" * (place % 4) * (4000 if place % 17 == 0 else 1) for place in range(60)]
    for place, some in enumerate(rows):
        (shards / f"{place:02}.csv").write_text(some and "id,text\n" + some)
    assert seemly("filter", shards, "--threads", threads).stdout == "id,text\n" + "".join(rows)

    (shards / "50.csv").write_bytes(b"PK\3\4")
    assert "50.csv" in seemly("filter", shards, "-o", out, "--threads", threads, status=1).stderr
    assert [path.read_text() for path in sorted(out.iterdir())] == [some and "id,text\n" + some for some in rows[:50]]


@pytest.mark.parametrize(
    ("start", "form"), [(GOOD, "jsonl"), ("id,Comment\n", "csv"), ("tweet\tid\n", "tsv"), ("no, comment\n", None)]
)
def test_a_pipe_of_records_is_told_to_name_its_format(seemly, start, form):
    said = seemly("classify", stdin=start).stderr
    assert f"add --format {form}" in said if form else "--format" not in said
    assert "--format" not in seemly("classify", "--format", "lines", stdin=start).stderr
