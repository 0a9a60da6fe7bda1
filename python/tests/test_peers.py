"""Agreement with scikit-image and SciPy, where they answer the same question."""

import numpy as np
import pytest
from scipy import ndimage
from skimage.morphology import reconstruction

import levelpath


@pytest.fixture
def terrain(rng):
    """Large enough for threads."""
    return ndimage.gaussian_filter(rng.normal(size=(370, 380)), 3)


def footprint(moves):
    return ndimage.generate_binary_structure(2, 1 if moves == 4 else 2)


def joined(inside, moves):
    labels, _ = ndimage.label(inside, footprint(moves))
    return labels[0, 0] == labels[-1, -1] != 0


@pytest.mark.parametrize("moves", [4, 8])
def test_bottleneck_maps_are_morphological_reconstructions(terrain, moves):
    for function, method, far in [
        (levelpath.minimax_map, "erosion", terrain.max()),
        (levelpath.maximin_map, "dilation", terrain.min()),
    ]:
        seed = terrain.copy()
        seed[1:-1, 1:-1] = far
        expected = reconstruction(seed, terrain, method, footprint(moves))
        assert np.array_equal(function(terrain, "border", moves=moves), expected)


def test_a_minimax_map_of_booleans_fills_holes(terrain):
    filled = levelpath.minimax_map(terrain > 0, "border")
    assert np.array_equal(filled, ndimage.binary_fill_holes(terrain > 0))


@pytest.mark.parametrize("moves", [4, 8])
def test_bottleneck_paths_are_the_levels_at_which_labels_join(terrain, moves):
    level = levelpath.minimax_path(terrain, moves=moves).value
    assert (joined(terrain <= level, moves), joined(terrain < level, moves)) == (True, False)
    level = levelpath.maximin_path(terrain, moves=moves).value
    assert (joined(terrain >= level, moves), joined(terrain > level, moves)) == (True, False)


@pytest.mark.parametrize("moves", [4, 8])
def test_no_narrower_window_joins_labels(terrain, moves):
    grid = np.round(terrain * 100).astype(int)
    route = levelpath.min_range_path(grid, moves=moves)
    assert joined((grid >= route.low) & (grid <= route.high), moves)
    for floor in np.unique(grid):
        assert not joined((grid >= floor) & (grid < floor + route.value), moves)
