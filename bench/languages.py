"""The CNN, fastText and logistic regression with default options on five languages: test macro-F1 over five seeds."""

import statistics
from pathlib import Path

from harness import WORK, data, macro_f1, report, run, seemly

OFFENSEVAL = {"Arabic": "ar", "Danish": "da", "Greek": "el", "Turkish": "tr"}
SEEDS = range(1, 6)

Arguments = list[str | Path]


def corpora() -> dict[str, tuple[Arguments, Arguments]]:
    """The arguments of `train` and of `eval` for each language."""
    found: dict[str, tuple[Arguments, Arguments]] = {}
    for language, code in OFFENSEVAL.items():
        folder = data() / f"offenseval2020_{code}"
        test: Arguments = [folder / "test_a_tweets.tsv", "--gold", folder / "test_a_labels.csv"]
        found[language] = ([*folder.glob("*training*")], test)
    german = data() / "germeval2018"
    labels = ["--label", "2", "--positive", "OFFENSE"]
    found["German"] = ([german / "germeval2018.training.txt", *labels], [german / "germeval2018.test.txt", *labels])
    return found


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    model = WORK / "language.safetensors"
    for language, (training, test) in corpora().items():
        for system in ("cnn", "fasttext", "logistic"):
            figures = []
            for seed in SEEDS:
                run(seemly("train", *training, "--system", system, "--seed", str(seed), "-o", model))
                figures.append(macro_f1(*test, "--model", model))
            figure = f"{statistics.mean(figures):.3f} ± {statistics.stdev(figures):.3f}"
            report(f"{language}, {system}", figure, "above fasttext" if system == "cnn" else "")


if __name__ == "__main__":
    main()
