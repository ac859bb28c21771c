"""The threads that share a busy generation, each with a stretch of the restless tiles."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial
from typing import Any, NamedTuple, cast

import numpy as np

from automata.jit.bundles import Pinned
from automata.jit.compiled import address_of
from automata.jit.records import copy_of, raw_bytes
from automata.local import generation
from automata.local.bidding import claim_the_rest
from automata.local.field import EVERYWHERE, Field
from automata.local.generation import Phases
from automata.local.new_field import own_parts
from automata.local.sight import survey, wake_all_in_sight
from automata.rules.lifecycle import NOWHERE

Kernel = Callable[..., None]


class Rule(NamedTuple):
    """Kernels that take a field and the memory, which is a record of the rule's options."""

    bid: Kernel
    survey: Kernel
    memory: Any
    explain: Callable[[Any, Exception | None], Exception] | None = None
    """Makes an error from the memory as a call has left it, if that failed or changed it."""


class Hand:
    """One thread's field, and its copy of the rule's memory."""

    def __init__(self, field: Field, rule: Rule, addresses: list[int]) -> None:
        self.field, self.pinned = field, cast(Field, Pinned(field))
        self._rule, self._memory = rule, copy_of(rule.memory)
        self.phases = Phases._make([*addresses, raw_bytes(self._memory).ctypes.data])

    def call(self, kernel: Kernel, *arguments: object) -> None:
        failure, original = None, raw_bytes(self._rule.memory)
        raw_bytes(self._memory)[:] = original
        try:
            kernel(*arguments)
        except Exception as error:
            failure = error
        if self._rule.explain and (raw_bytes(self._memory) != original).any():
            raise self._rule.explain(self._memory, failure) from failure
        if failure:
            raise failure

    def run(self, phase: int) -> None:
        if phase != NOWHERE:
            self.call(generation.run_phase, self.pinned, phase, self.phases.memory)


class Crew:
    """Between generations, the leader's field holds all the restless tiles and all changes."""

    def __init__(self, field: Field, rule: Rule) -> None:
        wake = None if rule.survey is survey else wake_all_in_sight
        kernels = rule.bid, generation.settle, wake, rule.survey
        addresses = [address_of(each, field, rule.memory) if each else NOWHERE for each in kernels]
        self._new_hand = partial(Hand, rule=rule, addresses=addresses)
        self.leader = self._new_hand(field)
        self._hands = [self.leader]
        # By process too, since a fork inherits no threads.
        self._pool_of = cache(lambda jobs, _process: ThreadPoolExecutor(jobs))

    def make_generations(self, books: Any, jobs: int, goes_on: Callable[[], bool]) -> None:
        field, pool = self.leader.field, self._pool_of(jobs, os.getpid())
        while len(self._hands) < jobs:
            self._hands.append(self._new_hand(field._replace(**own_parts(len(field.bids)))))

        def lead() -> None:
            while goes_on():
                generation.draw_key(books, self.leader.pinned)
                self._share_generation(pool, self._hands[:jobs])
                generation.end_generation(books, self.leader.pinned)

        leading = pool.submit(lead)  # this thread only waits, as Ctrl-C lands in it
        try:
            leading.result()
        finally:
            wait([leading])

    def _share_generation(self, pool: ThreadPoolExecutor, hands: list[Hand]) -> None:
        field, others = self.leader.field, hands[1:]
        own, *shares = np.array_split(field.restless[: field.lane.restless], len(hands))
        field.lane.restless = len(own)
        for hand, share in zip(others, shares, strict=True):
            hand.field.restless[: len(share)], hand.field.lane.restless = share, len(share)
        # The list keeps roughly to the order of the board.
        bounds = [
            0,
            *sorted(int(share[0]) if len(share) else EVERYWHERE for share in shares),
            EVERYWHERE,
        ]
        for hand, start, stop in zip(hands, bounds, bounds[1:], strict=False):
            lane = hand.field.lane
            lane.own_start, lane.own_stop, lane.put_off = start, stop, 0
        helping = []
        try:
            for phase in filter(None, self.leader.phases[:-1]):
                helping = [pool.submit(hand.run, phase) for hand in others]
                self.leader.run(phase)
                for each in helping:
                    each.result()
                for hand in hands if phase == self.leader.phases.bid else ():
                    claim_the_rest(hand.pinned)
        finally:  # what a failing rule has changed must be counted too
            wait(helping)
            self._gather(others)

    def _gather(self, others: list[Hand]) -> None:
        field = self.leader.field
        field.lane.own_stop = EVERYWHERE
        for other in (hand.field for hand in others):
            start, count = field.lane.restless, other.lane.restless
            field.restless[start : start + count] = other.restless[:count]
            field.lane.restless += count
            total, part = (raw_bytes(each.changes).view(np.int64) for each in (field, other))
            total += part
            part[:] = 0
