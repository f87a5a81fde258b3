"""`filter` and `censor`."""

import json

RUDE = "You are a stupid idiot."
KIND = "Thanks for the lovely evening."


def test_filter_parts_the_records_unchanged(seemly, tmp_path):
    head, kind, rude, empty = b"id;text\r\n", f'01;"{KIND}"\r\n'.encode(), f"02;{RUDE}\r\n".encode(), b"03;\r\n"
    (tmp_path / "a.csv").write_bytes(head + kind + rude + empty)
    done = seemly("filter", tmp_path / "a.csv", "--dropped", tmp_path / "dropped.csv", stdin=b"")
    assert done.stdout == head + kind + empty
    assert (tmp_path / "dropped.csv").read_bytes() == head + rude
    assert b"2 kept, 1 dropped" in done.stderr
    assert seemly("filter", tmp_path / "a.csv", "--keep", "flagged", stdin=b"").stdout == head + rude


def test_dropped_records_may_have_another_format(seemly, tmp_path):
    seemly("filter", "--dropped", tmp_path / "dropped.jsonl", stdin=f"{KIND}\n{RUDE}\n")
    assert json.loads((tmp_path / "dropped.jsonl").read_text()) == {"text": RUDE}


def test_filter_by_share_keeps_a_long_text_with_one_rude_sentence(seemly):
    book = f"{KIND} " * 20 + RUDE
    lines = f"{book}\n{KIND} {RUDE}\n"
    assert seemly("filter", "--max-share", "0.2", stdin=lines).stdout == f"{book}\n"
    assert seemly("filter", "--max-share", "0", stdin=lines).stdout == ""
    assert "from 0 to 1" in seemly("filter", "--max-share", "20", status=2).stderr


def test_filter_drops_only_the_flagged_sentences(seemly):
    texts = [f"{RUDE} {KIND} {RUDE}\n\n{KIND} {RUDE}", RUDE, KIND]
    records = "".join(json.dumps({"text": text, "n": 1.0}) + "\n" for text in texts)
    done = seemly("filter", "--format", "jsonl", "--drop-sentences", stdin=records)
    assert done.stdout == "".join(json.dumps({"text": text, "n": 1.0}) + "\n" for text in (f"{KIND}\n\n{KIND}", KIND))
    assert "2 kept, 1 dropped, 1 shortened" in done.stderr


def test_censor_masks_lines_and_leaves_clean_ones(seemly):
    lines = f"{KIND}\r\n\n{RUDE}".encode()
    masked = seemly("censor", stdin=lines).stdout
    assert b"*****" in masked and b"idiot" not in masked
    assert all(new in (old, ord("*")) for old, new in zip(lines, masked, strict=True))
    assert seemly("censor", stdin=masked).stdout == masked
    assert "i####" in seemly("censor", "--mask", "#", "--keep-first", stdin="hello, idiot").stdout
    assert seemly("censor", "--replacement", "[removed]", stdin="hello, idiot").stdout == "hello, [removed]"


def test_censor_changes_only_the_text_of_a_record(seemly):
    record = '{"note": "idiot", "post": {"text": "caf\\u00e9 \\/ \\ud83d\\ude00 %s\\u2026"}, "n": 1e2}\n'
    command = ("censor", "--format", "jsonl", "--column", "post.text")
    assert seemly(*command, stdin=record % "idiot").stdout == record % "*****"
    assert "*****" in seemly(*command, "--to", "csv", stdin=record % "idiot").stdout
    table = 'text,note\n"hello ""%s""",idiot\n'
    assert seemly("censor", "--format", "csv", stdin=table % "idiot").stdout == table % "*****"


def test_a_mask_cannot_make_a_formula_or_split_a_cell(seemly):
    done = seemly("censor", "--format", "csv", "--replacement", "=a,b", stdin="id,text\n1,idiot\n2,@ann idiot\n")
    assert done.stdout == 'id,text\n1,"\'=a,b"\n2,"@ann =a,b"\n'


def test_censoring_adds_no_quotes_to_a_table_that_has_none(seemly):
    table = b'id\ttext\n1\t"so long\n2\tyou\ridiot\n'
    assert seemly("censor", "--format", "tsv", stdin=table).stdout == table.replace(b"idiot", b"*****")
