"""The CNN beside the same network in PyTorch (training) and in ONNX Runtime (scoring).

The peers get their texts ready-tokenised and in batches with little padding. Seemly's times are whole processes.
"""

import random
import re
import warnings
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import onnxruntime
import torch
from harness import WORK, lines_of, olid_rows, olid_training, output_of, pool, race, report, seemly

BATCH = 32
SCORED_BY_PEER = 20_000


@dataclass
class Shape:
    dimensions: int
    groups: list[tuple[int, int]]  # Width and filters.
    hidden: int
    scores: int


class Network(torch.nn.Module):
    def __init__(self, words: int, shape: Shape) -> None:
        super().__init__()
        self.embedding = torch.nn.Embedding(words, shape.dimensions, padding_idx=0, sparse=True)
        self.convolutions = torch.nn.ModuleList(
            torch.nn.Conv1d(shape.dimensions, filters, width, padding=width // 2) for width, filters in shape.groups
        )
        self.hidden = torch.nn.Linear(sum(filters for _, filters in shape.groups), shape.hidden)
        self.output = torch.nn.Linear(shape.hidden, shape.scores)
        self.dropout = torch.nn.Dropout(0.2)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        vectors = self.dropout(self.embedding(ids)).transpose(1, 2)
        features = torch.cat([convolve(vectors).amax(2).relu() for convolve in self.convolutions], 1)
        return self.output(self.dropout(self.hidden(features).relu()))


def words_of(text: str) -> list[str]:
    return re.findall(r"[@\w']+", text.lower())


def batches_of(texts: list[str], vocabulary: dict[str, int]) -> list[torch.Tensor]:
    rows = sorted(([vocabulary.get(word, 1) for word in words_of(text)] or [1] for text in texts), key=len)
    pad = partial(torch.nn.utils.rnn.pad_sequence, batch_first=True)
    return [pad([torch.tensor(row) for row in rows[first : first + BATCH]]) for first in range(0, len(rows), BATCH)]


def shape_of(model: str | Path) -> Shape:
    shown = output_of(seemly("inspect", model))
    sizes = {name: int(value) for name, value in re.findall(r"^  (\w+) +(\d+)$", shown, re.MULTILINE)}
    groups = [(sizes[f"group{i}_width"], sizes[f"group{i}_filters"]) for i in range(sizes["groups"])]
    scores = shown.split("Scores\n")[1].split("Settings\n")[0].count("\n")
    return Shape(sizes["dimensions"], groups, sizes["hidden"], scores)


def compare_training(texts: list[str], vocabulary: dict[str, int], model: Path) -> None:
    epochs = 5  # As by default. Loading, quantising and saving are shared among them.
    torch.set_num_threads(2)
    network = Network(len(vocabulary) + 2, Shape(300, [(3, 256)], 256, 1))
    dense = [weights for name, weights in network.named_parameters() if "embedding" not in name]
    optimisers = [torch.optim.SparseAdam(network.embedding.parameters()), torch.optim.Adam(dense, fused=True)]
    batches = batches_of(texts[: len(texts) * 9 // 10], vocabulary)  # Seemly holds a tenth out.

    def peer_epoch() -> None:
        for ids in random.sample(batches, len(batches)):
            labels = torch.rand(len(ids), 1).round()
            torch.nn.functional.binary_cross_entropy_with_logits(network(ids), labels).backward()
            for optimiser in optimisers:
                optimiser.step()
                optimiser.zero_grad()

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
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            Network(len(vocabulary) + 2, shape_of(model)).eval(),
            (torch.tensor(batches[-1]),),
            exported,
            input_names=["ids"],
            dynamic_axes={"ids": {0: "texts", 1: "words"}},
            dynamo=False,
        )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(exported, options)
    classify = seemly("classify", pool(), "--model", model, "--threads", "1", "--fields", "flagged,offensive")
    seconds = race({"peer": lambda: [session.run(None, {"ids": ids}) for ids in batches], "ours": classify}, rounds=3)
    ours, peer = seconds["ours"] / len(lines) * 1e6, seconds["peer"] / SCORED_BY_PEER * 1e6
    report(f"scoring against ONNX Runtime, {title}", f"{ours:.2f} µs against {peer:.1f} µs, {peer / ours:.1f}x", target)


def main() -> None:
    texts = [row["tweet"] for row in olid_rows()]
    counts = Counter(word for text in texts for word in set(words_of(text)))
    vocabulary = {word: place + 2 for place, word in enumerate(word for word, count in counts.items() if count > 1)}
    WORK.mkdir(parents=True, exist_ok=True)
    model = WORK / "paper.safetensors"
    compare_training(texts, vocabulary, model)
    compare_scoring("300 dimensions", model, vocabulary, "30x")
    compare_scoring("the embedded model's shape", "default", vocabulary)


if __name__ == "__main__":
    main()
