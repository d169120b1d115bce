"""What the light switches share. A trial is judged by which lever moved, and the lamp then says what that did."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from ...learning.history import History, Trial, Verdict
from ...learning.switches import SwitchBelief
from ...perception.geometry import Part, Point
from ...perception.parts import find_levers, lean
from ...perception.relief import Sweep
from ...perception.view import Picture, View
from ...robot_config.skills import SwitchConfig
from ...robots.jobs import Reason, RobotFault
from ...robots.protocol import Robot
from .hand import Hand, Stance
from .lamp import LampChange, LampWatch
from .senses import scans_for, sweeps_of, take_scans
from .skill import Attempt, Skill

Config = TypeVar("Config", bound=SwitchConfig)

_ROCK, _SWING = 0.08, 0.45
"""The least change of lean by which a rocker has moved, and a toggle."""
_DOUBTFUL, _UNREADABLE, _MOST_READINGS = 0.25, 0.1, 3
"""The first two are shares of a lever's throw, from halfway."""
_FINGER_REACH = 0.03
"""How far beside a lever a touch may still have moved it."""
_UNDO_OFFSETS = (0.025, -0.025, 0.04, -0.04, 0.015, -0.015)
"""From a neighbour's centre, away from where it was disturbed, for each try at putting it back."""


@dataclass(frozen=True, eq=False)
class Switches:
    """What was seen of a plate."""

    levers: tuple[Part, ...]
    leans: tuple[float, ...]
    """One for each lever; the site's own comes first. A neighbour's that was not seen is NaN."""
    light: np.ndarray | None = None
    watch: LampWatch | None = None
    """Before a trial in unfamiliar light, which must be watched while the lever moves."""
    lamp: LampChange | None = None
    """After a trial that moved the site's lever."""


@dataclass(frozen=True, eq=False)
class Press:
    felt: str
    time: float
    frames: list[np.ndarray]
    """The light during the touch, if it was watched."""

    def __str__(self) -> str:
        return self.felt


class SwitchSkill(Skill[Config, Switches, Press]):
    part_name = "lever"
    sights_fingertip = True

    @abstractmethod
    async def touch(self, hand: Hand, point: Point, lever: Part) -> str:
        """Works the lever from this point, and says what was felt. Both actions do so alike."""

    def find_parts(self, sweeps: Sequence[Sweep], picture: Picture) -> list[Part]:
        return find_levers(sweeps, picture)

    def scans(self, stance: Stance) -> int:
        return scans_for(stance.parts)

    async def observe(self, robot: Robot, stance: Stance) -> Switches:
        scans = await take_scans(robot, stance.to_base((0, 0, 0)), self.scans(stance))
        cloud = np.vstack([sweep.cloud for sweep in sweeps_of(scans, stance)])
        leans = [lean(cloud, lever) for lever in stance.parts]
        if leans[0] is None:
            raise RobotFault("the cloud has a hole where the lever should be", Reason.EMPTY_CLOUD)
        return Switches(stance.parts, tuple(math.nan if each is None else each for each in leans))

    async def before_trial(self, hand: Hand, history: History) -> Switches:
        await hand.hold_out()
        belief = SwitchBelief.of(history)
        is_lit, light = await (watch := LampWatch(hand, self.config, belief.lamp)).study()
        return replace(await self._read_levers(hand, belief), light=light, watch=watch if is_lit is None else None)

    async def perform(self, hand: Hand, action: str, point: Point) -> Press:
        return await self._press(hand, point, None)

    async def attempt(self, hand: Hand, action: str, point: Point, before: Switches) -> Press:
        return await self._press(hand, point, before.watch)

    async def _press(self, hand: Hand, point: Point, watch: LampWatch | None) -> Press:
        touch = self.touch(hand, point, min(hand.stance.parts, key=lambda part: math.hypot(*part.gaps_to(*point[1:]))))
        felt, frames = await watch.during(touch) if watch else (await touch, [])
        press = Press(felt, hand.robot.now(), frames)
        await hand.withdraw()
        return press

    async def after_trial(self, hand: Hand, attempt: Attempt[Switches, Press], history: History) -> Switches:
        belief, before = SwitchBelief.of(history), attempt.before
        watch = LampWatch(hand, self.config, belief.lamp)
        light, after = await watch.glance(), await self._read_levers(hand, belief)
        if before.light is None or attempt.trial.is_undoing or not _has_moved(belief, before, after):
            return after
        # The light would be two lamps', and must not be learned as this one's.
        if _moved_neighbours(before, after, attempt.trial.point):
            return after
        if before.levers[0].gaps_to(*attempt.trial.point[1:])[0] > _FINGER_REACH:
            raise RobotFault("the lever moved while the hand was elsewhere", Reason.INTERFERENCE)
        return replace(
            after, lamp=await watch.await_change(before.light, attempt.felt.frames, light, attempt.felt.time)
        )

    def judge(self, attempt: Attempt[Switches, Press], after: Switches, history: History) -> Verdict:
        belief, trial = SwitchBelief.of(history), attempt.trial
        state = belief.state_of(after.leans[0])
        if moved := _moved_neighbours(attempt.before, after, trial.point):
            note = f"the lever {abs(moved[0].y) * 1000:.0f} mm to the {'left' if moved[0].y > 0 else 'right'} moved"
            return Verdict(False, note, state, neighbour=trial.action, moved=moved[0])
        if (change := after.lamp) is None:
            return Verdict(False, "the lever did not move", state, excused=history.has_worked_around(trial))
        lamp = "on" if change.is_lit else "off"
        note = f"the lever moved, and the light went {lamp}"
        note += f" after {change.seconds:.0f} s: the lamp is slow" if change.seconds else ""
        note += "; its other switch has turned it over" if state not in (None, lamp) else ""
        leans, look = (attempt.before.leans[0], after.leans[0]), tuple(np.round(change.maps, 3).ravel().tolist())
        return Verdict(True, note, state or lamp, leans=leans, lamp=lamp, lamp_look=look)

    def read_state(self, view: View, visit: int, history: History, last_known: str | None) -> str | None:
        return SwitchBelief.of(history).state_of(lean(view.cloud, view.parts[0]), _UNREADABLE)

    async def action_for(self, goal: str, hand: Hand, visit: int, history: History) -> str:
        """The lever's position does not say whether the lamp is lit, since the lamp may have a second switch."""
        belief = SwitchBelief.of(history)
        is_turned_over = belief.is_turned_over
        if belief.lamp and not any(trial.verdict and trial.verdict.lamp for trial in history.in_visit(visit)):
            await hand.hold_out()
            is_lit, light = await LampWatch(hand, self.config, belief.lamp).study()
            state = belief.state_of((await self._read_levers(hand, belief)).leans[0])
            assert state is not None
            expected, wanted = belief.would_be_lit(state), goal == "on"
            if is_lit is None:
                is_lit = belief.lamp.casts_shadow(light)
                # A shadow is also missing where the lamp has been moved. Only a flip can then tell.
                if is_lit is False and expected and not belief.is_two_way:
                    is_lit = not wanted
            if is_lit is None and expected == wanted:
                raise RobotFault(
                    f"the lever is as `{goal}` last left it, but among lights that are new to the robot, it cannot see "
                    f"whether this lamp is {goal}",
                    Reason.UNSEEN_LAMP,
                )
            is_lit = expected if is_lit is None else is_lit
            is_turned_over = is_lit != (state == "on")
        return history.inverse(goal) if is_turned_over else goal

    def undo(self, disturbing: Trial, tries: int, outwards: float) -> Point:
        assert disturbing.verdict and disturbing.verdict.moved
        lever = disturbing.verdict.moved
        away = math.copysign(1, lever.z - disturbing.point[2])
        return disturbing.point[0], lever.y, lever.z + away * _UNDO_OFFSETS[tries % len(_UNDO_OFFSETS)]

    def is_undone(self, attempt: Attempt[Switches, Press], after: Switches, history: History) -> bool:
        """A finger between two levers moves both, so the site's own may have moved and need not go back."""
        return not _moved_neighbours(attempt.before, after, attempt.trial.point)

    async def _read_levers(self, hand: Hand, belief: SwitchBelief) -> Switches:
        """Scans on while the site's lever seems to be about halfway, where it cannot rest."""
        seen = await self.observe(hand.robot, hand.stance)
        leans = [seen.leans]
        while belief.leans and belief.state_of(seen.leans[0], _DOUBTFUL) is None and len(leans) < _MOST_READINGS:
            leans.append((await self.observe(hand.robot, hand.stance)).leans)
            seen = replace(seen, leans=tuple(np.mean(leans, axis=0).tolist()))
        if belief.leans and belief.state_of(seen.leans[0], _UNREADABLE) is None:
            raise RobotFault("the lever is not seen to lean either way", Reason.NOT_IN_VIEW)
        return seen


def _has_moved(belief: SwitchBelief, before: Switches, after: Switches) -> bool:
    old, new = before.leans[0], after.leans[0]
    return belief.state_of(old) != belief.state_of(new) if belief.leans else _has_tipped(before.levers[0], old, new)


def _moved_neighbours(before: Switches, after: Switches, touched: Point) -> list[Part]:
    """One that moved out of the finger's reach is somebody else's doing."""
    return [
        lever
        for lever, old, new in zip(before.levers[1:], before.leans[1:], after.leans[1:], strict=True)
        if _has_tipped(lever, old, new) and lever.gaps_to(*touched[1:])[0] < _FINGER_REACH + lever.width
    ]


def _has_tipped(lever: Part, old: float, new: float) -> bool:
    return abs(new - old) > _SWING if lever.swings else abs(new - old) > _ROCK and old * new < 0
