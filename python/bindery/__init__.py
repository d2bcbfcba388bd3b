"""Renders glTF 2.0 on the GPU, to NumPy arrays.

>>> picture = bindery.render("model.glb", size=512)
>>> bindery.save_image("model.png", picture)
"""

from ._native import (
    Asset,
    Device,
    Environment,
    LabelledView,
    ObjectLabel,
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
from .data_set import DataSet
from .errors import ArgumentError, BinderyWarning, DeviceError, Error, InputError, NotFoundError
from .files import encode_image, load_decals, save_decals, save_image
from .frame import Frame
from .look import AmbientOcclusion, Edges, Ground, Highlight, Look, Section, SectionPlane, Trace
from .mesh import MeshPart
from .nodes import Nodes, Style
from .renderer import Renderer, render
from .reports import Adapter, Animation, AssetInfo, FrameStats, PassTime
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
    SceneObject,
    Texture,
    Transform,
)
from .views import Views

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
    "DataSet",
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
    "LabelledView",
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
    "ObjectLabel",
    "PassTime",
    "Pick",
    "Renderer",
    "Request",
    "Sampler",
    "Scene",
    "SceneObject",
    "Section",
    "SectionPlane",
    "Style",
    "Texture",
    "Trace",
    "Transform",
    "Views",
    "adapters",
    "convert",
    "draw_emoji",
    "encode_image",
    "list_emoji",
    "load",
    "load_decals",
    "load_image",
    "render",
    "save_decals",
    "save_image",
]
