"""`classify`: what comes out for each format, and that nothing else changes."""

import csv
import gzip
import io
import json

import pytest

RUDE = "you are a stupid idiot"
KIND = "thanks for the lovely evening"


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def rows(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


@pytest.fixture
def classify(seemly, tmp_path):
    """Classifies a file with this name and content, by default for the verdict alone, and gives the bytes."""

    def run(name, content, *options, fields="flagged"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return seemly("classify", tmp_path / name, "--fields", fields, *options, stdin=b"").stdout

    return run


def test_lines_give_one_result_each_and_a_summary(seemly):
    done = seemly("classify", stdin=f"{RUDE}\n \n{KIND}")
    rude, empty, kind = objects(done.stdout)
    assert list(rude) == list(empty) == ["flagged", "target", "unfamiliar", "scores"]
    assert (rude["flagged"], empty["flagged"], kind["flagged"]) == (True, None, False)
    assert 1 >= rude["scores"]["offensive"] > kind["scores"]["offensive"] >= 0
    assert done.stderr == "seemly: 3 rows, 1 flagged, 0 unfamiliar, 0 rejected, 1 without text\n"


def test_fields_choose_the_same_values_in_json_and_tables(seemly):
    [whole] = objects(seemly("classify", stdin=RUDE).stdout)
    score = whole["scores"]["offensive"]
    chosen = ("classify", "--fields", "flagged,offensive")
    assert objects(seemly(*chosen, stdin=RUDE).stdout) == [{"flagged": True, "scores": {"offensive": score}}]
    assert seemly(*chosen, "--to", "tsv", stdin=RUDE).stdout == f"flagged\toffensive\ntrue\t{score:.6f}\n"
    assert "offensive" in seemly("classify", "--fields", "ofensive", status=2).stderr


def test_an_empty_result_is_still_a_row(seemly):
    table = seemly("classify", "--fields", "flagged", "--to", "csv", stdin=f"\n{RUDE}\n").stdout
    assert rows(table) == [["flagged"], [""], ["true"]]


def test_a_column_of_standard_input_needs_a_format(seemly):
    assert "--format" in seemly("classify", "--column", "text", stdin='{"text":"a"}', status=2).stderr


def test_spans_and_sentences_are_in_code_points_whatever_the_bytes(seemly):
    line = "Café 😀 is lovely. ".encode() + b"\xf0\x9f\xff Now, " + RUDE.encode()
    [result] = objects(seemly("classify", "--spans", "--sentences", stdin=line).stdout)
    text = line.decode(errors="replace")
    assert "idiot" in result["spans"][-1]["text"]
    assert [sentence["flagged"] for sentence in result["sentences"]] == [False, True]
    for part in result["spans"] + result["sentences"]:
        assert text[part["begin"] : part["end"]] == part["text"]


def test_json_records_keep_every_byte(classify):
    record = '{"z": 1.50e0, "id": 12345678901234567890123, "text": "caf\\u00e9 idiot", "a": {"b": [ ]}'
    once = classify("a.jsonl", record + " }\r\n{}")
    assert once.decode() == record + ',"seemly":{"flagged":true} }\r\n{"seemly":{"flagged":null}}\r\n'
    assert classify("again.jsonl", once) == once


def test_a_json_array_stays_one_or_becomes_lines(classify):
    array = json.dumps([{"post": {"body": RUDE}}, {"post": {"body": KIND}}], indent=2)
    whole = json.loads(classify("a.json", array))
    assert [record["seemly"]["flagged"] for record in whole] == [True, False]
    assert objects(classify("a.json", array, "--to", "jsonl")) == whole
    assert json.loads(classify("a.json", "[]")) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_table_goes_out_as_it_came(classify, encoding):
    table = 'Report\r\nid;Text;n{}\r\n007;"the café’s a ""lovely"" place;\nthanks";1,50{}\r\n8;' + RUDE + "{}\r\n"
    once = classify("a.csv", table.format("", "", "").encode(encoding))
    assert once == table.format(";seemly_flagged", ";false", ";;true").encode(encoding)
    assert classify("again.csv", once).decode(encoding) == once.decode(encoding)


def test_a_table_becomes_json_without_losing_a_cell(classify):
    [record] = objects(classify("a.csv", f"n,n,,text\n01,2,3,{RUDE}\n", "--to", "jsonl"))
    assert record == {"n": "01", "n_2": "2", "column_3": "3", "text": RUDE, "seemly": {"flagged": True}}


def test_converted_text_cannot_run_as_a_formula(classify, seemly):
    record = {"text": "=1+1", "@key": "\t+2", "n": -5, "deep": {"a": [1]}}
    assert rows(classify("a.jsonl", json.dumps(record), "--to", "csv", fields="text").decode()) == [
        ["text", "'@key", "n", "deep", "seemly_text"],
        ["'=1+1", "'\t+2", "-5", '{"a": [1]}', "'=1+1"],
    ]
    assert rows(seemly("classify", "--to", "tsv", stdin="-1+1").stdout, "\t")[1][0] == "'-1+1"
    assert classify("a.csv", "id,text\n=A1,@home\n", "--to", "tsv").splitlines()[1].startswith(b"=A1\t@home\t")


def test_a_key_that_the_table_has_no_column_for_is_not_dropped(seemly):
    records = '{"text":"a"}\n' * 30000 + '{"text":"b","late":1}\n'
    done = seemly("classify", "--format", "jsonl", "--to", "csv", stdin=records, status=1)
    assert "line 30001" in done.stderr and "'late'" in done.stderr


def test_joined_tables_keep_each_column_of_a_repeated_name(seemly, tmp_path):
    (tmp_path / "a.csv").write_text("n,n,text\n1,2,good day\n")
    (tmp_path / "b.csv").write_text("text,n,n\nso long,3,4\n")
    assert seemly("filter", tmp_path).stdout == "n,n,text\n1,2,good day\n3,4,so long\n"


def test_files_join_under_one_header(seemly, tmp_path):
    (tmp_path / "a.csv").write_text(f"id,text\n1,{RUDE}\n")
    (tmp_path / "b.csv").write_text("")
    (tmp_path / "c.csv.gz").write_bytes(gzip.compress(b"text;id\nthanks, friend;2\n"))
    joined = seemly("classify", tmp_path, "--fields", "flagged").stdout
    assert joined == f'id,text,seemly_flagged\n1,{RUDE},true\n2,"thanks, friend",false\n'
    (tmp_path / "d.csv").write_text("other,text\n1,a\n")
    assert "d.csv" in seemly("classify", tmp_path, status=1).stderr
    assert len(objects(seemly("classify", tmp_path, "--to", "jsonl").stdout)) == 3


def test_offenseval_lines_decide_the_level_for_every_row(classify):
    table = f"id\ttweet\n11\t{RUDE}\n12\t{KIND}\n13\t\n"
    assert classify("a.tsv", table, "--to", "offenseval").startswith(b"11,OFF\n12,NOT\n13,")
    for task, labels in ("b", {"TIN", "UNT"}), ("c", {"IND", "GRP", "OTH"}):
        answers = dict(rows(classify("a.tsv", table, "--to", "offenseval", "--task", task).decode()))
        assert list(answers) == ["11", "12", "13"] and set(answers.values()) <= labels


def test_a_blocked_phrase_says_so(seemly, tmp_path):
    (tmp_path / "policy.toml").write_text('block = ["lovely"]\n')
    command = ("classify", "--policy", tmp_path / "policy.toml")
    assert [result.get("blocked") for result in objects(seemly(*command, stdin=f"{KIND}\nhi").stdout)] == [True, None]
    assert [row[-1] for row in rows(seemly(*command, "--to", "csv", stdin=KIND).stdout)] == ["blocked", "true"]


def test_threads_keep_the_order(seemly, tmp_path):
    (tmp_path / "a.csv").write_text(
        "id,text\n" + "".join(f'{n},"{RUDE if n % 7 else KIND}\n{n}"\n' for n in range(50000))
    )
    one, two = (seemly("classify", tmp_path / "a.csv", "--threads", threads).stdout for threads in (1, 2))
    assert one == two
    assert [row[0] for row in rows(two)[1:]] == [str(n) for n in range(50000)]
