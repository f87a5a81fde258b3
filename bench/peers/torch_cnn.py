"""The CNN in PyTorch and in ONNX Runtime. It gets its texts ready tokenised, in batches with little padding."""

import random
import re
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import onnxruntime
import torch
from costs import Entrant, warm
from harness import Job, olid_rows, prepared
from inputs import Input

BATCH = 32
MOST_EPOCHS = 6


@dataclass
class Shape:
    dimensions: int
    groups: list[tuple[int, int]]  # Width and filters.
    hidden: int
    scores: int


PAPERS_SHAPE = Shape(300, [(3, 256)], 256, 1)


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


@cache
def olid_vocabulary() -> dict[str, int]:
    """Padding is 0, and an unknown word is 1."""
    counts = Counter(word for row in olid_rows() for word in sorted(set(words_of(row["tweet"]))))
    return {word: place + 2 for place, word in enumerate(word for word, count in counts.items() if count > 1)}


def batches_of(texts: list[str], vocabulary: dict[str, int]) -> list[torch.Tensor]:
    """Shortest texts first."""
    rows = sorted(([vocabulary.get(word, 1) for word in words_of(text)] for text in texts), key=len)
    rows = [row or [1] for row in rows]
    pad = partial(torch.nn.utils.rnn.pad_sequence, batch_first=True)
    return [pad([torch.tensor(row) for row in rows[first : first + BATCH]]) for first in range(0, len(rows), BATCH)]


def learner(network: Network, examples: list[tuple[str, bool]], vocabulary: dict[str, int]) -> Callable[[], None]:
    """Each call is one epoch."""
    dense = [weights for name, weights in network.named_parameters() if "embedding" not in name]
    optimisers = [torch.optim.SparseAdam(network.embedding.parameters()), torch.optim.Adam(dense, fused=True)]
    texts, labels = zip(*sorted(examples, key=lambda example: len(words_of(example[0]))), strict=True)
    wanted = torch.tensor(labels).float().unsqueeze(1).split(BATCH)
    batches = list(zip(batches_of(list(texts), vocabulary), wanted, strict=True))

    def epoch() -> None:
        network.train()
        for ids, answers in random.sample(batches, len(batches)):
            torch.nn.functional.binary_cross_entropy_with_logits(network(ids), answers).backward()
            for optimiser in optimisers:
                optimiser.step()
                optimiser.zero_grad()

    return epoch


def export(network: Network, path: Path) -> None:
    ids = torch.ones((2, 9), dtype=torch.long)
    axes = {"ids": {0: "texts", 1: "words"}}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(network.eval(), (ids,), path, input_names=["ids"], dynamic_axes=axes, dynamo=False)


def one_thread_session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)


def train_on_olid(path: Path) -> None:
    """From random vectors, keeping the epoch with the best macro-F1 on a tenth of the training file."""
    from sklearn.metrics import f1_score

    random.seed(1)
    torch.manual_seed(1)
    examples = [(row["tweet"], row["subtask_a"] == "OFF") for row in olid_rows()]
    network = Network(len(olid_vocabulary()) + 2, PAPERS_SHAPE)
    network.embedding.weight.data *= 0.1  # PyTorch's own start is too wide to learn from so few rows.
    epoch = learner(network, [example for row, example in enumerate(examples) if row % 10], olid_vocabulary())
    texts, gold = zip(*examples[::10], strict=True)
    latest, best = path.with_suffix(".latest"), 0.0
    for _ in range(MOST_EPOCHS):
        epoch()
        export(network, latest)
        if (figure := f1_score(gold, verdicts(one_thread_session(latest), list(texts)), average="macro")) > best:
            best = figure
            latest.replace(path)


def verdicts(session: onnxruntime.InferenceSession, texts: list[str]) -> list[bool]:
    alone = (batches_of([text], olid_vocabulary())[0].numpy() for text in texts)
    return [session.run(None, {"ids": ids})[0].item() > 0 for ids in alone]


def onnx_cnn() -> Entrant:
    session = one_thread_session(prepared("olid-cnn.onnx", train_on_olid))

    def job(given: Input) -> Job:
        batches = [ids.numpy() for ids in batches_of(given.texts, olid_vocabulary())]
        return warm(lambda: [session.run(None, {"ids": ids}) for ids in batches])

    return Entrant("CNN in ONNX Runtime", job, 200_000, partial(verdicts, session))
