"""Keep-outs against the simulator's own contacts, under the worst localisation that they are meant to bear."""

import math
import tempfile
from pathlib import Path

import numpy as np
from hypothesis import example, given, settings, strategies as st
from simulated import CONFIG, LAB

from etude.app.rigs.sim import SimRig
from etude.app.session import Session
from etude.learning.site import KeepOut
from etude.learning.store.workspace import Workspace
from etude.perception.geometry import Pose2D
from etude.robots.sim.robot import SimRobot

RADIUS = 0.04
FEW_TRIALS = CONFIG.robot.budgets.model_copy(update={"seed_trials": 4, "attempts": 2})
QUICK = CONFIG.model_copy(update={"robot": CONFIG.robot.model_copy(update={"budgets": FEW_TRIALS})})


class LostRobot(SimRobot):
    """Errs by 15 cm on each arrival, each time the opposite way, and notes every contact with the room."""

    def __init__(self, bearing):
        self.bearing, self.contacts = bearing, []
        super().__init__(LAB, CONFIG.simulator, seed=3)
        self._arm.after_step = self.note_contacts

    def place(self, believed):
        super().place(believed)
        self.bearing += math.pi
        error = 0.15 * math.cos(self.bearing), 0.15 * math.sin(self.bearing)
        self.world.base = Pose2D(believed.x + error[0], believed.y + error[1], self.world.base.yaw)

    def note_contacts(self):
        model, contacts = self.world.model, self.world.data.contact
        is_robot = model.body_rootid[model.geom_bodyid[contacts.geom]] == model.body("base_footprint").id
        self.contacts.extend(contacts.pos[is_robot.sum(axis=1) == 1].copy())


def teach_and_do(name, centre, bearing):
    robot = LostRobot(bearing)
    with tempfile.TemporaryDirectory() as folder, Workspace(Path(folder), write=True) as workspace:
        session = Session(SimRig(robot, 3, 0.01, workspace), workspace, QUICK, "anchored")
        taught = session.teach(name, name, keep_outs=[KeepOut(tuple(centre), RADIUS)])
        if session.store.names():
            session.do(name, session.context.skills[name].actions[0])
    return taught, np.linalg.norm(np.reshape(robot.contacts, (-1, 3)) - centre, axis=1)


@settings(max_examples=4)
@given(st.sampled_from(["rocker", "toggle"]), st.floats(-0.3, 0.3), st.floats(-0.16, 0.16), st.floats(0, math.tau))
@example("rocker", 0.0, 0.0, 0.0)
@example("rocker", 0.0, 0.0, math.pi)
@example("rocker", 0.0, 0.02, math.pi / 2)
def test_the_hand_never_touches_anything_inside_a_keep_out(name, along, up, bearing):
    _, distances = teach_and_do(name, np.add(LAB.mechanisms[name].position, (0, along, up)), bearing)
    assert (distances > RADIUS).all()


def test_a_toggle_is_taught_and_its_stroke_stops_short_of_a_keep_out_below_it():
    taught, distances = teach_and_do("toggle", np.add(LAB.mechanisms["toggle"].position, (0, 0, -0.14)), 0.0)
    assert taught.succeeded, taught.reason
    assert RADIUS < distances.min() < 0.12
