import numpy as np

from etude.app.display.pictures import overlay
from etude.learning.history import Purpose
from etude.learning.locations.learner import Decision
from etude.perception.camera import Camera
from etude.perception.view import Picture, View

VIEW = View(
    Picture(np.full((800, 800, 3), 150, np.uint8), Camera(800, 800, 800, 800, 400, 400), np.eye(4)), np.empty((0, 3))
)
POINTS = np.mgrid[0:0.3:40j, -0.3:0:40j, 1:1:1j].reshape(3, -1).T
"""Off the picture's centre, so that the cropping matters."""


def test_the_mean_of_past_successes_is_a_blue_dot():
    successes = np.array([(0.1, -0.15, 1.0), (0.2, -0.15, 1.0)])
    picture = overlay(VIEW, Decision(1, "on", Purpose.QUERY, None, "", successes=successes), POINTS)
    dot = np.argwhere((picture[..., 2] > 240) & (picture[..., 0] < 60))
    assert np.abs(dot - np.divide(picture.shape[:2], 2)).max() < 10


def test_scores_and_the_choice_are_drawn_where_their_points_lie():
    """Success is predicted on the left."""
    picture = overlay(VIEW, Decision(1, "on", Purpose.QUERY, (0.15, -0.15, 1.0), "", POINTS, 0.15 - POINTS[:, 0]))
    red, _, blue = picture.astype(int).transpose(2, 0, 1)
    assert (blue - red)[200:440, 150:250].mean() > 40
    assert (red - blue)[200:440, 400:500].mean() > 40
    sights = np.argwhere((blue > 240) & (red < 60))
    assert np.abs(sights.mean(axis=0) - np.divide(picture.shape[:2], 2)).max() < 10
