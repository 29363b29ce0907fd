"""The result of fine-tuning: the new network, and how it and the shipped one read cells that neither has seen."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Accuracy:
    """Counts of the numbers that were named correctly and not taken for covered."""

    before: int
    after: int
    numbers: int


@dataclass(frozen=True)
class Tuned:
    onnx: bytes
    # The keys are "pictures" for those kept aside, "fonts" for pages in the user's fonts, and "others".
    accuracies: dict[str, Accuracy]
    unwitnessed: bool  # Tesseract cannot read the new typeface, so the reader was taught not to consult it there.
