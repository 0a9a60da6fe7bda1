"""Every kind of array gives the answers of the brute force."""

import tracemalloc

import dask.array as da
import numpy as np
import pytest
import xarray as xr
from scipy import sparse

import levelpath
from brute import check_all

TYPES = "? i1 i2 i4 i8 u1 u2 u4 u8 q Q f2 f4 f8 g".split()  # noqa: SIM905
HOLES = np.zeros((4, 5), bool)
HOLES[1, 1:3] = HOLES[2, 3] = True


def sample(rng, dtype="i4"):
    """4×5 values that span the type."""
    dtype = np.dtype(dtype)
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        return rng.integers(limits.min, limits.max, (4, 5), dtype, endpoint=True)
    return rng.random((4, 5)) < 0.5 if dtype.kind == "b" else rng.normal(size=(4, 5)).astype(dtype)


def rows_of(array, holes=False):
    plain = array.astype({"b": int, "f": float}.get(array.dtype.kind, array.dtype))
    return np.ma.masked_array(plain, holes).tolist()


def unaligned(array):
    moved = np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)
    assert array.itemsize == 1 or not moved.flags.aligned
    return moved


def read_only(array):
    array.setflags(write=False)
    return array


LAYOUTS = {
    "plain": lambda array: array,
    "swapped": lambda array: array.astype(array.dtype.newbyteorder()),
    "transposed": lambda array: array.T.copy().T,
    "strided": lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "read-only": read_only,
    "unaligned": unaligned,
    "one band": lambda array: array[None],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", TYPES)
def test_types_and_layouts(rng, dtype, layout):
    array = sample(rng, dtype)
    grid = LAYOUTS[layout](array.copy())
    check_all(grid, rows_of(array))
    assert np.array_equal(grid.reshape(array.shape), array)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["?", "u1", "f4"])
def test_masks_of_any_type_and_layout(rng, dtype, layout):
    array = sample(rng)
    check_all(array, rows_of(array, HOLES), mask=LAYOUTS[layout]((~HOLES).astype(dtype)))


@pytest.mark.parametrize("dtype", TYPES)
def test_masked_arrays(rng, dtype):
    array = sample(rng, dtype)
    check_all(np.ma.masked_array(array), rows_of(array))
    check_all(np.ma.masked_array(array, HOLES), rows_of(array, HOLES))
    check_all(np.ma.masked_array(array, HOLES).T, rows_of(array.T, HOLES.T))
    check_all(np.ma.masked_array(array, HOLES)[None], rows_of(array, HOLES))


def test_other_containers(rng, tmp_path):
    array = sample(rng)
    np.save(tmp_path / "grid.npy", array)
    for grid in [
        np.load(tmp_path / "grid.npy", mmap_mode="r"),
        array.tolist(),
        tuple(map(tuple, array.tolist())),
        list(array),
        array.astype(object),
        array.view(np.matrix),
        memoryview(array),
        xr.DataArray(array).to_pandas(),
        da.from_array(array, chunks=2),
    ]:
        check_all(grid, rows_of(array))
    check_all(np.broadcast_to(array[0], (4, 5)), [array[0].tolist()] * 4)


def test_containers_keep_their_blocked_cells(rng):
    array = sample(rng)
    masked = np.ma.masked_array(array, HOLES)
    for grid in [
        masked.tolist(),
        list(masked),
        masked.astype(object),
        da.from_array(masked, chunks=2),
        levelpath.Raster(masked),
    ]:
        check_all(grid, masked.tolist())


def test_every_way_to_block_adds_up_and_changes_nothing(rng):
    array = rng.normal(size=(6, 7))
    array[1, 1], array[1, 3], array[3, 1], array[3, 3] = np.nan, np.inf, -np.inf, -9999
    masked, passable = np.zeros((6, 7), bool), np.ones((6, 7), bool)
    masked[1, 5], passable[3, 5] = True, False
    rows = rows_of(array, ~np.isfinite(array) | (array == -9999) | masked | ~passable)
    check_all(np.ma.masked_array(array, masked), rows, nodata=-9999, mask=passable)
    assert (masked.sum(), (~passable).sum(), array[3, 3]) == (1, 1, -9999)


def test_any_byte_but_zero_is_true(rng):
    octets = rng.choice(np.array([0, 1, 2, 255], np.uint8), (4, 5))
    check_all(octets.view(bool), rows_of(octets != 0))
    array, passable = sample(rng), np.where(HOLES, 0, octets | 2).astype(np.uint8).view(bool)
    holes = (HOLES * np.uint8(6)).view(bool)
    check_all(array, rows_of(array, HOLES), mask=passable)
    check_all(np.ma.masked_array(array, holes), rows_of(array, HOLES), mask=passable)


@pytest.mark.parametrize(
    ("row", "value"),
    [
        ([2**64 - 1, 0], 2**64 - 1),
        ([2**63 + 1, 2], 2**63 - 1),
        ([-(2**63), 2**63 - 1], 2**64 - 1),
        ([2**53 + 1, 2**53, None], 1),
        ([2**53 + 1, 2**53, float("nan")], 1),
        ([1e300, 0.5], 1e300),
    ],
)
def test_integers_in_lists_never_pass_through_a_float(row, value):
    assert levelpath.min_range_path([row], end=(0, 1)).value == value


@pytest.mark.parametrize("row", [np.array, np.ma.array])
def test_rows_of_different_types_do_not_either(row):
    rows = [row([2**63 + 1], "u8"), row([2], "i8")]
    assert levelpath.min_range_path(rows).value == 2**63 - 1


@pytest.mark.parametrize(
    ("dtype", "nodata"),
    [
        ("i2", -9999.0),
        ("u8", 2**64 - 1),
        ("f4", -3.4e38),
        ("f4", 0.1),
        ("f2", 0.1),
        (">f8", np.float32(7)),
        ("f8", np.nan),
        ("i8", np.array(3)),
    ],
)
def test_nodata_is_matched_as_the_grid_stores_it(rng, dtype, nodata):
    array = rng.integers(10, 99, (4, 5)).astype(dtype)
    array[HOLES] = nodata
    check_all(array, rows_of(array, HOLES), nodata=nodata)


@pytest.mark.parametrize(
    ("dtype", "range_type", "own_type"),
    [("?", "u1", "u1"), ("i2", "u2", "i2"), ("u8", "u8", "u8"), ("f2", "f8", "f4")],
)
def test_types_of_results(rng, dtype, range_type, own_type):
    grid = sample(rng, dtype)
    assert levelpath.min_range_map(grid).dtype == range_type
    assert levelpath.minimax_map(grid).dtype == own_type
    assert levelpath.longest_map(grid).dtype == "u4"
    assert type(levelpath.minimax_path(grid).value) is (float if "f" in dtype else int)


def test_a_missing_cell_is_filled_with_no_likely_answer():
    assert levelpath.minimax_map(np.uint8([[1, 2]]), nodata=2).filled().tolist() == [[1, 255]]
    assert np.isnan(levelpath.minimax_map([[1.0, 2.0]], nodata=2).filled()[0, 1])


def test_a_plain_array_and_a_map_are_not_copied(rng):
    grid = rng.integers(0, 9, (1, 400, 500), np.uint8)
    passable = np.ones((400, 500), bool)
    levelpath.minimax_map(grid[:, :2, :2])
    # This sees NumPy's allocations, but not the solver's.
    tracemalloc.start()
    try:
        levelpath.minimax_path(grid, mask=passable, nodata=77)
        levelpath.minimax_map(xr.DataArray(grid))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < grid.size / 2


@pytest.mark.parametrize(
    ("grid", "error", "words"),
    [
        (np.zeros((5, 6, 3)), ValueError, r"\(5, 6, 3\).*grid\[\.\.\., 0\]"),
        (np.zeros((3, 6, 7)), ValueError, r"grid\[0\]"),
        (np.zeros((2, 3, 6, 7)), ValueError, r"grid\[0, 0\]"),
        (np.zeros(4), ValueError, "reshape"),
        (np.zeros((0, 4)), ValueError, "at least one row"),
        (np.zeros((1, 0, 4)), ValueError, "at least one row"),
        ([], ValueError, "at least one row"),
        ([[1, 2], [3]], ValueError, "2 values in row 0 but 1 in row 1"),
        ([[2**64, 1]], ValueError, "no 64-bit type"),
        ([[2**63, -1]], ValueError, "no 64-bit type"),
        ([[2**53 + 1, 0.5]], ValueError, "cannot hold"),
        ([[10**400, 0.5]], ValueError, "cannot hold"),
        ([[1e308, -1e308]], ValueError, "too large"),
        ([["1", "2"]], TypeError, "not integers or floats"),
        ([[None, "2"]], TypeError, r"'2' at \(0, 1\)"),
        ([[1j]], TypeError, r"\.real"),
        (np.zeros((2, 2), "M8[s]"), TypeError, "datetime64"),
        (np.zeros((2, 2), "i4,i4"), TypeError, "not integers or floats"),
        ("dem.tif", TypeError, r"levelpath\.read"),
        (None, TypeError, "NoneType"),
        (7, TypeError, "2-D array"),
        (sparse.eye(3), TypeError, "toarray"),
        (np.broadcast_to(np.uint8(0), (2**16, 2**16)), ValueError, "limit of 4294967295"),
    ],
)
def test_what_is_no_grid_is_refused(grid, error, words):
    with pytest.raises(error, match=words):
        levelpath.min_range_path(grid)


@pytest.mark.skipif(np.finfo("g").eps == np.finfo("d").eps, reason="no wider float")
def test_a_long_double_is_not_rounded():
    with pytest.raises(ValueError, match="astype"):
        levelpath.min_range_path(np.ones((1, 1), "g") / 3)
