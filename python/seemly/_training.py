"""Training and evaluation, by the C++ program in this package.

It runs as a process of its own. So the options are the command line's, Ctrl-C stops any system at once, and the
caller is left with none of the trainer's libraries, threads or memory.
"""

from __future__ import annotations

import os

from ._classifier import Classifier
from ._policy import Policy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _typeshed import StrPath


def train(
    data: object,
    labels: object = None,
    *,
    output: StrPath | None = None,
    start_from: Classifier | StrPath | None = None,
    dev: object = None,
    quiet: bool = False,
    **options: object,
) -> Classifier:
    """Learns a model, as `seemly train` does, and writes it to `output` if that is given.

    `data` is a path or a list of paths; a table (a data frame, a dict of columns or a list of dicts); or texts with
    their `labels`, which are one column or a table of them. `dev` is a path, a table or a pair of texts and labels.
    `start_from` is a model to fine-tune, or "default" for the embedded one.

    The other keywords are the command's options, such as `system="logistic"`, `label=["insult", "threat"]` or
    `epochs=3`. Its messages go to standard error unless `quiet`.
    """
    from ._program import Command

    with Command("train") as command:
        files = command.labelled(data, labels)
        if dev is not None:
            options["dev"] = command.labelled(*dev) if isinstance(dev, tuple) else command.labelled(dev)
        if output is None:
            output = command.folder / "model.safetensors"
        command.run(files, {**options, "from": start_from, "output": output}, quiet)
        return Classifier(os.path.abspath(output))


def evaluate(
    data: object, labels: object = None, *, model: Classifier | StrPath | None = None, **options: object
) -> dict[str, Any]:
    """Measures a model, by default the embedded one, and gives the figures of `seemly eval --json`.

    `data` and `labels` are as for `train`. A Classifier is measured under its own policy. The other keywords are the
    command's options, such as `compare="default"`, `precision=0.9`, `folds=5` or `report="report.html"`.
    """
    import json

    from ._program import Command

    if "output" in options:
        raise TypeError("evaluate returns its figures and takes no output; `report` writes a web page")
    if isinstance(rival := options.get("compare"), Classifier) and rival.policy != Policy():
        raise TypeError("the model to compare is measured without a policy; evaluate that Classifier by itself")
    if isinstance(model, Classifier):
        if "policy" in options:
            raise TypeError("a Classifier brings its own policy; give one to it, or pass the model's path")
        options["policy"] = model.policy
    with Command("eval") as command:
        files = command.labelled(data, labels)
        return json.loads(command.run(files, {**options, "model": model, "json": True}, quiet=True))
