"""What the robot knows of each word: the objects behind it, the actions that reveal it, and how reliable it is."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...robot_config.attributes import AttributesConfig
from .classifiers import Classifiers
from .evidence import Evidence
from .experience import Experience
from .lessons import Lesson
from .scores import Score
from .shortfalls import Shortfall


@dataclass(frozen=True)
class KnownWord:
    word: str
    fits: list[str]
    does_not_fit: list[str]
    revealed_by: list[str]
    """The actions that tell most about it, best first."""
    reliability: float
    """How often it is right about one of these objects that it has not learned from, given all that it sensed of it."""
    shortfall: Shortfall | None


def vocabulary(lessons: Iterable[Lesson], config: AttributesConfig) -> list[KnownWord]:
    experience = Experience(lessons, sharing=True)
    classifiers = Classifiers(experience, config.classifier)

    def known(word: str) -> KnownWord:
        evidence = Evidence(word, experience.actions(), classifiers, config.calibrated, graded=False)
        labels = sorted(experience.labels(word).items())
        fits, does_not_fit = ([name for name, holds in labels if holds == side] for side in (True, False))
        reliability = _reliability(word, evidence, classifiers)
        return KnownWord(word, fits, does_not_fit, evidence.revealing(), reliability, evidence.shortfall())

    return list(map(known, experience.words()))


def _reliability(word: str, evidence: Evidence, classifiers: Classifiers) -> float:
    """A few objects cannot make a word look perfect, nor surer than its answers would be."""
    labels = classifiers.experience.labels(word)
    scores: dict[str, dict[str, Score]] = {name: {} for name in labels}
    for action in classifiers.experience.actions():
        classifier = classifiers.of(action, word)
        for recording, *held_out in zip(classifier.examples, *classifier.held_out, strict=True):
            scores[recording.object].setdefault(action, Score(*held_out))
    right = sum((evidence.estimate(scores[name]).chance > 0.5) == holds for name, holds in labels.items())
    return min((right + 1) / (len(labels) + 2), 1 - evidence.lapse)
