import pytest
from hypothesis import given, strategies as st

from etude.learning.history import History, Purpose, Review, Sighting, Trial, Verdict, Visit

POINT = (0.0, 0.0, 0.0)


def history(*steps):
    """One visit. A string or None is a view in that state, and a pair is a trial's action and verdict."""
    sightings, trials = [], []
    for step in steps:
        if isinstance(step, tuple):
            action, success, *review = step
            verdict = None if success is None else Verdict(success, state=action if success else None)
            trials.append(
                Trial(len(trials), 1, len(sightings) - 1, action, Purpose.QUERY, POINT, 0.0, verdict, None, *review)
            )
        else:
            sightings.append(Sighting(len(sightings), 1, step, None))
    return History(("on", "off"), (Visit(1, None, 0.0, 0.0),), tuple(sightings), tuple(trials))


@pytest.mark.parametrize(
    ("steps", "labels"),
    [
        (["off", ("on", True), "on"], [(True, True)]),
        (["off", ("on", False), "off"], [(False, True)]),
        pytest.param(["off", ("on", True), "off"], [], id="the next view disputes a success"),
        pytest.param(["off", ("on", False), "on"], [], id="the next view disputes a miss"),
        pytest.param(["on", ("on", False), "on"], [], id="it had nothing to do"),
        pytest.param([None, ("on", False), None], [(False, False)], id="it may have had nothing to do"),
        pytest.param([None, ("on", False), None, ("off", True), "off"], [], id="hindsight shows that it had not"),
        pytest.param(["off", ("on", None)], [], id="cut short"),
        pytest.param(["off", ("on", False, Review.SUCCESS), "off"], [(True, True)], id="a person's word stands"),
        pytest.param(["off", ("on", True, Review.DROPPED), "on"], [], id="dropped"),
    ],
)
def test_which_verdicts_become_labels(steps, labels):
    assert [(label.success, label.certain) for label in history(*steps).labels("on")] == labels


def test_a_run_of_misses_is_suspect_sooner_where_misses_are_rare():
    def shortest_suspect_run(*earlier):
        return next(n for n in range(200) if not history(None, *earlier, *[("on", False)] * n).misses_are_chance())

    both = [("on", True), ("off", True)]
    assert shortest_suspect_run(*both * 10) == 3
    assert 30 < shortest_suspect_run(*[("on", False)] * 30, *both) < 60


def test_misses_are_never_suspect_before_both_actions_have_worked():
    assert history(None, ("on", True), *[("off", False)] * 50).misses_are_chance()


views = st.sampled_from(["on", "off", None])
trials = st.tuples(
    st.sampled_from(["on", "off"]), st.sampled_from([True, False, None]), st.sampled_from([None, *Review])
)


@given(st.lists(st.one_of(views, trials), max_size=20))
def test_a_label_never_says_other_than_the_verdict_as_it_stands(steps):
    past = history(None, *steps)
    for action in past.actions:
        assert all(label.success is label.trial.worked for label in past.labels(action))
    assert not any(trial.worked or trial.review for trial in past.unconfirmed)
