import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import VERDICT
from etude.behaviors.sites.neighbour import NeighboursUndisturbed
from etude.behaviors.sites.trial import RecordTrial
from etude.learning.history import Verdict


@pytest.mark.parametrize(("neighbour", "status"), [(None, Status.SUCCESS), ("on", Status.FAILURE)])
def test_fails_while_a_neighbour_is_out_of_place(stage, neighbour, status):
    stage.before(RecordTrial)[VERDICT] = Verdict(False, neighbour=neighbour)
    assert stage.before().tick_to_end(NeighboursUndisturbed()) == status


def test_stopping_changes_nothing(stage):
    assert stage.before().changes_nothing_when_stopped(NeighboursUndisturbed())
