"""What the trees rely on from every learner, and then what sets each apart. The rocker is drawn, and has no physics."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from walls import wall_view

from etude.learning.history import History, Purpose, Sighting, Trial, Verdict, Visit
from etude.learning.locations.learner import NothingToTouch, Problem
from etude.learning.locations.registry import LEARNERS, learner_type
from etude.learning.locations.svm import SuccessSvm
from etude.learning.site import KeepOut, Site, TouchVolume
from etude.perception.features import Descriptor
from etude.perception.geometry import Pose2D
from etude.perception.view import View
from etude.robot_config.config import load_config
from etude.robot_config.errors import BadInput

CONFIG = load_config()
FEATURES = CONFIG.learning.features.model_copy(update={"candidates": 500, "patch": 9})
LEARNING = CONFIG.learning.model_copy(update={"features": FEATURES, "random_trials": 30})
POSE = Pose2D(0, 0, 0)
SITE = Site("light", "rocker", POSE, 1.2, POSE, (POSE,) * 4, TouchVolume((0, 0, 0), 0.15), 0.01)
ACTIONS = ("on", "off")

every_learner = pytest.mark.parametrize("name", LEARNERS)


class Lesson:
    """A learner before a rocker that lies somewhere else on each visit."""

    def __init__(self, name, history=None, views=(), site=SITE):
        self.name, self.views = name, list(views)
        self.learner = learner_type(name)(Problem(site, CONFIG.skills.rocker, LEARNING, self.views.__getitem__))
        self.learner.retrain(history or History(ACTIONS))

    @property
    def history(self):
        return self.learner.history

    def fresh(self, **changes):
        """Another learner of the same kind, which is given only the history and the views."""
        return Lesson(self.name, self.history, self.views, **changes)

    def arrive(self, place, pose=None, view=None):
        self.place, self.visit = place, len(self.history.visits)
        self.view = view or wall_view(place, seed=self.visit)
        self._update(visits=(*self.history.visits, Visit(self.visit, pose, 0, 0)))
        return self

    def decide(self, action, purpose):
        self.views.append(self.view)
        self.percept = self.learner.extract(len(self.views) - 1, self.visit, self.view)
        sighting = Sighting(self.percept.view_id, self.visit, self.history.inverse(action), None)
        self._update(sightings=(*self.history.sightings, sighting))
        return self.learner.decide(self.percept, action, purpose)

    def works(self, action, point):
        y, z = np.subtract(point[1:], self.place)
        return bool(abs(y) < 0.022 and 0.004 < (z if action == "on" else -z) < 0.045)

    def attempt(self, action, purpose):
        """Whether it worked, or None if the learner had nothing to ask."""
        if (point := self.decide(action, purpose).point) is None:
            return None
        trials, verdict = self.history.trials, Verdict(self.works(action, point))
        trial = Trial(len(trials), self.visit, self.percept.view_id, action, purpose, point, 0, verdict)
        self._update(trials=(*trials, trial))
        return verdict.success

    def teach(self):
        self.arrive((0.008, -0.005))
        action = "on"
        while not all(map(self.learner.is_seeded, ACTIONS)):
            assert len(self.history.trials) < 80
            action = self.history.inverse(action) if self.attempt(action, Purpose.SEED) else action
        return self

    def practise(self):
        rng = np.random.default_rng(0)
        while poses := self.learner.unfinished_poses("on"):
            assert len(self.history.visits) < 60
            self.arrive((rng.normal(0, 0.025), 0), poses[0])
            for asked in range(6):
                if (worked := self.attempt("on", Purpose.QUERY)) is None:
                    if asked == 0:
                        *earlier, visit = self.history.visits
                        self._update(visits=(*earlier, replace(visit, settled="on")))
                    break
                if worked and not any(self.attempt("off", Purpose.INVERSE) for _ in range(16)):
                    break
        return self

    def _update(self, **changes):
        self.learner.retrain(replace(self.history, **changes))


@cache
def taught(name):
    return Lesson(name).teach()


@cache
def practised(name):
    return taught(name).fresh().practise()


def assert_same(first, second):
    assert first.point == second.point
    np.testing.assert_equal(first.scores, second.scores)


def test_an_unknown_learner_is_refused_with_the_nearest_name():
    with pytest.raises(BadInput, match="did you mean anchored"):
        learner_type("anchord")


@every_learner
def test_with_no_trials_it_is_unseeded_and_tries_near_the_first_guess(name):
    lesson = Lesson(name).arrive((0, 0))
    assert not lesson.learner.is_seeded("on")
    assert lesson.learner.unfinished_poses("on") == [0, 1, 2, 3]
    assert lesson.decide("off", Purpose.SEED).point == pytest.approx((0, 0, -0.025), abs=0.03)


@every_learner
def test_after_practice_both_actions_work_where_they_were_taught(name):
    lesson = practised(name).fresh().arrive((0.008, -0.005))
    assert lesson.learner.unfinished_poses("on") == []
    assert [lesson.attempt(action, Purpose.PERFORM) for action in ACTIONS] == [True, True]


@every_learner
def test_only_the_blind_one_misses_a_rocker_that_is_not_where_the_map_says(name):
    for place in ((0.06, 0.0), (-0.05, 0.0)):
        assert practised(name).fresh().arrive(place).attempt("on", Purpose.PERFORM) == (name != "blind")


@every_learner
def test_a_decision_depends_only_on_the_history_and_the_views(name):
    lesson = taught(name).fresh().arrive((0.02, 0), pose=0)
    lesson.attempt("on", Purpose.QUERY)
    first = lesson.decide("off", Purpose.INVERSE)
    assert_same(first, lesson.learner.decide(lesson.percept, "off", Purpose.INVERSE))
    assert_same(first, lesson.fresh().learner.decide(lesson.percept, "off", Purpose.INVERSE))


@every_learner
def test_it_forgets_trials_that_the_history_has_lost(name):
    lesson = practised(name).fresh()
    lesson.arrive((0.02, 0)).decide("on", Purpose.PERFORM)
    lesson.learner.retrain(replace(lesson.history, trials=()))
    assert not lesson.learner.is_seeded("on")
    assert_same(*(each.learner.decide(lesson.percept, "on", Purpose.SEED) for each in (lesson, lesson.fresh())))


@every_learner
@pytest.mark.parametrize("purpose", [Purpose.SEED, Purpose.INVERSE, Purpose.PERFORM])
def test_it_always_answers_but_never_inside_a_keep_out_even_one_over_its_best_place(name, purpose):
    volume = replace(SITE.volume, keep_outs=(KeepOut((0, 0.008, 0.02), 0.02),))
    lesson = practised(name).fresh(site=replace(SITE, volume=volume)).arrive((0.008, -0.005))
    decision = lesson.decide("on", purpose)
    assert volume.pinned(lesson.percept.sideways).allows([decision.point, *decision.candidates]).all()
    assert len(decision.scores) == len(decision.candidates)


@every_learner
def test_a_view_with_no_surface_in_the_volume_has_nothing_to_touch(name):
    with pytest.raises(NothingToTouch):
        taught(name).fresh().arrive((0, 0), view=wall_view((0, 0), depth=0.3)).decide("on", Purpose.PERFORM)


@every_learner
def test_a_black_picture_still_gives_a_point_in_the_volume(name):
    lesson = practised(name).fresh().arrive((0, 0), view=wall_view(light=0))
    assert SITE.volume.allows(lesson.decide("on", Purpose.PERFORM).point)


def test_the_papers_learner_is_seeded_by_a_success_and_a_failure_of_each_action():
    history = taught("paper").history
    for action in ACTIONS:
        assert {label.success for label in history.labels(action)} == {True, False}
    successes = tuple(trial for trial in history.trials if trial.verdict.success)
    assert not Lesson("paper", replace(history, trials=successes)).learner.is_seeded("on")


def test_the_papers_query_is_the_candidate_closest_to_the_boundary():
    decision = taught("paper").fresh().arrive((0.02, 0)).decide("on", Purpose.QUERY)
    assert decision.point == tuple(decision.candidates[np.argmin(np.abs(decision.scores))])


@pytest.mark.parametrize(("scores", "query"), [([1.4, -0.9, 0.95], 1), ([1.4, -1.01, 1.1], None)])
def test_the_papers_learner_asks_only_while_a_point_is_closer_than_every_support_vector(scores, query):
    classifier = SuccessSvm(np.array([[0.0], [9.0]]), np.array([True, False]), 1.0)
    assert Lesson("paper").learner.query(None, "on", np.array(scores), classifier) == query


def test_the_papers_learner_converges_for_each_practice_pose_and_action_apart():
    visits = (Visit(0, 0, 0, 0, "on"), Visit(1, 1, 0, 0), Visit(2, 2, 0, 0, "off"))
    learner = Lesson("paper", History(ACTIONS, visits)).learner
    assert (learner.unfinished_poses("on"), learner.unfinished_poses("off")) == ([3, 1, 2], [3, 0, 1])


def test_the_papers_learner_acts_in_the_thick_of_its_predicted_successes():
    decision = practised("paper").fresh().arrive((0.02, 0)).decide("on", Purpose.PERFORM)
    predicted = decision.candidates[decision.scores > 0]
    assert decision.point == pytest.approx(np.median(predicted, axis=0), abs=0.01)


def test_random_queries_stop_after_their_fixed_number():
    assert sum(trial.action == "on" for trial in practised("random").history.trials) == LEARNING.random_trials


@pytest.mark.parametrize("name", ["blind", "template"])
def test_the_baselines_that_repeat_a_success_do_not_practise(name):
    assert practised(name).history == taught(name).history


def test_the_anchored_learner_converges_only_after_successes_on_two_fresh_visits():
    lesson = practised("anchored")
    for action in ACTIONS:
        assert len({label.trial.visit for label in lesson.history.labels(action) if label.success} - {0}) >= 2
    assert len(lesson.history.trials) <= 30


def test_the_anchored_learner_says_how_far_aside_the_mechanism_is_or_that_it_is_unsure():
    found, lost = (practised("anchored").fresh().arrive((0.048, 0), view=view) for view in (None, wall_view()))
    for lesson in (found, lost):
        lesson.decide("on", Purpose.PERFORM)
    assert found.percept.sideways == pytest.approx(0.04, abs=0.001)
    assert lost.percept.sideways is None
    assert "unsure" in lost.percept.note


def test_the_anchored_learner_finds_an_unrecognisable_rocker_within_ten_trials_and_remembers_it():
    def replaced(place):
        return View(wall_view(place, scale=1.7, turn=0.6).picture, wall_view().cloud)

    lesson = practised("anchored").fresh().arrive((0.05, 0), view=replaced((0.05, 0)))
    assert any(lesson.attempt("on", Purpose.PERFORM) for _ in range(10))
    assert lesson.arrive((-0.04, 0), view=replaced((-0.04, 0))).attempt("on", Purpose.PERFORM)


def test_the_papers_features_are_extracted_before_the_query(monkeypatch):
    lesson = practised("paper").fresh().arrive((0.008, -0.005))
    percept = lesson.learner.extract(len(lesson.views), lesson.visit, lesson.view)
    monkeypatch.setattr(Descriptor, "describe", None)
    assert len(lesson.learner.decide(percept, "on", Purpose.PERFORM).scores)
