from py_trees.common import Status

from etude.behaviors.sites.agenda import BeginPractice, HaveConverged
from etude.behaviors.sites.context import AGENDA, SITE
from etude.behaviors.sites.visit import BeginVisit
from etude.trees.practice import practice_tree


def begin(stage):
    stage.tick_to_end(BeginPractice(["light"]))
    return stage


def test_succeeds_after_practice_and_empties_the_agenda(stage):
    stage.before().run(practice_tree(["light"], stage.budgets))
    assert begin(stage).tick_to_end(HaveConverged()) == Status.SUCCESS
    assert stage[AGENDA].sites == ()


def test_fails_naming_the_site_to_practise(stage):
    assert begin(stage.before(BeginVisit)).tick_to_end(HaveConverged()) == Status.FAILURE
    assert stage[SITE].name == "light"


def test_interruption_cancels_the_computation(stage):
    assert begin(stage.before()).interrupt_computation(HaveConverged())
