"""Each limit in docs/limits.md from both sides. The server's are in tests/server/test_limits_of_requests.py."""

import gzip
import itertools
import json
import string
from pathlib import Path

import pytest

MIB = 1 << 20
LINES = Path(__file__).parents[1] / "fixtures/lines.csv"
TRAIN = ["train", LINES, "--label", "subtask_a", "-o", "model", "--epochs", 1, "--threads", 1]
# What goes before and after a text. Both quoted forms hold an escape, which costs a copy of the text.
RECORDS = {"txt": ("", "", ""), "csv": ("id,text\n", '1,"""a"" ', '"'), "jsonl": ("", '{"text":"\\"a\\" ', '"}')}


def write_record(folder, ending, size, filler):
    head, before, after = RECORDS[ending]
    room = size - len(before + after + " you idiot")
    path = folder / f"long.{ending}"
    path.write_text(head + before + (filler * (room // len(filler) + 1))[:room] + " you idiot" + after + "\n")
    return path


def new_words(count):
    return [
        "q" + "".join(word) for word in itertools.islice(itertools.product(string.ascii_lowercase, repeat=6), count)
    ]


@pytest.mark.parametrize("ending", RECORDS)
def test_size_of_a_record(capped, tmp_path, ending):
    run = capped("filter", write_record(tmp_path, ending, 64 * MIB, "tea" + " " * 200), megabytes=250)
    assert "1 row, 1 flagged" in run.messages
    run = capped("filter", write_record(tmp_path, ending, 64 * MIB + 1, " "), megabytes=250, status=1)
    assert "limit of 64 MiB" in run.messages


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
def test_a_long_record_is_held_at_most_three_times(capped, tmp_path, ending):
    path = write_record(tmp_path, ending, 50_000_000, "The garden looks lovely in the morning. ")
    assert "1 row, 1 flagged" in capped("classify", path, megabytes=200, keep_output=False).messages


@pytest.mark.parametrize("ending", [*RECORDS, "json"])
def test_an_endless_record_is_refused_at_the_limit(capped, tmp_path, ending):
    start = {"txt": b"", "csv": b'id,text\n1,"', "jsonl": b'{"text":"', "json": b'[{"text":"'}[ending]
    (tmp_path / f"a.{ending}.gz").write_bytes(gzip.compress(start) + gzip.compress(b"a" * 4 * MIB) * 2500)
    assert "limit of 64 MiB" in capped("classify", f"a.{ending}.gz", megabytes=250, status=1).messages


@pytest.mark.parametrize(("depth", "status"), [(256, 0), (257, 1), (5_000_000, 1)])
def test_depth_of_json(capped, tmp_path, depth, status):
    (tmp_path / "a.jsonl").write_text('{"text":"hello","a":' + "[" * (depth - 1) + "]" * (depth - 1) + "}\n")
    assert ("limit of 256" in capped("classify", "a.jsonl", status=status).messages) == bool(status)


def test_a_long_key_above_many_values_is_read_once(capped, tmp_path):
    record = {"messages": {"k" * MIB: ["a"] * 200_000, "text": "you idiot"}}
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    assert "1 row, 1 flagged" in capped("filter", "a.jsonl", "--column", "messages").messages


def write_table(path, names, rows=3):
    row = ",".join("hello there" if name == "text" else name[1:] for name in names)
    path.write_text(",".join(names) + "\n" + f"{row}\n" * rows)


def test_columns_of_a_table(capped, tmp_path):
    names = ["text", *(f"c{number}" for number in range(65535))]
    write_table(tmp_path / "a.csv", names)
    write_table(tmp_path / "b.csv", names[::-1])
    joined = capped("filter", "a.csv", "b.csv").output.splitlines()
    assert joined[1:] == joined[1:2] * 6
    write_table(tmp_path / "a.csv", [*names, "c"])
    assert "limit of 65536 columns" in capped("filter", "a.csv", status=1).messages


def test_keys_of_json_that_becomes_a_table(capped, tmp_path):
    record = {f"c{number}": number for number in range(65535)} | {"text": "hello there"}
    (tmp_path / "a.jsonl").write_text(f"{json.dumps(record)}\n" * 3)
    rows = capped("filter", "a.jsonl", "--to", "csv").output.decode().splitlines()
    assert rows == [",".join(record)] + [",".join(map(str, record.values()))] * 3
    (tmp_path / "a.jsonl").write_text(json.dumps(record | {"more": 1}))
    assert "limit of 65536 columns" in capped("filter", "a.jsonl", "--to", "csv", status=1).messages
    assert json.loads(capped("filter", "a.jsonl").output)["more"] == 1


@pytest.mark.parametrize(
    ("entry", "longer", "message"),
    [(" ".join(["melon"] * 16), " melon", "16 words"), ("qwzrtypx" * 5, "k", "40 bytes")],
)
def test_size_of_an_entry(capped, tmp_path, entry, longer, message):
    (tmp_path / "p.toml").write_text(f'block = ["{entry}"]')
    assert json.loads(capped("check", "--json", "--policy", "p.toml", entry).output)["blocked"]
    (tmp_path / "p.toml").write_text(f'block = ["{entry}{longer}"]')
    assert f"limit of {message}" in capped("check", "--policy", "p.toml", entry, status=1).messages


@pytest.mark.parametrize("count", [100_000, 6_700_000])
def test_size_of_a_policy(capped, tmp_path, request, count):
    if count > 100_000:
        request.getfixturevalue("slow")
    words = new_words(count)
    policy = "block = [" + "".join(f'"{word}",' for word in words) + "]\n#"
    (tmp_path / "p.toml").write_text(policy.ljust(64 * MIB))
    caps = {"megabytes": 200 + count // 2000, "seconds": 10 + count // 100_000}
    assert json.loads(capped("check", "--json", "--policy", "p.toml", words[-1], **caps).output)["blocked"]
    (tmp_path / "p.toml").write_text(policy.ljust(64 * MIB + 1))
    assert "limit of 64 MiB" in capped("check", "--policy", "p.toml", "a", status=1).messages


@pytest.mark.parametrize(("count", "status"), [(100, 0), (101, 1)])
def test_classes_of_a_label(capped, tmp_path, count, status):
    (tmp_path / "a.csv").write_text("text,label\n" + "".join(f"a {word},{word}\n" for word in new_words(count)) * 10)
    run = capped("train", "a.csv", "--system", "logistic", "--dev", "a.csv", "-o", "model", status=status)
    assert ("limit is 100 classes" in run.messages) == bool(status)


@pytest.mark.parametrize("first_line", ["", "3 {}\n"])
def test_dimensions_of_word_vectors(capped, tmp_path, first_line):
    def write(size):
        rows = [f"{word} {at}{' 0.5' * (size - 1)}\n" for at, word in enumerate(["you", "are", "kind"])]
        (tmp_path / "a.vec").write_text(first_line.format(size) + "".join(rows))

    write(8193)
    assert "8192" in capped(*TRAIN, "--vectors", "a.vec", status=1).messages
    if not first_line:
        write(8192)
        capped(*TRAIN, "--vectors", "a.vec", "--dimensions", 2, megabytes=400, seconds=30)


@pytest.mark.parametrize(
    ("options", "most"),
    [
        (["--ngram-buckets", 0, "--dimensions"], 2048),
        (["--filters"], 2048),
        (["--hidden"], 4096),
        (["--widths"], 9),
        (["--dimensions", 1, "--ngram-buckets"], 4194304),
        (["--system", "lstm", "--units"], 1024),
    ],
)
def test_sizes_of_a_network(capped, options, most):
    capped(*TRAIN, *options, most, megabytes=300)
    assert json.loads(capped("check", "--json", "--model", "model", "you fool").output)["scores"]
    status = 2 if "lstm" in options else 1
    assert f" to {most}" in capped(*TRAIN, *options, most + 1, status=status).messages
