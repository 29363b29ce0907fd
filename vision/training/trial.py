"""What a tuning gives: the new network, and how it and the shipped one read cells that neither has seen."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Accuracy:
    """Counts of numbers that were named rightly, and not taken for covered."""

    before: int
    after: int
    numbers: int


@dataclass(frozen=True)
class Tuned:
    onnx: bytes
    accuracies: dict[str, Accuracy]  # on "pictures" kept aside, pages drawn in the "fonts", and in "others"
    unwitnessed: bool  # Tesseract cannot read the new typeface, so the reader was taught not to ask it there
