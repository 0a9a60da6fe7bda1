"""The flattest route from the west edge of a terrain to its east edge.

    python flattest_route.py [ELEVATION_FILE]

Without a file it uses matplotlib's sample of Tennessee. Writes flattest_route.png.
"""

import sys

import matplotlib.pyplot as plt
from matplotlib.cbook import get_sample_data

import levelpath

if len(sys.argv) > 1:
    terrain = levelpath.read(sys.argv[1])
else:
    sample = get_sample_data("jacksboro_fault_dem.npz", asfileobj=False)
    terrain = levelpath.read(str(sample), band=1)

route = levelpath.min_range_path(terrain, start="left", end="right", moves=8)
print(f"The flattest crossing keeps between {route.low:g} and {route.high:g}.")

route.plot()
plt.savefig("flattest_route.png")
