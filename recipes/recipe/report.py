"""One measured figure beside its target, as a row of a Markdown table."""

from dataclasses import dataclass

from .intervals import Figure

HEADER = "| Measure | Figure (95% interval) | Target |\n|---|---|---|"


@dataclass(frozen=True)
class Line:
    name: str
    figure: Figure
    least: float | None = None
    most: float | None = None

    @property
    def missed(self) -> bool:
        value = self.figure.value
        return (self.least is not None and value < self.least) or (self.most is not None and value > self.most)

    def __str__(self) -> str:
        bounds = (("at least", self.least), ("at most", self.most))
        target = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
        return f"| {self.name} | {self.figure} | {target}{': **missed**' if self.missed else ''} |"
