"""Fine-tunes the teacher on a fixed schedule of batches, resuming from its last checkpoint."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from . import paths, splits
from .corpora import Example
from .heads import HEAD_WEIGHTS, HEADS
from .teacher import Teacher
from .tokeniser import Tokeniser

BATCH_TOKENS = 768
LONGEST = 72  # tokens; a short text teaches as much as a long one, for less
FROZEN_LAYERS = 3
LEARNING_RATE = 5e-5  # of the top layer
LAYER_DECAY = 0.93
HEAD_LEARNING_RATE = 5e-4
SPAN_WEIGHT = 3.0
CHECKPOINT_STEPS = 200


@dataclass
class Row:
    example: Example
    ids: list[int]
    places: list[int]


def _rare(example: Example) -> bool:
    least = {"jigsaw.threat": 1, "jigsaw.identity_hate": 1, "jigsaw.severe_toxic": 1, "civil.threat": 0.3}
    return any(example.labels.get(name, 0) >= share for name, share in least.items())


def _positive(example: Example) -> bool:
    return max(example.labels.values(), default=0) >= 0.5


def _schedule() -> list[list[Row]]:
    """Every batch, in order. OLID and the Perspective scores come twice, and the end is rich in OLID."""
    tokenise = Tokeniser()
    rng = random.Random(1)

    def take(
        corpus: str, count: int, wanted: Callable[[Example], bool] = lambda _: True, longest: int = 52
    ) -> list[Row]:
        rows: list[Row] = []
        for example in filter(wanted, splits.examples(corpus, "train")):
            if len(rows) == count:
                break
            if len(example.text) < 8 * longest and len((row := Row(example, *tokenise(example.text))).ids) <= longest:
                rows.append(row)
        return rows

    def batches(rows: list[Row]) -> list[list[Row]]:
        rng.shuffle(rows)
        cut: list[list[Row]] = [[]]
        for row in sorted(rows, key=lambda row: len(row.ids)):
            if (len(cut[-1]) + 1) * len(row.ids) > BATCH_TOKENS or len(cut[-1]) == 48:
                cut.append([])
            cut[-1].append(row)
        rng.shuffle(cut)
        return cut

    olid = take("olid", 20000, longest=LONGEST)
    perspective = take("perspective", 20000)
    # Help-channel chat has no labels, but is nearly all clean.
    clean = dict.fromkeys(("olid.offensive", "jigsaw.toxic", "jigsaw.threat", "dynahate.hate"), 0.0)
    rest = [replace(row, example=replace(row.example, labels=clean)) for row in take("ubuntu", 1500, longest=30)]
    rest += take("dynahate", 27000, longest=52)
    rest += take("jigsaw", 2000, _rare, LONGEST)
    rest += take("jigsaw", 4000, lambda example: _positive(example) and not _rare(example))
    rest += take("jigsaw", 6500, lambda example: not _positive(example))
    rest += take("civil", 1000, _rare, LONGEST) + take("civil", 9000, lambda example: not _rare(example), 64)
    rest += take("measuring", 9000) + take("hatexplain", 2500, longest=36)
    for corpus, count in (("gab", 1500), ("edos", 1800), ("davidson", 1000), ("convabuse", 1500), ("sbic", 2000)):
        rest += take(corpus, count, _positive, 40) + take(corpus, count, lambda example: not _positive(example), 40)
    rng.shuffle(rest)
    early = len(rest) * 7 // 10
    return batches(olid + perspective + rest[:early]) + batches(olid + perspective + rest[early:])


def _loss(teacher: Teacher, batch: list[Row]) -> Tensor:
    """The summed loss over the labels that each row has."""
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(row.ids) for row in batch], True, padding_value=1)
    with torch.autocast("cpu", torch.bfloat16):
        text_logits, token_logits = teacher(ids, (ids != 1).long())
    targets = torch.tensor([[row.example.labels.get(head, 0.0) for head in HEADS] for row in batch])
    weights = torch.tensor([[w * (head in row.example.labels) for head, w in HEAD_WEIGHTS.items()] for row in batch])
    loss = binary_cross_entropy_with_logits(text_logits, targets, weights, reduction="sum")
    for row, logits in zip(batch, token_logits, strict=True):
        if (spans := row.example.spans) is not None:
            marked = [
                max((share for begin, end, share in spans if begin <= at < end), default=0.0) for at in row.places
            ]
            loss = loss + SPAN_WEIGHT * binary_cross_entropy_with_logits(logits[: len(marked)], torch.tensor(marked))
    return loss


def _optimiser(teacher: Teacher) -> torch.optim.AdamW:
    layers = teacher.encoder.encoder.layer
    teacher.encoder.embeddings.requires_grad_(False)
    layers[:FROZEN_LAYERS].requires_grad_(False)
    groups = [
        {"params": list(layer.parameters()), "lr": LEARNING_RATE * LAYER_DECAY**depth}
        for depth, layer in enumerate(reversed(layers[FROZEN_LAYERS:]))
    ]
    heads = [*teacher.text_head.parameters(), *teacher.token_head.parameters()]
    return torch.optim.AdamW([*groups, {"params": heads, "lr": HEAD_LEARNING_RATE}], betas=(0.9, 0.98), fused=True)


def main() -> None:
    finished, checkpoint = paths.work() / "teacher.pt", paths.work() / "teacher-checkpoint.pt"
    if finished.exists():
        return
    torch.manual_seed(1)
    schedule = _schedule()
    print(f"{len(schedule)} steps, {sum(len(row.ids) for batch in schedule for row in batch)} tokens", flush=True)
    teacher = Teacher()
    optimiser = _optimiser(teacher)
    rates = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 100, 1 - step / len(schedule)))
    parts: dict[str, Any] = {"teacher": teacher, "optimiser": optimiser, "rates": rates}
    if checkpoint.exists():
        for name, state in torch.load(checkpoint).items():
            parts[name].load_state_dict(state)
    started, losses = time.monotonic(), []
    for step in range(rates.last_epoch, len(schedule)):
        loss = _loss(teacher, schedule[step])
        torch.autograd.backward(loss / 32)
        torch.nn.utils.clip_grad_norm_(teacher.parameters(), 2.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        rates.step()
        losses.append(loss.item() / len(schedule[step]))
        if (step + 1) % 20 == 0:
            print(f"step {step + 1}: loss {sum(losses[-20:]) / 20:.3f}, {time.monotonic() - started:.0f} s", flush=True)
        if (step + 1) % CHECKPOINT_STEPS == 0:
            partial = checkpoint.with_suffix(".partial")
            torch.save({name: part.state_dict() for name, part in parts.items()}, partial)
            partial.replace(checkpoint)
    torch.save(teacher.state_dict(), checkpoint.with_suffix(".partial"))
    checkpoint.with_suffix(".partial").replace(finished)
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
