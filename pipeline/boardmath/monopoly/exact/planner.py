"""The frontier from the buildings that stand, in one record with no pointers, for the site's planner.

It is the knapsack of `frontier`, a group at a time, with the conditions of `shortage`. A browser can't run
those two, as they allocate arrays and much of them is Python.
"""

from typing import Annotated

import numpy as np

from boardmath.core.bits import bits_in, copy_record
from boardmath.core.compiled import compiled, jitable, outlined
from boardmath.monopoly.board.config import HOTEL
from boardmath.monopoly.exact.layouts import TIE

MAX_GROUPS, MAX_STREETS, MAX_JOBS = 64, 12, 1024
MAX_PLANS, MAX_RIVALS, MOST_WORK = 400_000, 20_000, 600_000_000
COUNT, SET_LEVEL, SOLVE, TRACE = range(4)
TOO_MANY = -1
_NEVER = 2**62
_SPENT, _HOTELS, _HELD = range(3)
"""A strain is minus the houses freed, the hotels bought, and for each number of hotels, the houses kept by
the jobs that buy at least so many. Less is better."""
Strain = Annotated[list[Annotated[int, np.int16]], _HELD + MAX_STREETS + 1]
Levels = Annotated[list[Annotated[int, np.int8]], MAX_STREETS]


class Street:
    house_cost: int
    ept: Annotated[list[float], HOTEL + 1]
    built: int
    planned: int


class Job:
    levels: Levels
    rung: int
    """Jobs with the same one leave the same buildings standing."""
    cost: int
    ept: float
    kept: int
    hotels: int
    cursor: int


class Group:
    count: int
    streets: Annotated[list[Street], MAX_STREETS]
    cost: int
    urgency: int
    """Of the plan that was traced. The lowest is built first."""
    to_fill: int
    job_count: int
    jobs: Annotated[list[Job], MAX_JOBS + 1]
    most: Strain
    """The most that a job can add to each part of a strain, or can free."""


class Plan:
    cost: int
    ept: float
    parent: int
    job: int
    strain: Strain


class Planner:
    group_count: int
    groups: Annotated[list[Group], MAX_GROUPS]
    houses: int
    hotels: int
    """In the bank, if these groups were bare."""
    houses_left: int
    hotels_left: int
    first: int
    end: int
    """The plans between these two are the frontier."""
    order: Annotated[list[int], MAX_GROUPS]
    to_come: Strain
    work: int
    rival_count: int
    rivals: Annotated[list[Plan], MAX_RIVALS]
    """The plans of this step that no other has beaten, cost apart."""
    plans: Annotated[list[Plan], MAX_PLANS]


@compiled
def plan(planners: list[Planner], task: int, which: int, street: int, level: int) -> int:
    """`COUNT` finds what the bank has left. `SET_LEVEL` first builds on a group's street, evenly.

    `SOLVE` returns the number of points, or TOO_MANY. `TRACE` writes one of them onto the groups.
    """
    planner = planners[0]
    if task == TRACE:
        _trace(planner, planner.first + which)
        return 0
    for each in range(planner.groups[which].count if task == SET_LEVEL else 0):
        other = planner.groups[which].streets[each]
        other.built = level if each == street or abs(other.built - level) > 1 else other.built
    planner.houses_left, planner.hotels_left = planner.houses, planner.hotels
    for index in range(planner.group_count):
        group, place = planner.groups[index], index
        group.to_fill = 0
        for each in range(group.count):
            built = group.streets[each].built
            planner.houses_left -= built % HOTEL
            planner.hotels_left -= built // HOTEL
            group.to_fill += max(0, HOTEL - 1 - built)
        while place and planner.groups[planner.order[place - 1]].to_fill > group.to_fill:
            planner.order[place], place = planner.order[place - 1], place - 1
        planner.order[place] = index
    return _solve(planner) if task == SOLVE else 0


@jitable
def _solve(planner: Planner) -> int:
    start = planner.plans[0]
    planner.first, planner.end, planner.work, start.cost, start.ept = 0, 1, 0, 0, 0.0
    for part in range(len(start.strain)):
        start.strain[part] = planner.to_come[part] = 0
    for index in range(planner.group_count):
        if not _list_jobs(planner.groups[index]):
            return TOO_MANY
        for part in range(len(start.strain)):
            planner.to_come[part] += planner.groups[index].most[part]
    for step in range(planner.group_count):
        group = planner.groups[planner.order[step]]
        for part in range(len(start.strain)):
            planner.to_come[part] -= group.most[part]
        if not _extend(planner, group, step == planner.group_count - 1):
            return TOO_MANY
    return planner.end - planner.first


@outlined
def _list_jobs(group: Group) -> bool:
    """Each even layout, unless another with as many buildings earns as much for no more."""
    group.job_count = 0
    for part in range(len(group.most)):
        group.most[part] = 0
    for floor in range(HOTEL):
        for raised in range(1 << group.count):
            job, is_wanted = group.jobs[group.job_count], True
            job.cost, job.ept, job.kept, job.hotels = 0, 0.0, 0, 0
            job.rung = floor * group.count + bits_in(raised)
            for each in range(group.count):
                street, level = group.streets[each], floor + (raised >> each & 1)
                is_wanted &= level >= street.built
                job.levels[each], job.ept = level, job.ept + street.ept[level]
                job.cost += (level - street.built) * street.house_cost
                job.kept += level % HOTEL - street.built % HOTEL
                job.hotels += level // HOTEL - street.built // HOTEL
            for index in range(group.job_count if is_wanted else 0):
                other = group.jobs[index]
                is_wanted &= other.rung != job.rung or other.cost > job.cost or other.ept < job.ept
            if is_wanted:
                group.most[_SPENT] = max(group.most[_SPENT], -job.kept)
                group.most[_HOTELS] = max(group.most[_HOTELS], job.hotels)
                for hotels in range(job.hotels + 1):
                    group.most[_HELD + hotels] = max(group.most[_HELD + hotels], job.kept)
                group.job_count += 1
            if group.job_count == MAX_JOBS:
                return False
    return True


@outlined
def _extend(planner: Planner, group: Group, is_last: bool) -> bool:
    """Adds each job to each plan, the cheapest sum first, and keeps those that no earlier one beats."""
    plans, last = planner.plans, planner.end
    for index in range(group.job_count):
        group.jobs[index].cursor = planner.first
    planner.first, planner.rival_count = last, 0
    while planner.end < MAX_PLANS and planner.rival_count < MAX_RIVALS and planner.work < MOST_WORK:
        new = plans[planner.end]
        new.cost = _NEVER
        for index in range(group.job_count):
            job = group.jobs[index]
            if job.cursor < last:
                cost, ept = plans[job.cursor].cost + job.cost, plans[job.cursor].ept + job.ept
                if cost < new.cost or (cost == new.cost and ept > new.ept):
                    new.cost, new.ept, new.parent, new.job = cost, ept, job.cursor, index
        if new.cost == _NEVER:
            return True
        group.jobs[new.job].cursor += 1
        planner.work += group.job_count
        if _fits(planner, group.jobs[new.job], new, is_last) and _is_unbeaten(planner, new):
            planner.end += 1
    return False


@jitable
def _fits(planner: Planner, job: Job, new: Plan, is_last: bool) -> bool:
    """Writes the plan's strain. Any so small that no later job can run the bank short counts as the same."""
    strain, before, to_come = new.strain, planner.plans[new.parent].strain, planner.to_come
    fits = job.kept > 0 or job.kept + 4 * job.hotels <= planner.houses_left - before[_SPENT]
    strain[_SPENT], hotels = before[_SPENT] + min(0, job.kept), before[_HOTELS] + job.hotels
    strain[_HOTELS] = max(hotels, planner.hotels_left - to_come[_HOTELS])
    stock = planner.houses_left - strain[_SPENT] + to_come[_SPENT]
    for least in range(MAX_STREETS + 1):
        held = before[_HELD + least] + max(0, job.kept) * (job.hotels >= least)
        fits &= held == 0 or held + 4 * least <= stock
        strain[_HELD + least] = max(held, planner.houses_left - 4 * least - to_come[_HELD + least])
    for part in range(len(strain) if is_last else 0):
        strain[part] = 0
    return fits and hotels <= planner.hotels_left


@jitable
def _is_unbeaten(planner: Planner, new: Plan) -> bool:
    """If so, it joins the rivals, in place of those that it beats."""
    rivals = planner.rivals
    for index in range(planner.rival_count - 1, -1, -1):
        planner.work += 1
        if rivals[index].ept * (1 + TIE) >= new.ept and _is_within(rivals[index], new):
            return False
    kept = 0
    for index in range(planner.rival_count):
        if rivals[index].ept > new.ept or not _is_within(new, rivals[index]):
            copy_record(rivals[kept], rivals[index])
            kept += 1
    copy_record(rivals[kept], new)
    planner.rival_count = kept + 1
    return True


@jitable
def _is_within(lighter: Plan, heavier: Plan) -> bool:
    part = 0
    while part < len(lighter.strain) and lighter.strain[part] <= heavier.strain[part]:
        part += 1
    return part == len(lighter.strain)


@jitable
def _trace(planner: Planner, point: int) -> None:
    for step in range(planner.group_count - 1, -1, -1):
        group = planner.groups[planner.order[step]]
        job, point = group.jobs[planner.plans[point].job], planner.plans[point].parent
        group.cost = job.cost
        group.urgency = group.to_fill if job.kept <= 0 else 5 * MAX_STREETS - job.hotels  # Johnson's rule
        for each in range(group.count):
            group.streets[each].planned = job.levels[each]
