"""The leaves that take the robot to the table, and see to the light there."""

from py_trees.common import Status

from ...robots.jobs import Job, Routine
from ..common.leaf import JobLeaf, Leaf
from .context import Errand


class GoToTable(JobLeaf[Errand, None]):
    """Drives to the table, and checks in the cloud that it is there."""

    title = "Go to table"

    def start(self) -> Job[None]:
        return Routine(self.context.table.arrive())


class BringHandOut(JobLeaf[Errand, None]):
    """Untucks to where the hand waits between actions."""

    title = "Bring hand out"

    def start(self) -> Job[None]:
        return Routine(self.context.table.hand.come_out())


class SetObjectDown(JobLeaf[Errand, None]):
    """Lowers whatever the hand holds before it lets go, and moves the hand aside."""

    title = "Set object down"

    def start(self) -> Job[None]:
        return Routine(self.context.table.hand.withdraw())


class EnoughLight(JobLeaf[Errand, float]):
    """Succeeds if the camera can expose the table properly."""

    title = "Enough light?"

    def start(self) -> Job[float]:
        return Routine(self.context.table.light_level())

    def finish(self, result: float) -> Status:
        if result < self.context.table.config.dark_level:
            return self.fail(f"the table is too dark, at {result:.0%} of white")
        return self.succeed(f"{result:.0%} of white")


class TakeChargeOfLight(Leaf[Errand]):
    """Notes that the robot is to turn the table's light on, and so off again. It fails if it has not learned how."""

    title = "Take charge of the light"
    announces = True

    def update(self) -> Status:
        context, light = self.context, self.context.table.site.light
        if light is None:
            return self.fail("the table is too dark, and its `light` names no switch")
        if light not in context.store.names() or "on" not in context.skills[context.store.site(light).skill].actions:
            return self.fail(f"the table is too dark, and no switch has been taught as {light}")
        context.has_switched_light = True
        return self.succeed(f"The table is too dark: turning {light} on")


class LightLeftAlone(Leaf[Errand]):
    """Succeeds unless the robot has taken charge of the light."""

    title = "Light left alone?"

    def update(self) -> Status:
        return self.fail("the robot turned it on") if self.context.has_switched_light else self.succeed()
