"""A site's learner with no robot and no tree, for commands that only read or correct a workspace."""

from collections.abc import Callable, Mapping
from typing import Any

from ...behaviors.skills import load_skills
from ...learning.history import Review
from ...learning.locations.learner import Learner
from ...learning.locations.registry import DEFAULT_LEARNER, learner_type
from ...learning.store.sites import SiteStore
from ...learning.store.workspace import Workspace
from ...robot_config.config import Config
from ..runs.decisions import UNREADABLE, why_unreadable


def learner_name(workspace: Workspace) -> str:
    return workspace.recall("learner") or DEFAULT_LEARNER


def untrained_learner(workspace: Workspace, name: str, config: Config) -> Learner[Any]:
    store = SiteStore(workspace)
    site = store.site(name)
    skill = load_skills(config.skills)[site.skill]
    return learner_type(learner_name(workspace))(store.problem(site, skill.config, config.learning))


def review_and_refit(
    workspace: Workspace, reviews: Mapping[int, Review | None], config: Config, warn: Callable[[str], None]
) -> None:
    """Applies a person's reviews, and notes which actions are converged in their light."""
    store = SiteStore(workspace)
    sites = {trial: store.site_of_trial(trial) for trial in reviews}
    learners = {site: untrained_learner(workspace, site, config) for site in set(sites.values())}
    store.review(reviews)
    for site, learner in learners.items():
        history = store.history(site)
        # The last known state rests on the last verdict.
        if (last := history.trials[-1].id) in reviews:
            store.doubt_state(site, reviews[last] is not None)
        try:
            store.note_converged(site, learner.converged_on(history))
        except UNREADABLE as error:
            # Dropping a lost view's trials is how a person mends this, so the review stands.
            warn(f"the correction is stored, but {site} could not be refitted: {why_unreadable(error)}")
