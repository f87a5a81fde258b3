"""The CNN beside the same network in PyTorch (training) and in ONNX Runtime (scoring).

The peers get their texts ready-tokenised and in batches with little padding. Seemly's times are whole processes.
"""

import random
import re
from pathlib import Path

import torch
from harness import WORK, lines_of, olid_rows, olid_training, output_of, pool, race, report, seemly
from peers.torch_cnn import (
    BATCH,
    PAPERS_SHAPE,
    Network,
    Shape,
    batches_of,
    export,
    learner,
    olid_vocabulary,
    one_thread_session,
)

SCORED_BY_PEER = 20_000


def shape_of(model: str | Path) -> Shape:
    shown = output_of(seemly("inspect", model))
    sizes = {name: int(value) for name, value in re.findall(r"^  (\w+) +(\d+)$", shown, re.MULTILINE)}
    groups = [(sizes[f"group{i}_width"], sizes[f"group{i}_filters"]) for i in range(sizes["groups"])]
    scores = shown.split("Scores\n")[1].split("Settings\n")[0].count("\n")
    return Shape(sizes["dimensions"], groups, sizes["hidden"], scores)


def compare_training(vocabulary: dict[str, int], model: Path) -> None:
    epochs = 5  # As by default. Loading, quantising and saving are shared among them.
    torch.set_num_threads(2)
    network = Network(len(vocabulary) + 2, PAPERS_SHAPE)
    examples = [(row["tweet"], row["subtask_a"] == "OFF") for row in olid_rows()]
    peer_epoch = learner(network, examples[: len(examples) * 9 // 10], vocabulary)  # Seemly holds a tenth out.

    train = seemly("train", olid_training(), "--label", "subtask_a", "--paper", "-o", model, "--threads", "2")
    train += ["--dimensions", "300", "--hidden", "256", "--batch", str(BATCH), "--patience", "0"]
    seconds = race({"peer": peer_epoch, "ours": [*train, "--epochs", str(epochs)]}, rounds=3)
    ours = seconds["ours"] / epochs
    figure = f"{ours:.2f} s against {seconds['peer']:.2f} s, {seconds['peer'] / ours:.1f}x"
    report("an epoch against PyTorch, 300 dimensions, two threads", figure, "3x")


def compare_scoring(title: str, model: str | Path, vocabulary: dict[str, int], target: str = "") -> None:
    lines = lines_of(pool())
    batches = [ids.numpy() for ids in batches_of(random.Random(1).sample(lines, SCORED_BY_PEER), vocabulary)]
    exported = WORK / "cnn.onnx"
    export(Network(len(vocabulary) + 2, shape_of(model)), exported)
    session = one_thread_session(exported)
    classify = seemly("classify", pool(), "--model", model, "--threads", "1", "--fields", "flagged,offensive")
    seconds = race({"peer": lambda: [session.run(None, {"ids": ids}) for ids in batches], "ours": classify}, rounds=3)
    ours, peer = seconds["ours"] / len(lines) * 1e6, seconds["peer"] / SCORED_BY_PEER * 1e6
    report(f"scoring against ONNX Runtime, {title}", f"{ours:.2f} µs against {peer:.1f} µs, {peer / ours:.1f}x", target)


def main() -> None:
    vocabulary = olid_vocabulary()
    WORK.mkdir(parents=True, exist_ok=True)
    model = WORK / "paper.safetensors"
    compare_training(vocabulary, model)
    compare_scoring("300 dimensions", model, vocabulary, "30x")
    compare_scoring("the embedded model's shape", "default", vocabulary)


if __name__ == "__main__":
    main()
