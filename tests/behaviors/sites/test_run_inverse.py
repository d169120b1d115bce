from dataclasses import replace

import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import DECISION
from etude.behaviors.sites.trial import RunBehavior, RunInverse
from etude.learning.history import Purpose


@pytest.mark.parametrize(("purpose", "presses"), [(Purpose.INVERSE, 1), (Purpose.QUERY, 0)])
def test_runs_only_a_decision_to_put_the_mechanism_back(stage, purpose, presses):
    stage[DECISION] = replace(stage.before(RunBehavior)[DECISION], purpose=purpose)
    assert stage.tick_to_end(leaf := RunInverse()) == (Status.SUCCESS if presses else Status.FAILURE)
    assert (len(stage.robot.presses), leaf.reason) == (presses, None)
