from py_trees.common import Status

from etude.behaviors.sites.agenda import BeginPractice, IsAgendaEmpty, ReviewAgenda
from etude.behaviors.sites.context import AGENDA, SITE
from etude.behaviors.sites.visit import BeginVisit
from etude.trees.practice import practice_tree


def begin(stage):
    stage.tick_to_end(BeginPractice(["light"]))
    return stage


def test_succeeds_after_practice_and_empties_the_agenda(stage):
    stage.before().run(practice_tree(["light"]))
    assert begin(stage).tick_to_end(ReviewAgenda()) == Status.SUCCESS
    assert stage[AGENDA].sites == ()
    assert stage.tick_to_end(IsAgendaEmpty()) == Status.SUCCESS


def test_names_the_site_to_practise(stage):
    assert begin(stage.before(BeginVisit)).tick_to_end(ReviewAgenda()) == Status.SUCCESS
    assert stage[SITE].name == "light"
    assert stage.tick_to_end(IsAgendaEmpty()) == Status.FAILURE


def test_interruption_cancels_the_computation(stage):
    assert begin(stage.before()).interrupt_computation(ReviewAgenda())
