"""Renders glTF 2.0 on the GPU, to NumPy arrays.

>>> picture = bindery.render("model.glb", size=512)
>>> bindery.save_image("model.png", picture)
"""

from ._native import (
    Asset,
    Device,
    Environment,
    Scene,
    adapters,
    convert,
    draw_emoji,
    list_emoji,
    load,
    load_image,
    version,
)
from .camera import Camera, Lens
from .errors import ArgumentError, BinderyWarning, DeviceError, Error, InputError, NotFoundError
from .files import load_decals, save_decals, save_image
from .look import AmbientOcclusion, Edges, Ground, Highlight, Look, Section, SectionPlane, Trace
from .mesh import MeshPart
from .nodes import Nodes, Style
from .renderer import Frame, Renderer, render
from .reports import Adapter, Animation, AssetInfo, FrameStats
from .request import Request
from .values import (
    Bounds,
    Decal,
    DecalId,
    Emitter,
    EmitterId,
    Hit,
    ImageId,
    Light,
    Material,
    MaterialId,
    MeshId,
    ModelId,
    NodeId,
    Pick,
    Sampler,
    Texture,
    Transform,
)

__version__ = version()

__all__ = [
    "Adapter",
    "AmbientOcclusion",
    "Animation",
    "ArgumentError",
    "Asset",
    "AssetInfo",
    "BinderyWarning",
    "Bounds",
    "Camera",
    "Decal",
    "DecalId",
    "Device",
    "DeviceError",
    "Edges",
    "Emitter",
    "EmitterId",
    "Environment",
    "Error",
    "Frame",
    "FrameStats",
    "Ground",
    "Highlight",
    "Hit",
    "ImageId",
    "InputError",
    "Lens",
    "Light",
    "Look",
    "Material",
    "MaterialId",
    "MeshId",
    "MeshPart",
    "ModelId",
    "NodeId",
    "Nodes",
    "NotFoundError",
    "Pick",
    "Renderer",
    "Request",
    "Sampler",
    "Scene",
    "Section",
    "SectionPlane",
    "Style",
    "Texture",
    "Trace",
    "Transform",
    "adapters",
    "convert",
    "draw_emoji",
    "list_emoji",
    "load",
    "load_decals",
    "load_image",
    "render",
    "save_decals",
    "save_image",
]
