"""The default learner. It registers every view to the mechanism, and keeps a posterior over where each action works."""

from functools import lru_cache

import numpy as np
from scipy.interpolate import RegularGridInterpolator
from scipy.ndimage import gaussian_filter

from ...perception.view import View
from ..history import History, Purpose
from .anchors import Anchor, Anchors, Fix
from .learner import Decision, Learner, Percept, Problem
from .region import PlacedLabel, Posterior, RegionModel, grid

_SAME_LOOK, _LOOK_MARGIN = 0.75, 0.1
_INVERSE_QUERIES = 3
_SHOWN_POINTS = 1500


class AnchoredLearner(Learner[Percept]):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self._anchors = Anchors(problem)
        volume = self.site.volume
        self._grid = grid(volume.radius)
        self._places = np.stack(np.meshgrid(self._grid, self._grid, indexing="ij"), axis=-1)
        self._allowed = volume.pinned(0.0).allows(np.insert(self._places, 0, volume.centre[0], axis=-1))
        self._models = {
            name: RegionModel(volume.radius, action.expected_size, self.config.anchored)
            for name, action in self.skill.actions.items()
        }
        self._priors: dict[tuple[int, str], np.ndarray] = {}
        self._fit = lru_cache(8)(self._fit_posterior)

    def retrain(self, history: History) -> None:
        super().retrain(history)
        self._anchors.refit(history)
        founders = {fix.anchor.view for fix in self._anchors.fixes.values()}
        self._priors = {key: prior for key, prior in self._priors.items() if key[0] in founders}

    def extract(self, view_id: int, visit: int, view: View) -> Percept:
        first_view = visit not in self._anchors.fixes
        fix = self._anchors.fix(visit, view_id)
        if view.parts and fix.location is None:
            return Percept(view_id, visit, view, sideways=0.0, note="centred on the taught part")
        if fix.anchor.lost and fix.location is None:
            return Percept(
                view_id, visit, view, note=f"registration unsure (match {fix.anchor.lost.match.correlation:.2f})"
            )
        # Keep-outs were marked at the first visit, so only an anchor that it founded knows where they are.
        is_taught_frame = all(fix.anchor.visit <= earlier.id for earlier in self.history.visits)
        sideways = 0.0 if view.parts else fix.placement.y if is_taught_frame else None
        if fix.location is None:
            return Percept(view_id, visit, view, sideways=sideways, note="the taught view")
        note = f"registered at y {fix.placement.y * 1000:+.0f} mm (match {fix.location.match.correlation:.2f})"
        return Percept(
            view_id, visit, view, _state_by_look(fix.location.by_state) if first_view else None, sideways, note
        )

    def decide(self, percept: Percept, action: str, purpose: Purpose) -> Decision:
        fix = self._anchors.fix(percept.visit, percept.view_id)
        posterior = self._posterior(fix.anchor, action)
        note = f"the best point is {posterior.confidence:.1%} sure"
        if purpose == Purpose.QUERY and self._is_done_here(fix.anchor, action, percept.visit):
            point = None
        else:
            asking = self._should_ask(fix.anchor, action, purpose, percept.visit)
            y, z = fix.placement.to_view(posterior.most_telling() if asking else posterior.best)
            point, note = self.nearest_touchable(percept, y, z), f"query; {note}" if asking else note
        shown = self.touchable(percept)
        shown = shown[self.rng(percept, action).permutation(len(shown))[:_SHOWN_POINTS]]
        scores = posterior.chance(fix.placement.to_mechanism(shown[:, 1:])) - min(0.5, posterior.confidence / 2)
        tried = [self._tried(fix, percept.view, action, success) for success in (True, False)]
        return Decision(percept.view_id, action, purpose, point, note, shown, scores, *tried)

    def unfinished_poses(self, action: str) -> list[int]:
        proven = [fix.anchor for fix in self._anchors.fixes.values() if fix.anchor.has_worked()]
        return [] if proven and self._has_converged(proven[-1], action) else self.poses_in_turn()

    def _is_sure(self, anchor: Anchor, action: str) -> bool:
        return self._posterior(anchor, action).confidence >= self.config.anchored.confidence

    def _is_settled(self, anchor: Anchor, action: str) -> bool:
        """Sure, and not on the strength of last misses that a dead lamp would explain as well."""
        return self._is_sure(anchor, action) and not self.history.unconfirmed

    def _confirming_visits(self, anchor: Anchor, action: str) -> set[int]:
        """The visits at which the action has worked close to what is now its best point."""
        best, near = self._posterior(anchor, action).best, np.array(self.skill.actions[action].expected_size) / 2
        outcomes = anchor.outcomes.get(action, ())
        return {o.visit for o in outcomes if o.success and (np.abs(best - (o.y, o.z)) <= near).all()}

    def _has_converged(self, anchor: Anchor, action: str) -> bool:
        fresh = self._confirming_visits(anchor, action) - {anchor.visit}
        return self._is_settled(anchor, action) and len(fresh) >= self.config.anchored.fresh_visits

    def _is_done_here(self, anchor: Anchor, action: str, visit: int) -> bool:
        """An action that is done still runs while its inverse, which only follows a success, has more to learn."""
        wanted = [action, *filter(anchor.has_worked, [self.history.inverse(action)])]
        return all(
            self._has_converged(anchor, name)
            or (self._is_settled(anchor, name) and visit in self._confirming_visits(anchor, name))
            for name in wanted
        )

    def _should_ask(self, anchor: Anchor, action: str, purpose: Purpose, visit: int) -> bool:
        """Until an action has worked, and whenever the mechanism must be moved, its best point is the one to try."""
        if purpose == Purpose.INVERSE and self.history.misses_in_a_row(visit, action) >= _INVERSE_QUERIES:
            return False
        return purpose != Purpose.PERFORM and anchor.has_worked(action) and not self._is_sure(anchor, action)

    def _tried(self, fix: Fix, view: View, action: str, success: bool) -> np.ndarray:
        places = [(o.y, o.z) for o in fix.anchor.outcomes.get(action, ()) if o.success == success]
        return view.lift_all(fix.placement.to_view(np.reshape(places, (-1, 2))))

    def _posterior(self, anchor: Anchor, action: str) -> Posterior:
        if (anchor.view, action) not in self._priors:
            self._priors[anchor.view, action] = self._centre_prior(anchor, action)
        lead = anchor.first_success if anchor.first_success and anchor.first_success[0] != action else None
        return self._fit(anchor.view, action, lead, self._evidence(anchor, action))

    def _evidence(self, anchor: Anchor, action: str) -> tuple[PlacedLabel, ...]:
        own, others = (anchor.outcomes.get(name, []) for name in (action, self.history.inverse(action)))
        if not self.skill.one_motion:
            return tuple(own)
        if not anchor.has_worked():
            # Whatever they were meant as, all these trials missed the one action that is possible.
            return tuple(label._replace(certain=True) for label in own + others)
        return *own, *(label._replace(success=False) for label in others if label.success)

    def _fit_posterior(
        self, founder: int, action: str, lead: tuple[str, PlacedLabel] | None, outcomes: tuple[PlacedLabel, ...]
    ) -> Posterior:
        prior = self._priors[founder, action]
        if lead:
            # The inverse found the mechanism first, which says roughly where this action works too.
            own, other = self.skill.actions[action], self.skill.actions[lead[0]]
            spread = np.hypot(own.expected_size, other.expected_size) / 2
            near = self._bells(self.guesses(action, (lead[1].y, lead[1].z)), spread)
            prior = prior / prior.sum() * near + 0.02 * near / near.sum()
        return Posterior(self._models[action], prior, outcomes, self._allowed)

    def _centre_prior(self, anchor: Anchor, action: str) -> np.ndarray:
        """Where the centre of the action's region may be, before any trial in this anchor."""
        size = np.array(self.skill.actions[action].expected_size)
        if anchor.lost is None:
            spread = np.hypot(1.3 * self.site.hint_spread, (0.0 if self.site.parts else 0.3 * size[0], 0.6 * size[1]))
            return self._bells(self.guesses(action), spread)
        old = self._posterior(anchor.lost.anchor, action)
        match = self._anchors.register(anchor.view, anchor.lost.references)
        belief = RegularGridInterpolator((match.shifts, match.shifts), match.belief.T, bounds_error=False, fill_value=0)
        prior = belief(match.placement.to_view(self._places - old.best))
        if anchor.lost.anchor.has_worked(action):
            prior *= 0.3 + self._likeness(anchor, old, size)
        cell = self._grid[1] - self._grid[0]
        near, far = (gaussian_filter(prior, blur * size / cell, mode="constant") for blur in (0.3, 2.0))
        return 0.9 * near + 0.1 * far + 1e-12

    def _bells(self, centres: np.ndarray, spread: np.ndarray) -> np.ndarray:
        """Student's t around each, whose heavy tails let the search widen when a guess was bad."""
        offsets = (self._places - centres[:, None, None]) / spread
        return ((1 + np.square(offsets).sum(axis=-1) / 4) ** -3).sum(axis=0)

    def _likeness(self, anchor: Anchor, old: Posterior, size: np.ndarray) -> np.ndarray:
        """From 0 to 1 over the grid: how much each place looks like one where the action used to work."""
        from .appearance import predicted_successes  # most commands never get here, and scikit-learn is slow to import

        assert anchor.lost is not None
        points = predicted_successes(self.problem, anchor.lost.anchor, old, self.load_view(anchor.view))
        cell = self._grid[1] - self._grid[0]
        edges = np.append(self._grid, self._grid[-1] + cell) - cell / 2
        counts, *_ = np.histogram2d(*anchor.lost.match.placement.to_mechanism(points[:, 1:]).T, bins=[edges, edges])
        density = gaussian_filter(counts, 0.5 * size / cell, mode="constant")
        return density / max(density.max(), 1e-9)


def _state_by_look(by_state: dict[str, float]) -> str | None:
    """A view that is nearly the image of one state's reference, and clearly not of the other's."""
    ranked = sorted(((correlation, state) for state, correlation in by_state.items()), reverse=True)
    if len(ranked) == 2 and ranked[0][0] > max(_SAME_LOOK, ranked[1][0] + _LOOK_MARGIN):
        return ranked[0][1]
    return None
