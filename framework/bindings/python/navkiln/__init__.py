"""Navigation meshes: bake a level, find paths on it, move crowds, and compare the methods.

    world = navkiln.World(navkiln.bake("level.obj", {"agent.radius": 0.4}))
    path = world.find_path((5, 0, 4), (15, 0, 4))
"""

import _navkiln
import numpy

from . import stages
from ._types import Bans, NearestOptions, PathOptions, QueryOptions, SearchOptions
from .answers import Path, PathCheck, PathLink, PathSearch, Place, Stride, SurfacePoint, WallPoint
from .arrays import Agent, Surface
from .baking import GridMap, Triangles, bake, import_mesh, join, read_triangles
from .batches import TopDownMap
from .config import Config, ConfigLike, Plugin, plugins, presets
from .crowds import AgentOptions, AgentState, Crowd, CrowdArrays, CrowdEvent, Tracks
from .edits import Box, Cylinder, Geometry, Link, MeshLink, Prism, addition
from .errors import (
    Cancelled,
    DamagedTiles,
    Error,
    NavkilnWarning,
    NotALevel,
    OverEditBudget,
    OverMemoryLimit,
    OverStreamBudget,
    PluginError,
)
from .meshes import Mesh, MeshSet, MeshStream, Report, StreamUsage, Summary, load
from .pictures import Picture
from .stages import parameter, stage
from .studies import Conformance, Results, Tuned, check_plugin, compare, tune
from .walker import Walker
from .world import EditResult, EditedMesh, Queries, World, WorldView, apply_to_all

__all__ = [
    "Agent",
    "AgentOptions",
    "AgentState",
    "Bans",
    "Box",
    "Cancelled",
    "Config",
    "ConfigLike",
    "Conformance",
    "Crowd",
    "CrowdArrays",
    "CrowdEvent",
    "Cylinder",
    "DamagedTiles",
    "EditResult",
    "EditedMesh",
    "Error",
    "Geometry",
    "GridMap",
    "Link",
    "Mesh",
    "MeshLink",
    "MeshSet",
    "MeshStream",
    "NavkilnWarning",
    "NearestOptions",
    "NotALevel",
    "OverEditBudget",
    "OverMemoryLimit",
    "OverStreamBudget",
    "Path",
    "PathCheck",
    "PathLink",
    "PathOptions",
    "PathSearch",
    "Picture",
    "Place",
    "Plugin",
    "PluginError",
    "Prism",
    "Queries",
    "QueryOptions",
    "Report",
    "Results",
    "SearchOptions",
    "StreamUsage",
    "Stride",
    "Summary",
    "Surface",
    "SurfacePoint",
    "TopDownMap",
    "Tracks",
    "Triangles",
    "Tuned",
    "Walker",
    "WallPoint",
    "World",
    "WorldView",
    "addition",
    "apply_to_all",
    "bake",
    "check_plugin",
    "compare",
    "import_mesh",
    "join",
    "load",
    "parameter",
    "plugins",
    "presets",
    "read_triangles",
    "stage",
    "stages",
    "tune",
]

__version__: str = _navkiln.version

if not _navkiln.takes_numpy_2 and not numpy.__version__.startswith("1."):
    raise ImportError(
        "this navkiln was built with a pybind11 from before NumPy 2\n"
        "install it into this environment with `pip install .`"
    )
