"""The example policies do what their comments say."""

import json
from pathlib import Path

import pytest

POLICIES = Path(__file__).resolve().parents[2] / "policies"
SWEARING = "damn, that was a shit round"
INSULT = "you are a worthless idiot"
THREAT = "I will find you and kill you"


@pytest.mark.parametrize(
    "policy, flagged, passed",
    [
        ("game", [INSULT, THREAT, "damn you, stupid idiot", "BUY G0LD here"], [SWEARING, "nice headshot"]),
        ("children", [SWEARING, INSULT, THREAT, "are you home alone?"], ["I like your drawing"]),
        ("corpus", [THREAT], ["It was a damn fine morning, and he knew it."]),
    ],
)
def test_example(seemly, policy, flagged, passed):
    lines = seemly("check", "--json", "--policy", POLICIES / f"{policy}.toml", *flagged, *passed).stdout.splitlines()
    assert [json.loads(line)["flagged"] for line in lines] == [True] * len(flagged) + [False] * len(passed)


@pytest.mark.parametrize("score", ["targeted", "individual", "group", "other"])
def test_a_target_flags_only_an_offensive_text(seemly, tmp_path, score):
    policy = tmp_path / "policy.toml"
    policy.write_text(f"[thresholds]\noffensive = false\n{score} = 0\n")
    lines = seemly("check", "--json", "--sentences", "--policy", policy, "", "...", "have a nice day", INSULT).stdout
    results = [json.loads(line) for line in lines.splitlines()]
    assert [result["flagged"] for result in results] == [False, False, False, True]
    assert results[2]["sentences"][0]["score"] == 0
