"""The quickest ways between the states of a repertoire, and the walks that a plan chooses among."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from ...robot_config.attributes import ExploratoryAction, Repertoire

_MOST_GOALS, _MOST_WALKS = 3, 2_000
"""A large repertoire gets a shorter look ahead."""


@dataclass(frozen=True)
class Route:
    actions: tuple[str, ...]
    seconds: float


def expected_seconds(action: ExploratoryAction) -> float:
    """The time that an action takes on average, if it is repeated until it works."""
    return action.seconds / action.success


def routes_from(start: str, repertoire: Repertoire) -> dict[str, Route]:
    """The quickest route to each state that can be reached from `start`."""
    routes = {start: Route((), 0.0)}
    improved = [start]
    for state in improved:
        for name, action in repertoire.legal(state).items():
            route = Route((*routes[state].actions, name), routes[state].seconds + expected_seconds(action))
            if action.target not in routes or route.seconds < routes[action.target].seconds:
                routes[action.target] = route
                improved.append(action.target)
    return routes


class Walks:
    """The ways on from a state that take in a few sensing actions, each by the quickest route.

    Of those that begin alike and sense the same, only the quickest is kept. Arrays have a row for each walk.
    """

    def __init__(self, state: str, repertoire: Repertoire) -> None:
        sensing = repertoire.sensing()
        routes = {each: routes_from(each, repertoire) for each in repertoire.states()}
        quickest: dict[tuple[str, frozenset[str]], float] = {}
        frontier = [(state, Route((), 0.0))]
        for _ in range(_MOST_GOALS):
            if len(frontier) * len(sensing) > _MOST_WALKS:
                break
            walks, frontier = frontier, []
            for (reached, walk), goal in product(walks, sensing):
                action = repertoire.actions[goal]
                if goal not in walk.actions and (route := routes[reached].get(action.source)):
                    actions = *walk.actions, *route.actions, goal
                    seconds = walk.seconds + route.seconds + expected_seconds(action)
                    key = actions[0], frozenset(actions).intersection(sensing)
                    if seconds < quickest.get(key, np.inf):
                        quickest[key] = seconds
                        frontier.append((action.target, Route(actions, seconds)))
        keys = sorted(quickest, key=lambda key: key[0])
        self.first_actions = [first for first, _ in keys]
        firsts, self._starts = np.unique(self.first_actions, return_index=True)
        self._firsts: list[str] = firsts.tolist()
        self.seconds = np.array([quickest[key] for key in keys])
        taken = [[name in sensed for name in sensing] for _, sensed in keys]
        self.senses = np.array(taken, float).reshape(len(keys), len(sensing))
        """Which of the repertoire's sensing actions it takes."""

    def best_by_first_action(self, values: np.ndarray) -> dict[str, float]:
        best = np.maximum.reduceat(values, self._starts).tolist() if self._firsts else []
        return dict(zip(self._firsts, best, strict=True))


class Atlas(dict[str, Walks]):
    """A repertoire's walks from each state, found when they are first needed."""

    def __init__(self, repertoire: Repertoire) -> None:
        self._repertoire = repertoire

    def __missing__(self, state: str) -> Walks:
        return self.setdefault(state, Walks(state, self._repertoire))
