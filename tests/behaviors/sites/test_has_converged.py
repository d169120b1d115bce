from py_trees.common import Status

from etude.behaviors.sites.agenda import HasConverged
from etude.behaviors.sites.context import SITE
from etude.trees.practice import practice_tree


def test_fails_until_both_actions_have_converged(taught):
    taught[SITE] = site = taught.store.site("light")
    assert taught.tick_to_end(HasConverged()) == Status.FAILURE
    taught.run(practice_tree(["light"], taught.budgets))
    taught[SITE] = site
    assert taught.tick_to_end(HasConverged()) == Status.SUCCESS


def test_interruption_cancels_the_computation(stage):
    assert stage.before().interrupt_computation(HasConverged())
