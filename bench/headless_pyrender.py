"""Imports pyrender for a machine without a display."""

import importlib
import math
import os
import sys
from types import ModuleType

os.environ |= {"PYOPENGL_PLATFORM": "egl", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
os.environ.setdefault("EGL_PLATFORM", "surfaceless")
# These read the variables as they load. The viewer needs a display, and pyrender a name that NumPy has dropped.
vars(sys.modules.setdefault("pyrender.viewer", ModuleType("pyrender.viewer")))["Viewer"] = None
vars(importlib.import_module("numpy"))["infty"] = math.inf
pyrender, trimesh, pillow = map(importlib.import_module, ("pyrender", "trimesh", "PIL.Image"))
