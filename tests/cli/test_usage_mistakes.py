"""Help, and what a newcomer's mistakes are met with."""

import json
import os
import pty
import re
import subprocess

import pytest


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["clasify", "a.csv"], "no command 'clasify'; the nearest is classify"),
        (["evaluate", "a.csv"], "the nearest is eval"),
        (["frobnicate"], "choose from check, classify"),
        (["you idiot"], "seemly check"),
        (["--model", "m", "check", "hi"], "the command comes before '--model'"),
        (["check", "--treshold=0.8", "hi"], "no option '--treshold'; the nearest is --threshold"),
        (["check", "-what a day"], "put -- before"),
        (["check"], 'seemly check "'),
        (["filter", "--spans"], "which is for classify. See `seemly filter --help`"),
        (["train", "a.csv", "--epocs", "2"], "the nearest is --epochs"),
        (["train", "a.csv"], "--output is required. See"),
        (["check", "--threshold", "0,8", "hi"], "expected a plain number in --threshold = 0,8"),
        (["filter", "--column", "a", "--column", "b"], "--column may be given only once"),
        (["serve", "--port", "99999"], "0 to 65535"),
        (["inspect", "a", "b"], "no use for 'b'"),
        (["eval", "--gold", "a.csv"], "name a FILE"),
        (["check", "--\x1b[2J", "hi"], "\\x1b[2J"),
    ],
)
def test_a_mistake_gets_one_line_of_advice(seemly, arguments, advice):
    done = seemly(*arguments, status=2)
    assert advice in done.stderr
    assert done.stderr.startswith("seemly: ") and done.stderr.count("\n") == 1 and done.stdout == ""


def test_help_is_in_plain_words_and_fits_a_terminal(seemly):
    overview = seemly("help").stdout
    for command in re.findall(r"^  ([a-z]+)  ", overview, re.MULTILINE):
        page = seemly("help", command).stdout
        assert page == seemly(command, "--help").stdout
        assert not re.search(r"\b(U?INT|FLOAT|Option Group)\b", page)
        assert max(map(len, page.splitlines())) <= 100
    assert "--keep clean|flagged" in seemly("help", "filter").stdout
    assert "(default 8080)" in seemly("help", "serve").stdout


def test_check_reads_a_pipe_as_one_text(seemly):
    result = json.loads(seemly("check", "--json", stdin="hello,\nyou idiot\n").stdout)
    assert [(span["begin"], span["text"]) for span in result["spans"]] == [(11, "idiot")]


def test_check_doubts_a_file_and_unquoted_words(seemly, tmp_path):
    (tmp_path / "a.txt").write_text("you idiot")
    for argument in (tmp_path / "a.txt", "-"):
        assert "seemly classify" in seemly("check", argument, stdin="you idiot").stderr
    assert "quotes" in seemly("check", "you", "are", "kind").stderr
    assert seemly("check", "you are kind", "thanks").stderr == seemly("check", "--json", "a", "-").stderr == ""


def test_check_says_when_a_target_means_nothing(seemly):
    assert seemly("check", "have a nice day").stdout.count("if it were offensive") == 4
    assert "if it were" not in seemly("check", "you idiot").stdout


def test_classify_sends_a_text_to_check(seemly):
    assert "seemly check" in seemly("classify", "you are kind", status=1).stderr
    assert "No such file" in seemly("classify", "my comments.csv", status=1).stderr


def test_classify_says_that_it_waits_for_a_terminal(program):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"\x04")
    assert b"Ctrl-D" in subprocess.run([program, "classify"], stdin=terminal, capture_output=True, timeout=60).stderr
    os.close(terminal)
    os.close(keyboard)


@pytest.fixture
def decisions(tmp_path):
    rows = [f"you idiot {n},rejected,1\nnice day {n},approved,0\n" for n in range(10)]
    (tmp_path / "d.csv").write_text("text,decision,insult\n" + "".join(rows))
    return tmp_path / "d.csv"


def test_classes_are_not_mistaken_for_a_verdict(seemly, decisions, tmp_path):
    command = ("train", decisions, "--label", "decision", "--system", "logistic", "-o", tmp_path / "m")
    said = seemly(*command).stderr
    assert "flag no text" in said and "--positive" in said and "is approved in only 10 of the rows" in said
    assert "flag no text" not in seemly(*command, "--positive", "rejected").stderr
    assert "'approved' and 'rejected'" in seemly("eval", decisions, "--label", "decision", status=1).stderr


def test_a_lone_label_with_a_scores_name_is_pointed_out(seemly, decisions):
    assert "--label insult=insult" in seemly("eval", decisions, "--label", "insult").stderr
    assert seemly("eval", decisions, "--label", "insult=insult").stderr == ""
