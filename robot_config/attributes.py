"""Settings of attribute learning, and the description of a robot's exploratory actions."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from .files import Section
from .table import HandlingConfig, TableSite

REPORT = "report"
"""The option of answering now, which stands beside the exploratory actions in every decision."""

SHIPPED_REPERTOIRES = Path(__file__).parent / "repertoires"
MAX_REPERTOIRE = 100
MAX_TASKS = 5_000

State = Annotated[str, Field(coerce_numbers_to_str=True)]
Fraction = Annotated[float, Field(gt=0, le=1)]


class ExploratoryAction(Section):
    """One edge of the transition diagram."""

    source: State = Field(alias="from")
    target: State = Field(alias="to")
    seconds: PositiveFloat
    success: Fraction = 1.0
    """How often it works. A failure costs the same time, senses nothing and leaves the state as it was."""
    senses: bool = True


class Repertoire(Section):
    """What a robot can do to an object. The states are observable, and each task begins in `start`."""

    start: State
    actions: dict[str, ExploratoryAction] = Field(min_length=1, max_length=MAX_REPERTOIRE)

    @model_validator(mode="after")
    def _check_actions(self) -> Self:
        if REPORT in self.actions:
            raise ValueError(f"no action may be called {REPORT!r}")
        if not self.sensing():
            raise ValueError("at least one action must sense something")
        states = self.states()
        for name, action in self.actions.items():
            if action.source not in states:
                raise ValueError(f"{name!r} starts from {action.source!r}, which {self.start!r} never leads to")
        return self

    def states(self) -> list[str]:
        """The states that can be reached, nearest first."""
        states = [self.start]
        for state in states:
            states += dict.fromkeys(a.target for a in self.legal(state).values() if a.target not in states)
        return states

    def legal(self, state: str) -> dict[str, ExploratoryAction]:
        return {name: action for name, action in self.actions.items() if action.source == state}

    def sensing(self) -> list[str]:
        return [name for name, action in self.actions.items() if action.senses]


class ClassifierConfig(Section):
    """The classifier of each action and attribute."""

    kind: Literal["ridge", "svm"]
    hold_out: Literal["object", "recording"]
    """What cross-validation leaves out. Other recordings of the same object flatter a classifier."""
    ridge_penalty: PositiveFloat
    degree_penalty: PositiveFloat
    """The same for the linear classifier that ranks objects by a word, as for `heaviest`."""
    kernel_width: PositiveFloat
    """The ridge kernel's squared width, in units of a modality's total variance."""
    svm_penalty: PositiveFloat
    svm_folds: Annotated[int, Field(ge=2)]


class ShapingConfig(Section):
    """The paper's planner: reward = -seconds + alpha * entropy - beta * experience."""

    alpha: NonNegativeFloat
    beta: NonNegativeFloat
    delta: PositiveFloat
    """The number of recordings of an action at which experience reaches 1."""
    report_reward: PositiveFloat
    """Won by a right answer and lost by a wrong one, in seconds."""
    discount: Annotated[float, Field(gt=0, lt=1)]
    pseudocount: PositiveFloat
    """Added to each cell of a confusion matrix."""
    sharing: bool
    """Whether a recording trains every attribute that is known of its object, or only those asked about."""
    recall: bool
    """Whether a task starts from what earlier tasks sensed of its object, and were told about it."""
    base_rates: bool
    """Whether the first belief is how often the word has fitted, and not even odds."""
    always_shaped: bool
    """Whether the reward is shaped even for a question that nothing will be learned from."""


class CalibratedConfig(Section):
    """Our planner."""

    report_reward: PositiveFloat
    """Won by a right answer and lost by a wrong one, in seconds. Raise it for slower, surer answers."""
    trust: Fraction
    """What one held-out object counts for, in judging an action. Lower it if confidence proves too high."""
    strangers: Annotated[float, Field(gt=0, lt=1)]
    """The share of objects that are expected to be unlike any that the robot has learned from."""
    overlap: Annotated[float, Field(ge=0, lt=1)]
    """The share of the best action's error that all actions have in common. At 0 they are independent."""
    curiosity: NonNegativeFloat
    """While learning, a telling action's first recording of an object is worth this times √`report_reward` seconds."""
    assumed_objects: PositiveFloat
    """Curiosity assumes that an untried action is telling. This is the number of objects that outweigh that."""


class ProtocolConfig(Section):
    """How the benchmark trains and tests."""

    batches: NonNegativeInt
    batch_tasks: PositiveInt
    test_repeats: PositiveInt
    """How often each question is asked about each test object, starting from another trial each time."""
    questions: PositiveInt
    """The most combinations of two or three attributes that one split asks about."""
    robot_objects: Annotated[int, Field(ge=5, le=1000)]
    """How many objects are generated for the simulated PR2."""
    robot_trials: Annotated[int, Field(ge=1, le=10)]
    """How often it records each action on each of them."""
    robot_hours: PositiveFloat
    """Its training ends within this time on its clock."""


class AttributesConfig(Section):
    """The `attributes` section."""

    max_actions: PositiveInt
    """The most actions in one task. Shaping can make a loop profitable, so a plan need not end by itself."""
    first_tasks: PositiveInt
    """On how many objects the simulated robot practises a word that it is asked about before it has learned it."""
    handing_over_seconds: NonNegativeFloat
    """What a search expects it to take to change one object for another."""
    min_confidence: Annotated[float, Field(ge=0.5, lt=0.99)]
    """Below this, the robot says that it cannot tell."""
    classifier: ClassifierConfig
    calibrated: CalibratedConfig
    calibrated_at_table: CalibratedConfig
    """Takes its place when the PR2 explores with its own hand."""
    itrs: ShapingConfig
    itrs_tuned: ShapingConfig
    itrs_tuned_at_table: ShapingConfig
    random_seconds: PositiveFloat
    """`random-legal` acts until it has spent more than this."""
    benchmark: ProtocolConfig
    table: TableSite | None
    """Where a real PR2 explores objects. A simulated room describes its own."""
    handling: HandlingConfig

    def at_table(self) -> Self:
        return self.model_copy(update={"calibrated": self.calibrated_at_table, "itrs_tuned": self.itrs_tuned_at_table})

    def with_report_reward(self, reward: float) -> Self:
        """Shaping keeps its proportion to the reward, or it would swamp a small one."""
        changes: dict[str, Section] = {"calibrated": self.calibrated.model_copy(update={"report_reward": reward})}
        for name, each in (("itrs", self.itrs), ("itrs_tuned", self.itrs_tuned)):
            scale = reward / each.report_reward
            scaled = {"report_reward": reward, "alpha": scale * each.alpha, "beta": scale * each.beta}
            changes[name] = each.model_copy(update=scaled)
        return self.model_copy(update=changes)

    def with_classifier(self, **changes: str) -> Self:
        return self.model_copy(update={"classifier": self.classifier.model_copy(update=changes)})
