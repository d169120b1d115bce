"""What a place where the action works looks like, for views that cannot be registered."""

import numpy as np

from ...perception.features import Descriptor, sample_candidates
from ...perception.view import View
from .anchors import Anchor
from .learner import Problem
from .region import Posterior
from .svm import SuccessSvm

_VIEWS, _EXAMPLES_PER_CLASS = 4, 60


def predicted_successes(problem: Problem, anchor: Anchor, posterior: Posterior, view: View) -> np.ndarray:
    """The view's points that look like those where the action works. Empty if the anchor offers too little to learn.

    The anchor's views share a frame, so the posterior labels every point of each, not only the few that were tried.
    """
    rng = np.random.default_rng(anchor.view)
    examples = []
    for index in np.unique(np.linspace(0, len(anchor.views) - 1, _VIEWS).astype(int)):
        view_id, placement = anchor.views[index]
        stored = problem.load_view(view_id)
        chances = posterior.chance(placement.to_mechanism(stored.touchable[:, 1:]))
        works = stored.touchable[chances > 0.8 * posterior.confidence]
        fails = stored.touchable[chances < 0.1]
        if len(works) and len(fails):
            points = np.vstack([rng.choice(works, _EXAMPLES_PER_CLASS), rng.choice(fails, 3 * _EXAMPLES_PER_CLASS)])
            examples.append((stored.picture, points))
    if not examples or len(view.touchable) == 0:
        return np.empty((0, 3))
    descriptor = Descriptor(examples[0][0], examples[0][1], problem.config.features)
    features = np.vstack([descriptor.describe(*example) for example in examples])
    successes = np.tile(np.arange(4 * _EXAMPLES_PER_CLASS) < _EXAMPLES_PER_CLASS, len(examples))
    candidates = sample_candidates(view.touchable, np.array(problem.site.hint), problem.config.features, rng)
    svm = SuccessSvm(features, successes, problem.config.gamma)
    return candidates[svm.score(descriptor.describe(view.picture, candidates)) > 0]
