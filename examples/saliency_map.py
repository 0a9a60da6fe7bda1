"""A saliency map: what stands out from a photograph's background.

    python saliency_map.py [PHOTOGRAPH]

The background touches the border, so a pixel is salient if every path to it from there crosses a
large change of colour: its minimum barrier distance. Without a file it uses matplotlib's sample
portrait. Writes saliency_map.png.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.cbook import get_sample_data

import levelpath

file = sys.argv[1] if len(sys.argv) > 1 else get_sample_data("grace_hopper.jpg", asfileobj=False)
photograph = plt.imread(str(file))

channels = np.moveaxis(np.atleast_3d(photograph), 2, 0)[:3]
barriers = [levelpath.min_range_map(channel, start="border") for channel in channels]
saliency = np.mean(barriers, axis=0)
row, col = np.unravel_index(saliency.argmax(), saliency.shape)
print(f"The most salient pixel is at row {row}, column {col}.")

_, (left, right) = plt.subplots(1, 2, layout="constrained")
left.imshow(photograph, cmap="gray")
right.imshow(saliency, cmap="magma")
plt.savefig("saliency_map.png")
