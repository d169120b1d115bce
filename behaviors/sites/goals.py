"""Leaves that ask how things stand, and change nothing."""

from py_trees.common import Status

from .context import ACTION, SIGHTING, SITE, VERDICT, SiteLeaf


class IsReady(SiteLeaf):
    """Whether the mechanism is in the state from which the action can work."""

    title = "Mechanism back?"
    reads = (SITE, ACTION, SIGHTING)

    def update(self) -> Status:
        sighting = self.read(SIGHTING)
        allowed = self.context.store.history(self.read(SITE).name).next_action(sighting.state, sighting.visit)
        return (self.succeed if allowed in (None, self.read(ACTION)) else self.fail)(str(sighting))


class IsDone(SiteLeaf):
    """Whether the action has just worked, or the view shows that it has nothing to do."""

    title = "Done?"
    reads = (SITE, ACTION, SIGHTING)

    def __init__(self, announces: bool = False) -> None:
        super().__init__()
        self.announces = announces

    def update(self) -> Status:
        site, action, sighting = self.read(SITE).name, self.read(ACTION), self.read(SIGHTING)
        tried = self.context.store.history(site).in_visit(sighting.visit)
        if sighting.state == action or (tried and tried[-1].action == action and tried[-1].worked):
            return self.succeed(f"{site} is {'now' if tried else 'already'} as `{action}` leaves it")
        return self.fail(f"{len(tried)} tries have missed" if tried else str(sighting))


class HasWorked(SiteLeaf):
    """Succeeds if the latest verdict is a success."""

    title = "Worked?"
    reads = (VERDICT,)

    def update(self) -> Status:
        verdict = self.read(VERDICT)
        return (self.succeed if verdict.success else self.fail)(verdict.note)


class NeighboursUndisturbed(SiteLeaf):
    """Fails if the latest verdict says that another mechanism was moved."""

    title = "Neighbours undisturbed?"
    reads = (VERDICT,)

    def update(self) -> Status:
        verdict = self.read(VERDICT)
        return self.fail(verdict.note) if verdict.neighbour else self.succeed()
