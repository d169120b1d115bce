from py_trees.common import Status

from etude.behaviors.sites.goals import AttemptsLeft


def test_fails_once_the_visit_has_had_its_attempts(taught):
    taught.set_budgets(attempts=2)
    for misses, status in ((1, Status.SUCCESS), (2, Status.FAILURE)):
        taught.miss(misses)
        assert taught.tick_to_end(AttemptsLeft()) == status
