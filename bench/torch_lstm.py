"""Seemly's LSTM and BiLSTM in PyTorch, arranged for PyTorch's best speed on a CPU.

Batches hold texts of about one length and are padded rather than packed, which lets oneDNN run the whole layer.
Word vectors get sparse updates.
"""

import torch
from torch import Tensor, nn

Batch = tuple[Tensor, Tensor]


def batches_of(rows: list[tuple[list[int], bool]], size: int) -> list[Batch]:
    rows = sorted(rows, key=lambda row: len(row[0]))
    groups = [rows[first : first + size] for first in range(0, len(rows), size)]
    return [
        (
            nn.utils.rnn.pad_sequence([torch.tensor(text) for text, _ in group], padding_side="left"),
            torch.tensor([float(label) for _, label in group]),
        )
        for group in groups
    ]


class TorchLstm(nn.Module):
    def __init__(self, words: int, dimensions: int, units: int, bidirectional: bool, threads: int) -> None:
        super().__init__()
        torch.set_num_threads(threads)
        torch.sparse.check_sparse_tensor_invariants.disable()
        torch.set_flush_denormal(True)
        self.vectors = nn.Embedding(words, dimensions, sparse=True)
        self.lstm = nn.LSTM(dimensions, units, bidirectional=bidirectional)
        self.output = nn.Linear(units * (2 if bidirectional else 1), 1)
        self.dropout = nn.Dropout(0.2)
        self.optimisers = [
            torch.optim.Adagrad(self.vectors.parameters(), lr=0.03),
            torch.optim.Adam([*self.lstm.parameters(), *self.output.parameters()], fused=True),
        ]

    def forward(self, words: Tensor) -> Tensor:
        outputs, _ = self.lstm(self.dropout(self.vectors(words)))
        features = outputs.amax(dim=0) if self.lstm.bidirectional else outputs[-1]
        return self.output(self.dropout(features)).squeeze(1)

    def learn(self, batches: list[Batch]) -> None:
        self.train()
        for words, labels in batches:
            nn.functional.binary_cross_entropy_with_logits(self(words), labels).backward()
            for optimiser in self.optimisers:
                optimiser.step()
                optimiser.zero_grad()

    def score(self, batches: list[Batch]) -> list[Tensor]:
        self.eval()
        with torch.inference_mode():
            return [self(words).sigmoid() for words, _ in batches]
