"""What a scene is made of and what it answers. These are frozen: make a changed copy with `dataclasses.replace`.

Conventions are glTF's: right-handed, +Y up, metres, radians, linear colours, and quaternions as (x, y, z, w).
"""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ._value import Value, Vec2, Vec3, Vec4


@dataclass(frozen=True)
class _Id(Value):
    """Names something in one scene. A file's nodes, meshes, materials and images keep their indices."""

    index: int
    generation: int = 0  # tells a removed node from the one that took its place


class NodeId(_Id):
    """`NodeId(3)` is the file's /nodes/3."""


class MeshId(_Id):
    """`MeshId(3)` is the file's /meshes/3."""


class MaterialId(_Id):
    """`MaterialId(3)` is the file's /materials/3."""


class ImageId(_Id):
    """`ImageId(3)` is the file's /images/3."""


class ModelId(_Id):
    """From `Scene.add_model` or `Scene.models`."""


class DecalId(_Id):
    """From `Scene.add_decal`."""


class EmitterId(_Id):
    """From `Scene.add_emitter`."""


@dataclass(frozen=True)
class Transform(Value):
    """Scales, then rotates, then translates."""

    translation: Vec3 = (0, 0, 0)
    rotation: Vec4 = (0, 0, 0, 1)
    scale: Vec3 = (1, 1, 1)


@dataclass(frozen=True)
class Bounds(Value):
    """An axis-aligned box."""

    min: Vec3 = (math.inf,) * 3
    max: Vec3 = (-math.inf,) * 3

    @property
    def empty(self) -> bool:
        return bool(self.min[0] > self.max[0])

    @property
    def center(self) -> tuple[float, ...]:
        return tuple((low + high) / 2 for low, high in zip(self.min, self.max, strict=True))

    @property
    def size(self) -> tuple[float, ...]:
        return tuple(high - low for low, high in zip(self.min, self.max, strict=True))


@dataclass(frozen=True)
class Light(Value):
    """KHR_lights_punctual. It sits at its node and shines along the node's -Z."""

    type: Literal["directional", "point", "spot"] = "point"
    _: KW_ONLY
    color: Vec3 = (1, 1, 1)
    intensity: float = 1  # lux for a directional light, otherwise candela
    range: float = math.inf
    inner_cone_angle: float = 0
    outer_cone_angle: float = math.pi / 4


Wrap = Literal["repeat", "mirrored_repeat", "clamp_to_edge"]
Filter = Literal["nearest", "linear"]
TextureRole = Literal[
    "base_color",
    "metallic_roughness",
    "normal",
    "occlusion",
    "emissive",
    "specular",
    "specular_color",
    "clearcoat",
    "clearcoat_roughness",
    "clearcoat_normal",
    "sheen_color",
    "sheen_roughness",
    "transmission",
    "thickness",
    "diffuse_transmission",
    "diffuse_transmission_color",
    "iridescence",
    "iridescence_thickness",
    "anisotropy",
]


@dataclass(frozen=True, kw_only=True)
class Sampler(Value):
    wrap_u: Wrap = "repeat"
    wrap_v: Wrap = "repeat"
    mag: Filter = "linear"
    min: Filter = "linear"
    mip: Literal["none", "nearest", "linear"] = "linear"


@dataclass(frozen=True)
class Texture(Value):
    """An image in one of a material's roles. Channels and colour spaces are glTF's."""

    image: ImageId
    role: TextureRole = "base_color"
    _: KW_ONLY
    sampler: Sampler = Sampler()
    uv_set: int = 0
    offset: Vec2 = (0, 0)
    rotation: float = 0
    scale: Vec2 = (1, 1)


@dataclass(frozen=True, kw_only=True)
class Material(Value):
    """glTF's material with its extensions, and with its defaults: rough metal."""

    name: str = ""
    base_color: Vec4 = (1, 1, 1, 1)
    metallic: float = 1
    roughness: float = 1
    emissive: Vec3 = (0, 0, 0)
    emissive_strength: float = 1
    normal_scale: float = 1
    occlusion_strength: float = 1
    alpha_mode: Literal["opaque", "mask", "blend"] = "opaque"
    alpha_cutoff: float = 0.5
    double_sided: bool = False
    unlit: bool = False
    specular_glossiness: bool = False
    ior: float = 1.5
    specular: float = 1
    specular_color: Vec3 = (1, 1, 1)
    clearcoat: float = 0
    clearcoat_roughness: float = 0
    clearcoat_normal_scale: float = 1
    sheen_color: Vec3 = (0, 0, 0)
    sheen_roughness: float = 0
    transmission: float = 0
    thickness: float = 0
    attenuation_distance: float = math.inf
    attenuation_color: Vec3 = (1, 1, 1)
    dispersion: float = 0
    diffuse_transmission: float = 0
    diffuse_transmission_color: Vec3 = (1, 1, 1)
    iridescence: float = 0
    iridescence_ior: float = 1.3
    iridescence_thickness_min: float = 100  # nanometres
    iridescence_thickness_max: float = 400
    anisotropy: float = 0
    anisotropy_rotation: float = 0
    textures: Sequence[Texture] = ()  # at most one for each role


@dataclass(frozen=True)
class Decal(Value):
    """A projector that paints the surfaces which face it and which it can see.

    An image is named by "emoji:" and its characters, "splat:" and a number, a name given to `Scene.define_image`, or a
    file's path.
    """

    image: str
    _: KW_ONLY
    normal_map: str = ""
    roughness_map: str = ""
    position: Vec3 = (0, 0, 0)
    direction: Vec3 = (0, 0, -1)
    up: Vec3 = (0, 1, 0)
    size: Vec2 = (1, 1)
    fov: float | None = None  # makes the box a frustum, of which `size` gives only the proportions
    depth: float = 1  # how far it reaches
    color: Vec4 = (1, 1, 1, 1)
    roughness: float = 0.5
    extras: str = ""  # the keys that its file has for it and that Bindery does not know, as a JSON object


@dataclass(frozen=True)
class DecalFile(Value):
    decals: Sequence[Decal] = ()
    model: str = ""
    extras: str = ""


@dataclass(frozen=True)
class Emitter(Value):
    """A source of unlit particles that face the camera. Its image is named as a decal's; without one, a soft disc."""

    image: str = ""
    _: KW_ONLY
    count: int = 100
    loops: bool = True
    start: float = 0
    lifetime: float = 1
    position: Vec3 = (0, 0, 0)
    radius: float = 0
    velocity: Vec3 = (0, 0, 0)
    spread: float = 1
    gravity: Vec3 = (0, -9.81, 0)
    drag: float = 0
    size: Vec2 = (0.05, 0.05)  # at birth and at death
    first_color: Vec4 = (1, 1, 1, 1)
    last_color: Vec4 = (1, 1, 1, 0)


@dataclass(frozen=True)
class Hit(Value):
    """A point on one of a node's triangles."""

    node: NodeId
    position: Vec3
    normal: Vec3  # of the triangle's plane, on the side that the query came from
    distance: float


@dataclass(frozen=True)
class Pick(Value):
    """What a pixel shows."""

    node: NodeId
    decal: DecalId | None  # the topmost that shows there
    position: Vec3
    normal: Vec3  # of the triangle's plane, on the side that is seen


@dataclass(frozen=True)
class SceneObject(Value):
    """All that has one id in the "object" output."""

    id: int
    node: NodeId | None  # the first that has the id; None for the model that the scene was made from
    bounds: Bounds  # they hold what is drawn of it, and may be loose
