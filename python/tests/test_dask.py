import os

import dask
import dask.array as da
import numpy as np
import pytest
import xarray as xr
from distributed import Client, LocalCluster

import brute
import levelpath
from levelpath.dask import map_stack, path_pairs, path_stack


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def stack(rng):
    stack = np.ma.masked_less(rng.integers(0, 99, (6, 20, 30), np.int16), 5)
    stack[3, 10] = np.ma.masked
    assert stack.fill_value > 2**15, "which distributed cannot send between workers"
    return stack


def compute(client, lazy):
    return client.compute(lazy).result(timeout=120)


def direct(function, *arguments, **options):
    try:
        return function(*arguments, **options)
    except levelpath.NoPathError:
        return None


@pytest.mark.parametrize("objective", brute.OBJECTIVES)
def test_a_cluster_solves_each_grid_whole(client, stack, objective):
    find_path, find_map = brute.solvers(objective)
    chunked = da.ma.masked_equal(da.from_array(stack.filled(0), chunks=(2, 7, 11)), 0)
    options = {"moves": 8, "mask": da.from_array(stack.data[0] < 90, chunks=5)}
    maps = map_stack(find_map, chunked, **options)
    found, routes = (
        compute(client, maps),
        compute(client, path_stack(find_path, chunked, **options)),
    )
    assert found.tolist() == [find_map(grid, **options).tolist() for grid in stack]
    assert found.dtype == maps.dtype
    assert routes == [direct(find_path, grid, **options) for grid in stack]


def test_a_cluster_solves_pairs(client, stack, rng):
    assert len(set(client.run(os.getpid).values())) == 2
    grid = levelpath.Raster(stack[3], transform=(1, 0, 5, 0, -1, 9))
    pairs = [*rng.integers(0, 20, (300, 2, 2)), ("left", (0, 9)), (stack.data[0] > 95, "right")]
    expected = [direct(levelpath.min_range_path, grid, *pair, wrap="cols") for pair in pairs]
    routes = path_pairs(levelpath.min_range_path, grid, pairs, wrap="cols")
    assert compute(client, routes) == expected
    assert {route is None for route in expected} == {False, True}


def test_forms_of_a_stack(client, stack):
    maps = [levelpath.minimax_map(grid, ["left", (3, 3)]).tolist() for grid in stack]
    routes = [direct(levelpath.minimax_path, grid) for grid in stack]
    lazy = [da.ma.masked_equal(da.from_array(grid.filled(0), chunks=15), 0) for grid in stack]
    for given in (stack, list(stack), lazy):
        found = map_stack(levelpath.minimax_map, given, start=["left", (3, 3)])
        assert compute(client, found).tolist() == maps
        assert compute(client, path_stack(levelpath.minimax_path, given)) == routes
    whole = path_pairs(levelpath.minimax_path, da.from_array(stack[0], chunks=7), [((0, 0), None)])
    assert whole.compute() == routes[:1]
    assert path_pairs(levelpath.minimax_path, stack[0], []).compute() == []


def test_a_data_array_keeps_its_coordinates(client, stack):
    coords, dims = {"time": np.arange(6)}, ("time", "y", "x")
    given = xr.DataArray(stack.filled(-1), coords, dims, attrs={"_FillValue": -1}).chunk(x=7)
    found = map_stack(levelpath.minimax_map, given, start="top")
    assert dask.is_dask_collection(found)
    expected = xr.concat([levelpath.minimax_map(grid, "top") for grid in given], "time")
    xr.testing.assert_equal(compute(client, found), expected)


def test_nothing_is_computed_before_it_is_asked_for():
    failing = dask.delayed(lambda: 1 / 0)()
    stack = da.from_delayed(failing, (2, 3, 3), float)
    for lazy in (
        map_stack(levelpath.minimax_map, stack),
        path_stack(levelpath.minimax_path, stack),
        path_stack(levelpath.minimax_path, [failing]),
        path_pairs(levelpath.minimax_path, failing, [("top", "bottom")]),
    ):
        with pytest.raises(ZeroDivisionError):
            lazy.compute()


@pytest.mark.parametrize(("options", "threads"), [({}, 1), ({"threads": 3}, 3)])
def test_a_task_uses_one_thread_by_default(monkeypatch, stack, options, threads):
    routes, seen = path_stack(levelpath.minimax_path, stack, **options), set()
    monkeypatch.setattr("levelpath._solve.thread_count", lambda count: seen.add(count) or 1)
    routes.compute()
    assert seen == {threads}


def test_mistakes_are_refused_at_once(stack):
    with pytest.raises(ValueError, match="solves it whole"):
        map_stack(levelpath.minimax_map, da.from_array(stack[0], chunks=5))
    with pytest.raises(TypeError, match="give a map function"):
        map_stack(levelpath.minimax_path, stack)
    with pytest.raises(TypeError, match="start"):
        map_stack(levelpath.longest_map, stack, start="top")
    with pytest.raises(TypeError, match="start"):
        path_pairs(levelpath.minimax_path, stack[0], [], start="top")


def test_a_mask_is_matched_to_the_coordinates_of_a_stack(rng):
    given = xr.DataArray(rng.random((2, 4, 4)), {"y": [4, 3, 2, 1]}, ("time", "y", "x"))
    mask = xr.ones_like(given[0], bool)
    mask[0, 1:] = False
    turned = mask.sortby("y").T
    found = map_stack(levelpath.minimax_map, given, mask=turned).compute()
    assert (found.notnull() == mask).all()
    routes = path_stack(levelpath.minimax_path, given, end=~turned).compute()
    assert routes == [levelpath.minimax_path(grid, end=~mask) for grid in given]


def test_lists_that_make_no_stack_say_what_to_do():
    with pytest.raises(TypeError, match="concat"):
        map_stack(levelpath.minimax_map, [xr.DataArray([[1, 2]])])
    with pytest.raises(TypeError, match="from_delayed"):
        map_stack(levelpath.minimax_map, [dask.delayed(np.eye)(2)])
