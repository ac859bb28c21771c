"""A guess at how many ways there are to finish a partial packing, learned along the way.

It has a factor for the outline of the free squares, and one for the pieces that are left. A poor
guess makes an estimate noisier, but does not bias it.
"""

import numpy as np

from automata.jit.records import Array
from tilepack.count.branching import TRAITS, Layout, Packings

_STAGES = 12  # parts of the board: smooth pieces fit better along its rim
_PACKINGS_PER_LESSON = 800
_RIDGE = 0.002
_MOST_WORTH = 7.0


class Guide:
    """Each piece with a set number of copies is a *sort*, and all the others are one more."""

    def __init__(self, layout: Layout, area: int) -> None:
        self._sizes, self._area, self._is_set = layout.sizes, area, layout.optional == 0
        sorts = len(self._sizes) + 1
        self._sort_of = np.where(self._is_set, np.arange(sorts - 1), sorts - 1)[layout.piece_of]
        self._other_size = 1 if self._is_set.all() else self._sizes[~self._is_set].mean()
        self._log_factorials = np.log(np.arange(area + 1).clip(1)).cumsum()
        self.worth = np.zeros(TRAITS)
        self._log_ease = np.zeros((_STAGES, sorts))
        self._fits, self._chances = np.zeros((2, _STAGES, sorts))
        self._spread, self._drift = np.zeros((TRAITS, TRAITS)), np.zeros(TRAITS)
        self._seen, self._lessons = 0.0, 0

    def priorities(
        self, covered: int, packings: Packings, branches: list[Array], is_learning: bool
    ) -> Array:
        """Of each branch: its weight, times the guess at its ways to finish."""
        traits, parents, ways, gains = branches
        stage, left = covered * _STAGES // self._area, packings.left * self._is_set
        others = np.ceil((self._area - covered - left @ self._sizes) / self._other_size)
        left = np.column_stack([left, others.astype(left.dtype)])
        # The pieces can come in any order, and each then fits in as many ways as its ease says.
        pieces, log_ease = left.sum(axis=1), self._log_ease[stage]
        log_orders = self._log_factorials[pieces] - self._log_factorials[left].sum(axis=1)
        scores = packings.log_weights + traits @ self.worth + left @ log_ease + log_orders
        shares = np.exp(scores - scores.max())
        shares /= shares.sum()
        sorts, fits = self._sort_of[ways], shares[parents] * np.exp(gains.clip(-60, 60))
        priorities = fits * left[parents, sorts] / pieces[parents] * np.exp(-log_ease)[sorts]
        if is_learning and priorities.any():
            self._fits[stage] += np.bincount(sorts, fits, len(log_ease))
            self._chances[stage] += shares @ (left > 0)
            self._learn_outlines(traits, shares, np.bincount(parents, priorities, len(shares)))
        return np.asarray(priorities + 1e-200)  # nothing may be ruled out

    def _learn_outlines(self, traits: Array, shares: Array, following: Array) -> None:
        """Newton's method, towards a guess for each packing that is the sum for its branches."""
        seen, deviations = 1 / (shares @ shares), traits - shares @ traits
        self._spread += seen * (deviations.T * shares) @ deviations
        self._drift += seen * following / following.sum() @ deviations
        self._seen += seen
        if self._seen > _PACKINGS_PER_LESSON:
            step = np.linalg.solve(self._spread + _RIDGE * self._seen * np.eye(TRAITS), self._drift)
            step /= max(1, np.abs(step).max(), self._lessons / 10)
            worth = self.worth + step
            self.worth = worth / max(1, np.abs(worth).max() / _MOST_WORTH)
            self._spread[:], self._drift[:], self._seen = 0, 0, 0
            self._lessons += 1

    def learn_ease(self) -> None:
        """How readily each sort fits, on average over the stages that are still to come."""
        overall = (self._fits.sum(axis=0) + 1e-3) / (self._chances.sum(axis=0) + 1e-3)
        prior = self._chances.mean(axis=0) / 5 + 1e-9
        ease = (self._fits + prior * overall) / (self._chances + prior)
        ease /= ease.sum(axis=1, keepdims=True)
        self._log_ease = np.log(ease[::-1].cumsum(axis=0)[::-1])
        self._fits *= 0.8  # the first outlines were poorly judged
        self._chances *= 0.8
