"""The planners, by name."""

from collections.abc import Callable
from dataclasses import dataclass

from ....robot_config.attributes import AttributesConfig, ShapingConfig
from ....robot_config.errors import unknown_name
from .always_no import AlwaysNoPlan
from .calibrated import CalibratedPlan, LookOnlyPlan
from .plan import Brief, Plan
from .published import RandomPlan, ShapedPlan


@dataclass(frozen=True)
class Planner:
    plan: Callable[[Brief], Plan]
    sharing: bool = False
    """Whether a recording trains every attribute that is known of its object."""
    recall: bool = False
    """Whether a task starts from what earlier tasks sensed of its object and were told about it."""


def planners(config: AttributesConfig) -> dict[str, Planner]:
    def shaped(shaping: ShapingConfig) -> Planner:
        return Planner(lambda problem: ShapedPlan(problem, shaping), shaping.sharing, shaping.recall)

    return {
        "calibrated": Planner(CalibratedPlan, sharing=True, recall=True),
        "itrs": shaped(config.itrs),
        "itrs-tuned": shaped(config.itrs_tuned),
        "repeated-assembly": shaped(config.itrs.model_copy(update={"alpha": 0.0, "beta": 0.0})),
        "random-legal": Planner(RandomPlan),
        "look-only": Planner(LookOnlyPlan, sharing=True),
        "always-no": Planner(AlwaysNoPlan),
    }


def planner_named(name: str, config: AttributesConfig) -> Planner:
    known = planners(config)
    if name not in known:
        raise unknown_name("planner", name, known)
    return known[name]
