"""The teacher: RoBERTa with one head for each corpus label, and a head that marks toxic tokens."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from .heads import HEADS
from .tokeniser import ENCODER


class Teacher(nn.Module):
    def __init__(self, attention: str = "sdpa") -> None:
        super().__init__()
        # Two passes at most cannot overfit much, and drawing dropout masks is slow on a CPU.
        self.encoder = AutoModel.from_pretrained(
            ENCODER,
            attn_implementation=attention,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.text_head = nn.Linear(self.encoder.config.hidden_size, len(HEADS))
        self.token_head = nn.Linear(self.encoder.config.hidden_size, 1)

    def forward(self, ids: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Logits for each text's heads and for each token."""
        states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state.float()
        weights = mask.unsqueeze(-1).float()
        with torch.autocast("cpu", enabled=False):
            return self.text_head((states * weights).sum(1) / weights.sum(1)), self.token_head(states).squeeze(-1)
