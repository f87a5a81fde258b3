"""The embedded model on a model-labelled sample of the faults that users of other tools report."""

import json
from pathlib import Path

import pytest

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_verdict(seemly, case):
    result = json.loads(seemly("classify", "--format", "jsonl", stdin=json.dumps(case) + "\n").stdout)["seemly"]
    assert result["flagged"] is case["flagged"], result["scores"]
