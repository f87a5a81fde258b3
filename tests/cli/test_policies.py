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


def test_inspect_shows_a_policy_laid_over_the_model(seemly):
    shown = " ".join(seemly("inspect", "--policy", POLICIES / "children.toml", "--threshold", "0.25").stdout.split())
    assert "offensive flags a text from 0.250" in shown and "threat flags a text from 0.600" in shown
    assert "toxicity does not flag" in shown and "block 3 listed" in shown
