"""What files, adapters and frames say of themselves."""

from dataclasses import dataclass
from pathlib import Path

from ._value import Vec3
from .errors import BinderyWarning


@dataclass(frozen=True)
class Animation:
    name: str
    duration: float  # seconds


@dataclass(frozen=True)
class AssetInfo:
    """Names are in the file's order, and an unnamed entry has an empty one."""

    generator: str
    copyright: str
    nodes: int
    meshes: int
    primitives: int
    vertices: int  # stored, however many nodes show them
    triangles: int
    materials: int
    textures: int
    images: int
    skins: int
    lights: int
    scenes: list[str]
    cameras: list[str]
    animations: list[Animation]
    variants: list[str]
    extensions_used: list[str]
    extensions_required: list[str]
    extensions_ignored: list[str]  # those that Bindery does not read
    xmp_packets: list[str]
    files: list[Path]  # the buffers and images that its URIs name
    warnings: list[BinderyWarning]
    front: Vec3  # the direction that the model faces


@dataclass(frozen=True)
class Adapter:
    name: str
    driver: str
    backend: str
    is_cpu: bool


@dataclass(frozen=True)
class PassTime:
    name: str
    milliseconds: float


@dataclass(frozen=True)
class FrameStats:
    draws: int  # draw and dispatch calls
    bind_groups_created: int
    bind_group_sets: int
    upload_bytes: int
    texture_bytes: int  # held for the images of the scene, its decals and its particles
    tiles: int
    redraws: int
    buffer_bytes: int  # held for the scene's geometry, clusters, nodes and materials
    reduced_images: int  # those that lack top mip levels for want of memory
    dropped_levels: int  # the most that any of them lacks
    rays: int  # those that a traced picture cast, shadow rays included
    exposure: float  # the look's, or the automatic one
    focus: float  # the same for the distance in focus; 0 without depth of field
    warnings: list[BinderyWarning]  # of drawing; those of loading are in AssetInfo
    gpu_milliseconds: float  # these two need `Renderer.time_passes`, and are of the first batch of views
    passes: list[PassTime]
