"""What the light switches share: they are judged by the light."""

import math
from typing import TypeVar

import numpy as np

from ...learning.history import History, Purpose, Trial, Verdict
from ...perception.camera import Region
from ...perception.geometry import Point, as_point, transform
from ...perception.light import LightChange, light_change, radiance_map
from ...perception.view import View
from ...robot_config.skills import SwitchConfig
from ...robots.protocol import Robot
from .hand import Stance
from .skill import Attempt, Skill

Config = TypeVar("Config", bound=SwitchConfig)

_GLANCE = math.radians(30)
_PIXELS_ACROSS = 30
_SAME_LIGHT = 1.25
"""Daylight and passing shadows may change a view's brightness by this factor."""
_MISSES_TO_DOUBT = 3
_UNDO_NUDGES = ((0, 0), (10, 0), (10, 15), (10, -15), (0, 15), (0, -15), (20, 0), (20, 25), (20, -25), (-10, 0))
"""Millimetres outwards and up, for each try at putting a neighbour back."""


class SwitchSkill(Skill[Config, np.ndarray, str]):
    async def observe(self, robot: Robot, stance: Stance) -> np.ndarray:
        """Measures the light around the switch, and up and aside, away from the arm, with the exposure fixed.

        The light on the switch shows even a lamp that shines mostly the other way. The two places tell lamps apart.
        """
        switch, aside = stance.to_base((0, 0, 0)), stance.surface.x * math.tan(_GLANCE)
        await robot.look_at(switch)
        camera, pose = robot.colour_camera()
        around = camera.region_around(camera.project(transform(np.linalg.inv(pose), [switch])), camera.width // 8)
        near = await self._measure(robot, around)
        await robot.look_at(stance.to_base((0.0, -stance.mirror * aside, aside)))
        # The switch's own shapes shift between visits, so only the level of the light on it is kept.
        return np.array([np.full_like(near, near.mean()), await self._measure(robot, camera.frame)])

    async def _measure(self, robot: Robot, region: Region) -> np.ndarray:
        binning, exposures = max(1, region.width // _PIXELS_ACROSS), self.config.exposures * 2
        return radiance_map([await robot.photograph(region, binning, seconds) for seconds in exposures])

    def judge(self, attempt: Attempt[np.ndarray, str], after: np.ndarray, history: History) -> Verdict:
        change = light_change(attempt.before, after, self.config.light_ratio)
        if change is None:
            return Verdict(False, "the light did not change")
        state = "on" if change.brighter else "off"
        pattern = tuple(change.light.ravel().round(3).tolist())
        if self._is_another_lamp(change, attempt.trial, history):
            return Verdict(False, f"another lamp went {state}", neighbour=state, light_pattern=pattern)
        return Verdict(state == attempt.trial.action, f"the light went {state}", state, light_pattern=pattern)

    def read_state(self, view: View, visit: int, history: History, last_known: str | None) -> str | None:
        """Brightness alone does not tell the state. A step in it does, and it can refute the last known state."""
        previous = history.sightings[-1] if history.sightings else None
        if previous and previous.visit == visit:
            if not (view.brightness and previous.brightness) or _is_faint(
                history, min(view.brightness, previous.brightness)
            ):
                # The views cannot show the state. Miss after miss may mean that the last verdict was wrong.
                doubtful = (
                    last_known and history.misses_in_a_row(visit, history.inverse(last_known)) >= _MISSES_TO_DOUBT
                )
                return None if doubtful else last_known
            step = math.log(view.brightness / previous.brightness)
            return previous.state if abs(step) < math.log(_SAME_LIGHT) else "on" if step > 0 else "off"
        alike = [seen.brightness for seen in history.sightings if history.states[seen.view] == last_known]
        if view.brightness and alike and alike[-1]:
            return last_known if abs(math.log(view.brightness / alike[-1])) < math.log(_SAME_LIGHT) else None
        return None

    def undo(self, disturbing: Trial, tries: int, outwards: float) -> Point:
        assert disturbing.verdict is not None and disturbing.verdict.neighbour is not None
        guesses, moved_to = self.config.actions, disturbing.verdict.neighbour
        across = guesses["off" if moved_to == "on" else "on"].first_guess - guesses[moved_to].first_guess
        out, up = np.array(_UNDO_NUDGES[tries % len(_UNDO_NUDGES)]) / 1000
        return as_point(np.add(disturbing.point, (0, outwards * out, across + up)))

    def is_undone(self, attempt: Attempt[np.ndarray, str], after: np.ndarray, history: History) -> bool:
        """A finger between two switches moves both, so the site's own lamp may have changed and need not go back."""
        change = light_change(attempt.before, after, self.config.light_ratio)
        return change is None or not self._is_another_lamp(change, attempt.trial, history)

    def _is_another_lamp(self, change: LightChange, trial: Trial, history: History) -> bool:
        own = _own_lamp(history)
        if own is None or (distance := change.distance(own)) < self.config.lamp_tolerance:
            return False
        # At a proven point, light that falls in a new way more likely means that the lamp has been moved.
        verdicts = [past.verdict for past in history.trials if past.verdict and past.verdict.neighbour]
        others = [change.distance(verdict.light_pattern) for verdict in verdicts if verdict.light_pattern]
        return trial.purpose != Purpose.PERFORM or min(others, default=math.inf) < distance


def _is_faint(history: History, brightness: float) -> bool:
    """Whether the site's lamp lights the switch too little for two views to show it."""
    own = _own_lamp(history)
    return own is not None and own[0] < 1.5 * (_SAME_LIGHT - 1) * brightness


def _own_lamp(history: History) -> np.ndarray | None:
    """Where the light of the site's lamp falls. The first lamp that teaching switched is taken for the site's."""
    verdicts = [trial.verdict for trial in history.trials if trial.verdict and trial.review is None]
    own = [verdict.light_pattern for verdict in verdicts if verdict.light_pattern and verdict.neighbour is None]
    return np.median(own, axis=0) if own else None
