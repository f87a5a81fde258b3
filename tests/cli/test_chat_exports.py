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
