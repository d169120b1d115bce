import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import VERDICT
from etude.behaviors.sites.goals import HasWorked
from etude.behaviors.sites.trial import RecordTrial
from etude.learning.history import Verdict


@pytest.mark.parametrize(("success", "status"), [(True, Status.SUCCESS), (False, Status.FAILURE)])
def test_follows_the_verdict(stage, success, status):
    stage.before(RecordTrial)[VERDICT] = Verdict(success)
    assert stage.before().tick_to_end(HasWorked()) == status


def test_stopping_changes_nothing(stage):
    assert stage.before().changes_nothing_when_stopped(HasWorked())
