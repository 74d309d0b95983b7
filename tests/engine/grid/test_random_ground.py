"""Sight and paths on random ground, against slow and obvious calculations."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from engine.grid import sightlines
from engine.grid.board import OPAQUE, SOLID, Board
from engine.grid.bodies import Body, apart
from engine.grid.cells import DIAGONAL, UNIT, Cell, around, cell_name, distance, footprint
from engine.grid.field import field_of_view, holds, seen_from
from engine.grid.light import Glow, Lamp, lit_by
from engine.grid.paths import Flood, Gait, fits, search, step_length
from engine.grid.rough import closest
from engine.grid.sight import above_ground, clear, sees, unwalled, ways_round
from engine.grid.vicinity import overlooking, vicinity
from tests.support.boards import cells_of, random_board

HALF = Fraction(1, 2)


def hilly(random: Random, width: int = 11, height: int = 9) -> Board:
    board = random_board(random, width, height) if random.random() < 0.7 else Board(("." * width,) * height)
    for _ in range(random.randint(1, 12)):
        block = footprint(random.choice(cells_of(board)), random.randint(1, 4))
        board = board.raised(dict.fromkeys(filter(board.holds, block), random.choice((0, 1, 2, 2, 3, 3, 5, 9))))
    return board.overlaid(*(random.sample(cells_of(board), random.choice((0, 0, 3))) for _ in "ab"))


def changed(random: Random, board: Board) -> Board:
    x, y = at = random.randrange(board.width - 1), random.randrange(board.height - 1)
    edge, block = (at, random.choice(((x + 1, y), (x, y + 1)))), footprint(at, random.choice((1, 1, 2)))
    return random.choice(
        (
            board.painted(dict.fromkeys(block, random.choice("#."))),
            board.raised(dict.fromkeys(block, random.choice((0, 1, 4, 9)))),
            board.edged({edge: random.choice(("#", None))}),
            board.overlaid((), [at]),
        )
    )


def some_body(random: Random, board: Board, sizes: tuple[int, ...]) -> Body:
    size = random.choice(sizes)
    at = random.randint(0, board.width - size), random.randint(0, board.height - size)
    return Body.on(board, at, size, random.choice((0, 0, 0, 2, 6)))


def obviously_sees(board: Board, start: Cell, end: Cell, a: Body, b: Body) -> bool:
    """Each cell in turn: the part of the line inside it, and the line's height at both ends of that part."""
    box = product(*(range(min(ends), max(ends) + 1) for ends in zip(start, end, strict=True)))
    for cell in box if unwalled(board, start, end) else ():
        if board.ground(cell) and cell not in a.cells + b.cells:
            enters, leaves = Fraction(0), Fraction(1)
            for own, first, last in zip(cell, start, end, strict=True):
                if first != last:
                    low, high = sorted((own - first + side) / (last - first) for side in (-HALF, HALF))
                    enters, leaves = max(enters, low), min(leaves, high)
            if enters < leaves and any(board.ground(cell) > a.top + t * (b.top - a.top) for t in (enters, leaves)):
                return False
    return unwalled(board, start, end)


@pytest.mark.parametrize("seed", range(12))
def test_v4_sight_is_mutual_and_agrees_with_exact_fractions(seed) -> None:
    random = Random(seed)
    board = hilly(random)
    for _ in range(150):
        a, b = some_body(random, board, (1,)), some_body(random, board, (1,))
        there, back = sightlines.shortest(board, a, b), sightlines.shortest(board, b, a)
        assert bool(there) == bool(back) == obviously_sees(board, a.at, b.at, a, b), (board, a, b)


@pytest.mark.parametrize("seed", range(12))
def test_m9_large_figures_take_the_shortest_of_all_open_lines(seed) -> None:
    random = Random(seed)
    board, measure = hilly(random, 14, 12), random.choice(list(DIAGONAL))
    for _ in range(25):
        a, b = some_body(random, board, (1, 2, 3)), some_body(random, board, (2, 3, 5))
        pairs = sorted(product(a.cells, b.cells), key=lambda ends: distance(*ends, measure))
        wanted = next((sightlines.Sightline(*ends) for ends in pairs if obviously_sees(board, *ends, a, b)), None)
        assert sightlines.shortest(board, a, b, measure) == wanted, (board, a, b)
        assert bool(sightlines.shortest(board, b, a, measure)) == bool(wanted)


@pytest.mark.parametrize("seed", range(20))
def test_v4_a_field_of_view_holds_the_cells_that_lines_reach(seed) -> None:
    random = Random(seed)
    board = hilly(random, *random.choice(((11, 9), (24, 17), (3, 30))))
    if seed % 4 == 0:
        board = board.raised({cell: random.choice((0, 0, 1, 2, 3, 9)) for cell in cells_of(board)})
    for _ in range(8):
        body = some_body(random, board, (1, 1, 2, 3))
        eye = random.choice(body.cells)
        field = field_of_view(board, eye, body)
        for cell in cells_of(board):
            wanted = unwalled(board, eye, cell) and above_ground(board, eye, cell, body, Body.on(board, cell))
            assert holds(field, cell) == wanted, (board, body, eye, cell)


@pytest.mark.parametrize("seed", range(20))
def test_v4_a_field_of_view_is_the_same_whatever_the_map_was_before(seed) -> None:
    random = Random(seed)
    board = hilly(random, *random.choice(((6, 5), (11, 9), (24, 17))))
    bodies = [some_body(random, board, (1, 1, 2, 3)) for _ in range(5)]
    for _ in range(40):
        board = changed(random, board) if seed % 3 else replace(changed(random, board), heights=())
        for body in bodies:
            for eye in body.cells:
                assert field_of_view(board, eye, body) == seen_from(board, eye, body, far=30), (board, body, eye)


@pytest.mark.parametrize("seed", range(20))
def test_k5_what_is_round_a_body_is_near_it_and_in_its_sight(seed) -> None:
    random = Random(seed)
    board, measure = hilly(random, 18, 14), random.choice(list(DIAGONAL))
    for _ in range(4):
        body, far = some_body(random, board, (1, 2, 3)), random.randint(1, 12)
        others = [Body.on(board, cell) for cell in cells_of(board) if not body.over(cell)]
        near = [each for each in others if apart(body, each, measure) <= far]
        assert set(vicinity(board, body, far, measure)) == {
            each.at for each in near if sightlines.any_line(board, body, each)
        }
        for viewer in (some_body(random, board, (1, 2, 3)) for _ in range(10)):
            if sightlines.shortest(board, viewer, body):
                assert holds(overlooking(board, body, viewer.size, viewer.low > board.ground(viewer.at)), viewer.at)


@pytest.mark.parametrize("seed", range(10))
def test_l1_lamps_shine_the_same_whatever_the_map_was_before(seed) -> None:
    random = Random(seed)
    board = hilly(random, 24, 17)
    board = replace(board, light="dark", lamps={cell_name(at): 2 for at in random.sample(cells_of(board), 4)})
    for _ in range(30):
        board = changed(random, board)
        lamps = tuple(Lamp(Body.on(board, cell), 2) for cell in board.lanterns)
        assert lit_by(board, (), "equal") == lit_by(board, lamps, "equal", Glow.even(board))


@pytest.mark.parametrize("measure", DIAGONAL)
def test_the_closest_cell_is_the_first_of_the_nearest(measure) -> None:
    random, every = Random(1), list(product(range(20), repeat=2))
    for _ in range(100):
        cells, marks = random.sample(every, 30), random.sample(every, 3)
        assert closest(cells, marks, measure) == min(
            cells, key=lambda at: min(distance(at, each, measure) for each in marks)
        )


@pytest.mark.parametrize("measure", DIAGONAL)
def test_v8_the_way_by_many_stairs_is_the_shortest(measure) -> None:
    random, board = Random(1), Board(("." * 60,) * 60)
    board = replace(board, stairs=tuple(tuple(random.sample(cells_of(board), 2)) for _ in range(30)))
    lengths = search(board, (0, 0), gait := Gait(diagonals=measure)).lengths
    for goal in random.sample(cells_of(board), 20):
        assert search(board, (0, 0), gait, goal=goal).lengths[goal] == lengths[goal]


@pytest.mark.parametrize("measure", DIAGONAL)
def test_v3_distance_is_that_of_the_nearest_cells_whichever_way_is_up(measure) -> None:
    random, board = Random(1), Board(("." * 9,) * 9)
    for _ in range(60):
        a, b = some_body(random, board, (1, 2)), some_body(random, board, (1, 3))
        cubes = product(a.cells, range(a.low, a.top), b.cells, range(b.low, b.top))
        turned = (distance((p[0], z), (q[0], w), measure, abs(p[1] - q[1])) for p, z, q, w in cubes)
        assert apart(a, b, measure) == min(turned)


def obvious_step(board: Board, at: Cell, to: Cell, gait: Gait) -> int | None:
    here, there = footprint(at, gait.size), footprint(to, gait.size)
    if not fits(board, to, gait.size):
        return None
    if gait.size == 1 and to in board.flights.get(at, ()):
        return gait.length(False, board.difficult(to))
    diagonal = at[0] != to[0] and at[1] != to[1]
    for a, b in zip(here, there, strict=True):
        if ways_round(board, a, b, SOLID) < 2 if diagonal else board.between.get((a, b)) in SOLID:
            return None
    rise = board.ground(to, gait.size) - board.ground(at, gait.size)
    toil = abs(rise) * (1 if gait.climbs else 2) if abs(rise) > 1 else rise == 1
    return gait.length(diagonal, any(map(board.difficult, set(there) - set(here)))) + toil * UNIT


@pytest.mark.parametrize("seed", range(30))
def test_v2_v8_a_search_finds_the_cheapest_way_and_then_the_fewest_steps(seed) -> None:
    random = Random(seed)
    board = hilly(random) if seed % 3 else random_board(random, 11, 9)
    gait = Gait(random.choice((1, 1, 2)), random.choice(list(DIAGONAL)), seed % 5 == 0, climbs=seed % 2 == 0)
    room = [cell for cell in cells_of(board) if fits(board, cell, gait.size)]
    if gait.size == 1:
        board = replace(board, stairs=tuple(tuple(random.sample(room, 2)) for _ in range(seed % 4)))
    best, queue = {(start := random.choice(room)): (0, 0)}, [start]
    for at in queue:
        for to in (*around(at), *board.flights.get(at, ())):
            length = obvious_step(board, at, to, gait)
            assert step_length(board, at, to, gait) == length
            if length and (way := (best[at][0] + length, best[at][1] + 1)) < best.get(to, (10**12, 0)):
                best[to] = way
                queue.append(to)
    routes = search(board, start, gait)
    assert {to: (length, len(routes.path(to))) for to, length in routes.lengths.items()} == best
    for goal in random.sample(sorted(best), min(8, len(best))):
        aimed = search(board, start, gait, goal=goal)
        assert (aimed.lengths[goal], len(aimed.path(goal))) == best[goal]


@pytest.mark.parametrize("seed", range(6))
def test_v1_level_ground_at_any_height_is_as_a_map_without_heights(seed) -> None:
    random = Random(seed)
    flat = random_board(random)
    raised = flat.raised(dict.fromkeys(cells_of(flat), 1 + seed))
    for a in random.sample(cells_of(flat), 6):
        assert field_of_view(raised, a) == field_of_view(flat, a)
        assert search(raised, a, Gait()) == search(flat, a, Gait())
        assert all(sees(raised, a, b) == sees(flat, a, b) == clear(flat, a, b, OPAQUE) for b in cells_of(flat))


@pytest.mark.parametrize("seed", range(20))
def test_m5_a_flood_gives_the_lengths_of_a_search_in_whichever_parts_it_is_asked(seed) -> None:
    random = Random(seed)
    board = hilly(random, 16, 13)
    board = replace(board, stairs=(tuple(random.sample(cells_of(board), 2)),))
    start, *blocked = random.sample(cells_of(board), 5)
    gait = Gait(random.choice((1, 1, 2)), random.choice(list(DIAGONAL)), level=random.choice((0, 0, 3)))
    limit = random.choice((3, 9, 999)) * UNIT
    wanted, flood = search(board, start, gait, blocked, limit).lengths, Flood(board, start, gait, blocked, limit)
    for _ in range(4):
        xs, ys = Body(random.choice(cells_of(board))).box(random.randint(0, 4))
        assert [*flood.within(xs, ys).items()] == [(at, n) for at, n in wanted.items() if at[0] in xs and at[1] in ys]
    assert [*flood.everywhere().items()] == [*wanted.items()]
