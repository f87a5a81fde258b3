"""Chat as programs export it: one object around the messages, or a conversation on each line."""

import csv
import io
import json

import pytest

RUDE = "you idiot"
KIND = "have a nice day"


def export(*texts):
    messages = [{"id": place, "content": text, "author": {"name": "Ann"}} for place, text in enumerate(texts)]
    return {"channel": {"name": "général"}, "messages": messages, "exported": "today"}


def conversation(*texts):
    return json.dumps({"id": 1, "messages": [{"role": "user", "content": text} for text in texts]}) + "\n"


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("count", [1, 5000])
def test_an_export_comes_back_in_its_wrapper(seemly, tmp_path, indent, count):
    path = tmp_path / "chat.json"
    path.write_text(json.dumps(export(*[KIND] * count, RUDE), indent=indent))
    assert json.loads(seemly("filter", path, "--dropped", tmp_path / "d.json").stdout) == export(*[KIND] * count)
    assert [message["content"] for message in json.loads((tmp_path / "d.json").read_text())["messages"]] == [RUDE]
    assert json.loads(seemly("censor", path).stdout) == export(*[KIND] * count, "you *****")
    scored = json.loads(seemly("classify", path, "--fields", "flagged").stdout)
    assert [message.pop("seemly")["flagged"] for message in scored["messages"]] == [False] * count + [True]
    assert scored == export(*[KIND] * count, RUDE)


def test_exports_convert_and_join_as_their_messages(seemly, tmp_path):
    path = tmp_path / "chat.json"
    path.write_text(json.dumps(export(KIND, RUDE)))
    rows = csv.DictReader(io.StringIO(seemly("classify", path, "--to", "csv").stdout))
    assert [(row["content"], row["seemly_flagged"]) for row in rows] == [(KIND, "false"), (RUDE, "true")]
    assert json.loads(seemly("filter", path, path).stdout) == export(KIND)["messages"] * 2


def test_a_message_in_parts_is_read_whole(seemly):
    messages = '{"messages": [{"text": "hello"}, {"text": ["you ", {"type": "bold", "text": "%s"}]}]}'
    done = seemly("censor", "--format", "json", stdin=messages % "idiot")
    assert json.loads(done.stdout) == json.loads(messages % "*****")


def test_a_conversation_is_judged_by_every_turn(seemly):
    lines = conversation(KIND, KIND) + conversation(KIND, KIND, RUDE)
    assert seemly("filter", "--format", "jsonl", stdin=lines).stdout == conversation(KIND, KIND)
    assert "--max-share" in seemly("filter", "--format", "jsonl", "--drop-sentences", stdin=lines, status=2).stderr
    guess = seemly("filter", "--format", "jsonl", "--column", "messages.content", stdin=lines, status=1)
    assert "without --column, all are read" in guess.stderr
    odd = seemly("filter", "--format", "jsonl", "--column", "log", stdin='{"log": [{"said": "hi"}]}', status=1)
    assert "line 1" in odd.stderr and "--column" in odd.stderr


def test_censoring_a_conversation_changes_only_the_words(seemly):
    def turns(word):
        return conversation("café\n\nopens", "", f"hello\n{word}…\n", KIND, f"you {word}")

    assert seemly("censor", "--format", "jsonl", stdin=turns("idiot")).stdout == turns("*****")
    table = seemly("censor", "--format", "jsonl", "--to", "csv", stdin=turns("idiot")).stdout
    assert json.loads(next(csv.DictReader(io.StringIO(table)))["messages"]) == json.loads(turns("*****"))["messages"]


def telegram(*texts):
    def entities(text):
        parts = [text] if isinstance(text, str) else text
        return [{"type": "plain", "text": part} if isinstance(part, str) else part for part in parts if part]

    messages = [{"from": "Ann Lee", "text": text, "text_entities": entities(text)} for text in texts]
    return {"name": "Our chat", "type": "private_group", "id": 1, "messages": messages}


def bold(text):
    return {"type": "bold", "text": text}


def saved(path, document):
    path.write_text(json.dumps(document))
    return path


@pytest.mark.parametrize(("options", "mask"), [((), "*****"), (("--replacement", "[…]"), "[…]")])
@pytest.mark.parametrize("first", [0, 2])
def test_the_copy_of_a_message_is_masked_too(seemly, tmp_path, options, mask, first):
    def chat(word):
        return telegram(*[KIND, f"you {word}", ["café, you ", bold(word), ""]][first:])

    path = saved(tmp_path / "chat.json", chat("idiot"))
    assert json.loads(seemly("censor", path, *options).stdout) == chat(mask)
    assert "idiot" not in seemly("censor", path, *options, "--to", "csv").stdout


def test_a_copy_is_masked_however_it_is_cut_and_other_arrays_are_left(seemly):
    line = '{"blocks": [{"text": "you %s"}, {"text": "%s"}], "text": "you %s", "tags": ["idiot"]}\n'
    done = seemly("censor", "--format", "jsonl", stdin=line % ("id", "iot", "idiot"))
    assert done.stdout == line % ("**", "***", "*****")


@pytest.mark.parametrize("form", ["json", "jsonl"])
@pytest.mark.parametrize("array", ["hashtags", "choices", "comments"])
@pytest.mark.parametrize("own", [{"caption": RUDE}, {"post": {"caption": RUDE}}, {"dialog": [RUDE]}])
def test_a_side_array_is_not_taken_for_the_text(seemly, form, array, own):
    done = seemly("filter", "--format", form, stdin=json.dumps({**own, array: [{"text": "sun"}]}), status=1)
    assert not done.stdout
    assert "cannot tell which column" in done.stderr or "texts in 'dialog'" in done.stderr


@pytest.mark.parametrize(
    "record", [{"id": "a1", "log": [{"text": RUDE}]}, {"title": KIND, "messages": [{"text": RUDE}]}]
)
def test_a_conversation_or_an_array_with_no_rival_is_taken(seemly, record):
    assert seemly("filter", "--format", "jsonl", stdin=json.dumps(record)).stdout == ""


@pytest.mark.parametrize("options", [(), ("--column", "text")])
def test_a_text_after_a_long_array_is_the_objects_own(seemly, tmp_path, options):
    path = saved(tmp_path / "post.json", {"comments": [{"text": KIND}] * 20000, "text": RUDE})
    assert seemly("filter", path, *options).stdout == ""
    path = saved(tmp_path / "post.json", {"comments": [{"text": "hi", "pad": "x" * 2**16}] * 1100, "text": RUDE})
    done = seemly("filter", path, *options, "--keep", "flagged", status=1)
    assert "text of its own" in done.stderr and "64 MiB" in done.stderr


@pytest.mark.parametrize(
    "other",
    [{"messages": [{"id": 1}, {"text": RUDE}]}, {"chat": {"messages": [RUDE]}}, {"replies": ["", RUDE]}],
)
def test_a_second_array_of_texts_is_refused(seemly, other):
    done = seemly("filter", "--format", "json", stdin=json.dumps({"pinned": [{"text": "hello"}], **other}), status=1)
    assert not done.stdout and f"texts in '{next(iter(other))}'" in done.stderr


def test_the_names_around_an_export_are_not_texts(seemly):
    around = {"guild": {"name": "Our club"}, "channel": {"topic": "All are welcome"}, "participants": ["Ann Lee"]}
    done = seemly("filter", "--format", "json", stdin=json.dumps(export(KIND, RUDE) | around))
    assert json.loads(done.stdout) == export(KIND) | around


def test_an_empty_export_has_no_records(seemly, tmp_path):
    empty, full = saved(tmp_path / "a.json", telegram()), saved(tmp_path / "b.json", telegram(KIND, RUDE))
    assert json.loads(seemly("classify", empty).stdout) == telegram()
    assert seemly("classify", empty, full, "--to", "csv").stdout == seemly("classify", full, "--to", "csv").stdout
    for array in ("comments", "messages"):
        assert seemly("filter", saved(empty, {"caption": RUDE, array: []})).stdout == ""


def test_a_message_in_parts_that_must_be_cut_is_malformed(seemly, tmp_path):
    whole, parts = "Have a nice day. You idiot.", ["Have a nice day. ", bold("You idiot.")]
    path = saved(tmp_path / "chat.json", telegram(whole, parts, [bold(KIND)]))
    done = seemly("filter", path, "--drop-sentences", status=1)
    assert "chat.json: line 1: --drop-sentences cannot cut" in done.stderr and "--max-share" in done.stderr
    done = seemly("filter", path, "--drop-sentences", "--rejects", tmp_path / "rejects.jsonl")
    assert json.loads(done.stdout) == telegram("Have a nice day.", [bold(KIND)])
    assert json.loads((tmp_path / "rejects.jsonl").read_text())["text"] == parts


def test_a_turn_under_another_key_is_read_or_refused(seemly):
    parts = json.dumps({"messages": [{"content": KIND}, {"parts": [RUDE]}]})
    assert seemly("filter", "--format", "jsonl", stdin=parts).stdout == ""
    unnamed = json.dumps({"text": {"en": RUDE, "value": None}})
    assert "--column" in seemly("filter", "--format", "jsonl", "--column", "text", stdin=unnamed, status=1).stderr
