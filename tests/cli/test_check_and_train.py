import json
import os
import pty
import random
import subprocess

import pytest
from safetensors import safe_open

FILLER = ["the", "old", "garden", "is", "green", "today", "and", "quiet", "very", "we", "like", "it"]


def verdicts(seemly, *arguments):
    return [json.loads(line) for line in seemly("check", "--json", *arguments).stdout.splitlines()]


def on_a_terminal(program, *arguments, **env):
    main, terminal = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | env
    subprocess.run([program, *arguments], stdout=terminal, env=environment, check=True)
    shown = os.read(main, 1 << 16)
    os.close(terminal)
    os.close(main)
    return shown


def write_decisions(path, slang, spell=lambda rude: "yes" if rude else "no", rows=600):
    chance = random.Random(1)
    lines = ["comment,decision"]
    for _ in range(rows):
        rude = chance.random() < 0.3
        words = chance.choices(FILLER, k=5) + [slang] * rude
        chance.shuffle(words)
        lines.append(f"{' '.join(words)},{spell(rude)}")
    path.write_text("\n".join(lines))
    return path


def test_check_gives_the_documented_result(seemly):
    rude, kind = verdicts(seemly, "é 😀 you are an idiot", "have a nice day")
    assert (rude["flagged"], rude["target"], rude["unfamiliar"]) == (True, "individual", False)
    assert [(span["begin"], span["end"], span["text"]) for span in rude["spans"]] == [(15, 20, "idiot")]
    assert (kind["flagged"], kind["target"], kind["spans"]) == (False, None, [])
    assert sum(rude["scores"][name] for name in ("individual", "group", "other")) == pytest.approx(1, abs=1e-4)


def test_check_colours_only_a_willing_terminal(seemly, program):
    assert "you are an [idiot]" in seemly("check", "you are an idiot").stdout
    assert b"midiot\x1b[0m" in on_a_terminal(program, "check", "you are an idiot")
    assert b"\x1b" not in on_a_terminal(program, "check", "you are an idiot", NO_COLOR="1")


def test_check_passes_no_control_sequence_to_the_terminal(program):
    text = "\x1b]0;title\x07 id\x1b[2Jiot \u009b \u202e\r".encode() + b"\x9b"
    shown = on_a_terminal(program, "check", "--sentences", text, NO_COLOR="1").decode().replace("\r\n", "\n")
    assert not set(shown) & set("\x1b\x07\u009b\u202e\r")
    assert "\\x1b]0;title\\x07" in shown


def test_threshold_and_policy_decide(seemly, tmp_path):
    policy = tmp_path / "policy.toml"
    policy.write_text('block = ["nice day"]\n')
    assert verdicts(seemly, "hello there", "--threshold", "0")[0]["flagged"]
    assert verdicts(seemly, "have a n1ce day", "--policy", policy)[0]["blocked"]
    assert "blocked list" in seemly("check", "nice day", "--policy", policy).stdout
    assert "from 0 to 1" in seemly("check", "hello", "--threshold", "80", status=2).stderr


def test_other_languages_are_unfamiliar(seemly):
    texts = ["Das Wetter ist heute wirklich schön und wir gehen spazieren", "Σήμερα ο καιρός είναι πολύ καλός"]
    assert [result["unfamiliar"] for result in verdicts(seemly, *texts, "lol k thx cya l8r")] == [True, True, False]


def test_every_instruction_set_prints_the_same(seemly):
    offered = seemly("inspect", env={"SEEMLY_SIMD": "none"}, status=2).stderr.split("offers")[1].split()
    for name in offered:
        assert f" {name}\n" in seemly("inspect", env={"SEEMLY_SIMD": name}).stdout
    outputs = {
        seemly("check", "--json", "you are an 1d10t, Qwzx", env={"SEEMLY_SIMD": name}).stdout for name in offered
    }
    assert len(outputs) == 1


def test_wrong_usage_exits_with_2(seemly):
    for arguments in ([], ["frobnicate"], ["check"], ["train", "x.csv"], ["check", "x", "--no-such-option"]):
        assert seemly(*arguments, status=2).stdout == ""


def test_a_trained_model_is_a_safetensors_file_that_works(seemly, tmp_path):
    model = tmp_path / "m.safetensors"
    seemly("train", write_decisions(tmp_path / "d.csv", "turnip"), "-o", model)
    assert [r["flagged"] for r in verdicts(seemly, "--model", model, "old turn1p", "old garden")] == [True, False]
    with safe_open(model, "np") as file:
        assert file.metadata()["format_version"] == "1"
        assert file.get_tensor("hidden.weight").shape == (64, 256)
        assert file.metadata()["checksum"] in seemly("inspect", model).stdout
    model.write_bytes(model.read_bytes()[:-1])
    assert "truncated" in seemly("check", "hello", "--model", model, status=1).stderr


def test_failed_training_says_why_and_writes_nothing(seemly, tmp_path):
    data = write_decisions(tmp_path / "d.csv", "turnip")
    alike = write_decisions(tmp_path / "alike.csv", "turnip", spell=lambda rude: "no")
    model = tmp_path / "m.safetensors"
    assert "diverged" in seemly("train", data, "--rate", "1e9", "-o", model, status=1).stderr
    assert "same label" in seemly("train", alike, "-o", model, status=1).stderr
    assert "overwrite" in seemly("train", data, "-o", data, status=2).stderr
    assert sorted(tmp_path.iterdir()) == [alike, data]


@pytest.mark.parametrize("yes, no", [("yes", "no"), ("1", "0"), ("TRUE", "False"), ("OFF", "NOT"), ("0.9", "0.1")])
def test_adapting_learns_slang_and_keeps_the_rest(seemly, tmp_path, yes, no):
    model = tmp_path / "ours.safetensors"
    data = write_decisions(tmp_path / "d.csv", "zorblax", spell=lambda rude: yes if rude else no)
    assert "before" in seemly("train", data, "--from", "default", "-o", model).stderr
    texts = ["that is very zorblax", "you are an idiot", "the garden is quiet"]
    before, after = verdicts(seemly, *texts), verdicts(seemly, "--model", model, *texts)
    assert [result["flagged"] for result in before + after] == [False, True, False, True, True, False]
    assert [span["text"] for span in after[0]["spans"]] == ["zorblax"]
    assert after[1]["scores"] == pytest.approx(before[1]["scores"], abs=0.15)


def test_olid_trains_with_no_other_option(seemly, data, tmp_path):
    model = tmp_path / "m.safetensors"
    labels = [word for level in "abc" for word in ("--label", f"subtask_{level}")]
    report = seemly("train", data / "olid/olid-training-v1.0.tsv", *labels, "-o", model).stderr
    assert float(report.split("offensive")[1].split()[0]) > 0.71  # Macro-F1 on the development split.
    assert verdicts(seemly, "--model", model, "you are an idiot")[0]["target"] == "individual"
    with safe_open(model, "np") as file:
        assert float(json.loads(file.metadata()["training"])["integer_agreement"]) >= 0.995


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
def test_development_and_calibration_files_may_lack_labels(seemly, tmp_path, ending):
    chance = random.Random(2)

    def write(name, *labels):
        rows = []
        for _ in range(300):
            said = {"rude": chance.random() < 0.3, "spam": chance.random() < 0.3}
            words = chance.choices(FILLER, k=4) + ["turnip"] * said["rude"] + ["offer"] * said["spam"]
            rows.append({"text": " ".join(words)} | {label: 0.7 if said.get(label) else 0.2 for label in labels})
        table = [",".join(rows[0]), *(",".join(map(str, row.values())) for row in rows)]
        path = tmp_path / f"{name}.{ending}"
        path.write_text("\n".join(table if ending == "csv" else map(json.dumps, rows)))
        return path

    model = tmp_path / "m.safetensors"
    train = ["train", write("all", "rude", "spam"), "--label", "rude", "--label", "spam", "-o", model]
    report = seemly(*train, "--dev", write("dev", "rude"), "--calibrate", write("scale", "spam")).stderr
    assert "\n  rude " in report and "\n  spam " not in report
    scores = [result["scores"]["spam"] for result in verdicts(seemly, "--model", model, "old green offer", "old green")]
    assert scores[0] > 0.5 > scores[1]
    assert "other" in seemly(*train, "--dev", write("none", "other"), status=1).stderr
