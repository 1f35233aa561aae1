"""The `World` on MuJoCo."""

import os
import sys

# MuJoCo picks its renderer when it is first imported. This one needs no screen and no GPU.
if sys.platform == "linux":
    os.environ.setdefault("MUJOCO_GL", "osmesa")
