from collections.abc import Sequence
import os
import pathlib
from typing import Annotated, Any, Literal, overload

import numpy
import numpy.typing
from numpy.typing import NDArray

import bindery._value
import bindery.camera
import bindery.look
import bindery.mesh
import bindery.nodes
import bindery.reports
import bindery.values


def version() -> str: ...

class Environment:
    """
    Light from an equirectangular panorama. Its top row is +Y and its centre is +X.
    """

    @overload
    def __init__(self, path: str | os.PathLike) -> None:
        """From a .hdr or .exr file."""

    @overload
    def __init__(self, pixels: numpy.typing.NDArray[Any]) -> None:
        """From linear RGB of shape (height, width, 3)."""

    def __reduce__(self) -> tuple[Any, ...]: ...

def load_image(path: str | os.PathLike) -> NDArray[numpy.uint8]:
    """
    Reads PNG, JPEG, WebP, AVIF or KTX2, as RGBA of shape (height, width, 4).
    """

def save_image(path: str | os.PathLike, pixels: Annotated[NDArray, dict(device='cpu', writable=False)], quality: int, fast: bool) -> None: ...

def encode_image(pixels: Annotated[NDArray, dict(device='cpu', writable=False)], format: str, quality: int, fast: bool) -> bytes: ...

def save_outputs(path: str | os.PathLike[str], outputs: dict[str, Any], width: int, height: int, aov_format: str, quality: int, fast: bool) -> list[pathlib.Path]: ...

@overload
def save_exr(path: str | os.PathLike, pixels: Annotated[NDArray[numpy.float32], dict(shape=(None, None, None), order='C', device='cpu', writable=False)]) -> None: ...

@overload
def save_exr(path: str | os.PathLike, pixels: Annotated[NDArray[numpy.uint32], dict(shape=(None, None, None), order='C', device='cpu', writable=False)]) -> None: ...

def draw_emoji(characters: str) -> NDArray[numpy.uint8]:
    """One emoji of Noto Color Emoji, as RGBA."""

def list_emoji() -> dict[str, str]:
    """The English name of each emoji that can be drawn, by its characters."""

class Asset:
    """
    A model, parsed and checked. It never changes, and scenes may share it.
    """

    @property
    def info(self) -> bindery.reports.AssetInfo: ...

def load(source: str | os.PathLike[str] | bytes | bytearray | memoryview, *, asset_root: str | os.PathLike[str] | None = None, max_decoded_bytes: int = 0, max_import_seconds: float = 0, max_import_bytes: int = 0, max_cache_bytes: int | None = None) -> Asset:
    """
    Reads a model in any format that the command reads, from its path or its bytes.

    URIs may not leave `asset_root`. By default it is the file's folder, and bytes have none.
    Images are decoded, and can still fail, when a renderer first needs them.
    """

def convert(model: str | os.PathLike, glb: str | os.PathLike, *, asset_root: str | os.PathLike | None = None, up: bindery._value.Vec3 = (0, 1, 0)) -> None:
    """
    Saves a model of any format as one GLB file, turned so that `up` becomes +Y.
    """

def load_decal_file(path: str | os.PathLike, asset_root: str | os.PathLike | None) -> bindery.values.DecalFile: ...

def save_decal_file(path: str | os.PathLike, file: bindery.values.DecalFile) -> None: ...

class Scene:
    """
    Nodes and what they show. A renderer uploads only what has been edited.
    """

    def __init__(self, source: Asset | str | os.PathLike[str] | bytes | bytearray | memoryview | None = None, index: int | None = None) -> None:
        """Empty, or one of a model's scenes: by default, the file's own choice."""

    def add_image(self, pixels: Annotated[NDArray, dict(device='cpu', writable=False)]) -> bindery.values.ImageId:
        """Copies grey, RGB or RGBA bytes, top row first."""

    def add_material(self, material: bindery.values.Material) -> bindery.values.MaterialId: ...

    def add_mesh(self, parts: bindery.mesh.MeshPart | Sequence[bindery.mesh.MeshPart]) -> bindery.values.MeshId:
        """Copies the arrays. Nothing shows until a node has the mesh."""

    def add_node(self, mesh: bindery.values.MeshId | None = None, transform: bindery.values.Transform | None = None, *, name: str = '', parent: bindery.values.NodeId | None = None, light: bindery.values.Light | None = None) -> bindery.values.NodeId: ...

    def remove(self, id: bindery.values.NodeId | bindery.values.ModelId | bindery.values.DecalId | bindery.values.EmitterId | bindery.values.MeshId | bindery.values.MaterialId | bindery.values.ImageId) -> None:
        """
        Removes a decal, an emitter, a model, or a node and all below it.

        A mesh, material or image that was made in code gives its memory back once nothing uses it.
        """

    def __contains__(self, id: bindery.values.NodeId | bindery.values.ModelId | bindery.values.DecalId) -> bool: ...

    def material(self, id: bindery.values.MaterialId) -> bindery.values.Material: ...

    def set_material(self, id: bindery.values.MaterialId, material: bindery.values.Material) -> None: ...

    def find(self, name: str) -> bindery.values.NodeId:
        """The first node with this name."""

    def name(self, node: bindery.values.NodeId) -> str: ...

    def parent(self, node: bindery.values.NodeId) -> bindery.values.NodeId | None: ...

    def roots(self) -> list[bindery.values.NodeId]: ...

    def children(self, node: bindery.values.NodeId) -> list[bindery.values.NodeId]: ...

    def transform(self, node: bindery.values.NodeId) -> bindery.values.Transform:
        """Relative to the parent."""

    def set_transform(self, node: bindery.values.NodeId, transform: bindery.values.Transform) -> None: ...

    def world_matrix(self, node: bindery.values.NodeId) -> NDArray[numpy.float64]:
        """Node to world, 4x4, for column vectors."""

    def visible(self, node: bindery.values.NodeId) -> bool: ...

    def find_all(self, pattern: str) -> bindery.nodes.Nodes:
        """
        The nodes whose whole name or class fits the pattern, in which `*` stands for any text.
        """

    def search(self, text: str) -> bindery.nodes.Nodes:
        """
        The nodes with this text in their name, or in a key or value of their extras, in any case.
        """

    def extras(self, node: bindery.values.NodeId) -> Any:
        """The node's `extras` as `json.loads` gives them, or None."""

    def class_name(self, node: bindery.values.NodeId) -> str:
        """Such as 'IfcWall', from its extras; empty if it has none."""

    def element(self, node: bindery.values.NodeId) -> bindery.values.NodeId:
        """
        The node itself, or if that is an unnamed part of an element, the element.
        """

    def drawn_nodes(self) -> list[bindery.values.NodeId]:
        """Those whose meshes are drawn now."""

    def explode(self, factor: float) -> None:
        """
        Moves each element from the centre by this share of its distance. 0 puts them back.
        """

    def set_visible(self, node: bindery.nodes.NodesLike, visible: bool) -> None:
        """
        For one node or many. Hiding a node hides the meshes and lights of all below it.
        """

    def isolate(self, nodes: bindery.nodes.NodesLike) -> None:
        """
        Leaves out every mesh but those of these nodes and all below them. Lights keep shining.
        """

    def end_isolation(self) -> None: ...

    def style(self, node: bindery.values.NodeId, *, subtree: bool = True) -> bindery.nodes.Style:
        """What was set for the node's subtree, or for it alone."""

    def set_style(self, nodes: bindery.nodes.NodesLike, style: bindery.nodes.Style, *, subtree: bool = True) -> None:
        """
        For one node or many. The nearest colour wins, and highlighting and ghosting add up.
        """

    def set_colors(self, nodes: bindery.nodes.NodesLike, colors: numpy.typing.ArrayLike, *, subtree: bool = True) -> None:
        """
        Gives each node a row of three sRGB bytes, and keeps the rest of its style.
        """

    def bounds(self, node: bindery.nodes.NodesLike | None = None) -> bindery.values.Bounds:
        """
        The least box around the vertices that are drawn, as posed: of the scene, or of nodes and all below them.
        """

    def framing(self, aspect: float = 1.0, lens: bindery.camera.Lens | None = None, *, nodes: bindery.nodes.NodesLike | None = None, side: str | None = None, azimuth: float | None = None, elevation: float | None = None, fill: float = 0.9, everything: bool = False, up: bindery._value.Vec3 = (0, 1, 0), upright: bool = False, look: bindery.look.Look | None = None) -> bindery.camera.Camera:
        """
        A camera with the subject's outline in the middle of its picture, spanning `fill` of the tighter side.

        The subject is `nodes`, or else the scene, without a sky dome, a vast ground and strays unless `everything`.
        It is seen from a `side` as in `Camera.view`, or else from `azimuth` and `elevation`, in radians.
        `upright` keeps verticals vertical. A `look` with a ground leaves room for the shadows.
        """

    def mesh(self, mesh: bindery.values.MeshId) -> list[bindery.mesh.MeshPart]:
        """A copy of its parts, at rest."""

    def update_vertices(self, mesh: bindery.values.MeshId, positions: Annotated[NDArray[numpy.float32], dict(shape=(None, 3), order='C', device='cpu', writable=False)] | None = None, *, part: int = 0, first: int = 0, normals: Annotated[NDArray[numpy.float32], dict(shape=(None, 3), order='C', device='cpu', writable=False)] | None = None, tangents: Annotated[NDArray[numpy.float32], dict(shape=(None, 4), order='C', device='cpu', writable=False)] | None = None, uvs: Annotated[NDArray[numpy.float32], dict(shape=(None, 2), order='C', device='cpu', writable=False)] | None = None, second_uvs: Annotated[NDArray[numpy.float32], dict(shape=(None, 2), order='C', device='cpu', writable=False)] | None = None, colors: Annotated[NDArray[numpy.float32], dict(shape=(None, 4), order='C', device='cpu', writable=False)] | None = None) -> None:
        """
        Changes attributes that the part has, from vertex `first` on. Each is an array with a row for each vertex.
        """

    def image(self, image: bindery.values.ImageId) -> NDArray[numpy.uint8]:
        """Decodes it, as RGBA."""

    def update_pixels(self, image: bindery.values.ImageId, pixels: Annotated[NDArray, dict(device='cpu', writable=False)], x: int = 0, y: int = 0) -> None:
        """Replaces the pixels from this column and row on."""

    def materials(self, node: bindery.values.NodeId | None = None) -> list[bindery.values.MaterialId]:
        """
        Those that the node and all below it show, or without one, the whole scene.
        """

    def mesh_of(self, node: bindery.values.NodeId) -> bindery.values.MeshId | None: ...

    def set_mesh(self, node: bindery.values.NodeId, mesh: bindery.values.MeshId | None) -> None:
        """In place of its own, with the mesh's materials and without a skin."""

    def material_of(self, node: bindery.values.NodeId, part: int = 0) -> bindery.values.MaterialId: ...

    def assign_material(self, node: bindery.values.NodeId, material: bindery.values.MaterialId | None, part: int | None = None) -> None:
        """
        For this node alone, and for one part or all. None goes back to the mesh's own.
        """

    def light(self, node: bindery.values.NodeId) -> bindery.values.Light | None: ...

    def set_light(self, node: bindery.values.NodeId, light: bindery.values.Light | None) -> None: ...

    def morph_weights(self, node: bindery.values.NodeId) -> list[float]:
        """One for each morph target of its mesh."""

    def set_morph_weights(self, node: bindery.values.NodeId, weights: Sequence[float]) -> None: ...

    def set_parent(self, node: bindery.values.NodeId, parent: bindery.values.NodeId | None) -> None:
        """It keeps its transform, which is then relative to the new parent."""

    def set_object(self, node: bindery.values.NodeId, id: int | None) -> None:
        """
        Gives the node and all below it this id in the 'object' output and in labels; 0 is the background's.

        Without one, a node has the nearest ancestor's, or else its model's index plus 1, or else 0.
        """

    def object_of(self, node: bindery.values.NodeId) -> int: ...

    def objects(self) -> list[bindery.values.SceneObject]:
        """Those that are drawn now, by their ids."""

    def add_model(self, source: Asset | str | os.PathLike[str] | bytes | bytearray | memoryview, transform: bindery.values.Transform | None = None, *, name: str = '', parent: bindery.values.NodeId | None = None, index: int | None = None) -> bindery.values.ModelId:
        """
        One of a model's scenes, hung from a new node with this transform, name and parent.
        """

    def models(self) -> list[bindery.values.ModelId]:
        """Oldest first."""

    def asset(self, model: bindery.values.ModelId) -> Asset: ...

    def root(self, model: bindery.values.ModelId) -> bindery.values.NodeId | None:
        """
        The node that it hangs from. None for the model that the scene was made from.
        """

    def model_of(self, node: bindery.values.NodeId) -> bindery.values.ModelId | None: ...

    def node_id(self, model: bindery.values.ModelId, index: int) -> bindery.values.NodeId:
        """From an index in the model's file."""

    def mesh_id(self, model: bindery.values.ModelId, index: int) -> bindery.values.MeshId: ...

    def material_id(self, model: bindery.values.ModelId, index: int) -> bindery.values.MaterialId: ...

    def animate(self, animation: int | str, seconds: float, *, model: bindery.values.ModelId | None = None) -> None:
        """
        Poses a model, by default the oldest, by one of its file's animations. The time clamps.
        """

    def blend(self, first: tuple[int | str, float], second: tuple[int | str, float], share: float, *, model: bindery.values.ModelId | None = None) -> None:
        """
        Mixes two (animation, seconds) pairs: all of the first at a share of 0, and of the second at 1.
        """

    def set_variant(self, variant: int | str | None, *, model: bindery.values.ModelId | None = None) -> None:
        """KHR_materials_variants. None gives the default materials."""

    def camera(self, camera: int | str, *, model: bindery.values.ModelId | None = None) -> bindery.camera.Camera:
        """
        One of the file's cameras where it is now, by its index, its name or its node's name.
        """

    def camera_names(self, *, model: bindery.values.ModelId | None = None) -> list[str]:
        """
        The file's cameras, and then one for each further node that shares a camera.
        """

    def raycast(self, origin: bindery._value.Vec3, direction: bindery._value.Vec3, reach: float = ..., *, section: bindery.look.Section | None = None) -> bindery.values.Hit | None:
        """
        The first visible triangle along the ray that the section keeps, from either side and whatever its alpha.
        """

    def lowest_level(self, up: bindery._value.Vec3 = (0, 1, 0)) -> float | None:
        """The least height along `up` of any vertex that is drawn."""

    def conservative_bounds(self) -> bindery.values.Bounds:
        """They may be loose, but take time only for what has moved."""

    def triangle_count(self) -> int:
        """Of every node and GPU instance, hidden or not."""

    def nearest(self, point: bindery._value.Vec3, reach: float = ...) -> bindery.values.Hit | None:
        """The nearest point of any visible triangle within reach."""

    def define_image(self, name: str, pixels: Annotated[NDArray, dict(device='cpu', writable=False)]) -> None:
        """Gives decals and particles an image under this name."""

    def add_decal(self, decal: bindery.values.Decal) -> bindery.values.DecalId:
        """Paints over all earlier decals."""

    def set_decal(self, id: bindery.values.DecalId, decal: bindery.values.Decal) -> None:
        """It keeps its place in the stack."""

    def decal(self, id: bindery.values.DecalId) -> bindery.values.Decal: ...

    def decals(self) -> list[bindery.values.DecalId]:
        """From the bottom of the stack to its top."""

    def add_emitter(self, emitter: bindery.values.Emitter) -> bindery.values.EmitterId: ...

    def set_emitter(self, id: bindery.values.EmitterId, emitter: bindery.values.Emitter) -> None: ...

    def set_particle_time(self, seconds: float) -> None:
        """Any time will do, in any order."""

def check_settings(values: dict[str, Any]) -> dict[str, Any]: ...

def load_settings(path: str | os.PathLike) -> dict[str, Any]: ...

def save_settings(path: str | os.PathLike, values: dict[str, Any]) -> None: ...

def orbit(bounds: bindery.values.Bounds, azimuth: float, elevation: float, aspect: float, yfov: float) -> bindery.camera.Camera: ...

def look_at(eye: bindery._value.Vec3, target: bindery._value.Vec3, up: bindery._value.Vec3, lens: bindery.camera.Lens) -> bindery.camera.Camera: ...

def framing(bounds: bindery.values.Bounds, aspect: float, lens: bindery.camera.Lens, up: bindery._value.Vec3) -> bindery.camera.Camera: ...

def view(side: str, bounds: bindery.values.Bounds, aspect: float, lens: bindery.camera.Lens, up: bindery._value.Vec3) -> bindery.camera.Camera: ...

def zoomed_to(camera: bindery.camera.Camera, bounds: bindery.values.Bounds, aspect: float) -> bindery.camera.Camera: ...

def picture_size(lens: bindery.camera.Lens, longer_side: int) -> list[int]: ...

def camera_matrix(camera: bindery.camera.Camera) -> NDArray[numpy.float64]: ...

def camera_extrinsics(camera: bindery.camera.Camera) -> NDArray[numpy.float64]: ...

def upright(camera: bindery.camera.Camera, up: bindery._value.Vec3) -> bindery.camera.Camera: ...

def from_intrinsics(numbers: Sequence[float], width: int, height: int, extrinsics: Annotated[NDArray[numpy.float64], dict(shape=(4, 4), order='C', device='cpu', writable=False)]) -> bindery.camera.Camera: ...

def intrinsics(lens: bindery.camera.Lens, width: int, height: int) -> list[float]: ...

class ObjectLabel:
    """
    What one view shows of an object. A box is (x, y, width, height) in whole pixels.

    The whole silhouette is that of the object alone. Its box and its count of pixels follow it past the picture's edges.
    """

    @property
    def object(self) -> int: ...

    @property
    def name(self) -> str: ...

    @property
    def visible_box(self) -> tuple[int, int, int, int]: ...

    @property
    def whole_box(self) -> tuple[int, int, int, int]: ...

    @property
    def visible_pixels(self) -> int: ...

    @property
    def whole_pixels(self) -> int: ...

    @property
    def visible_share(self) -> float: ...

    def visible_mask(self) -> NDArray[numpy.bool_]: ...

    def whole_mask(self) -> NDArray[numpy.bool_]: ...

    @property
    def pose(self) -> NDArray[numpy.float64]:
        """
        From its node's space to the camera's as OpenCV has it, 4x4, with the node's scale.
        """

class LabelledView:
    """The objects that a view would show if nothing hid them."""

    @property
    def camera(self) -> bindery.camera.Camera: ...

    @property
    def size(self) -> tuple[int, int]: ...

    @property
    def objects(self) -> list[ObjectLabel]: ...

class DataSetFolder:
    def __init__(self, folder: str | os.PathLike, coco: bool, bop: bool, categories: Sequence[str]) -> None: ...

    def add(self, view: LabelledView, outputs: dict[str, Any]) -> None: ...

    def finish(self) -> None: ...

def adapters() -> list[bindery.reports.Adapter]:
    """The GPUs and CPU drivers of this machine, best first."""

class Device:
    """A WebGPU device. The renderers that share one take turns."""

    def __init__(self, adapter: int | None = None, *, limits: Literal['best', 'core'] = 'best') -> None:
        """
        `adapter` is an index into `adapters()`. 'core' asks for default limits and no optional feature.
        """

    @property
    def adapter(self) -> bindery.reports.Adapter: ...

class PendingArrays:
    pass

class Renderer:
    def __init__(self, device: Device, samples: int, binding: str, table: str, raster: str, texture_budget: int | None) -> None: ...

    def draw(self, scene: Scene, camera: bindery.camera.Camera, width: int, height: int, look: bindery.look.Look, outputs: Sequence[str]) -> dict[str, NDArray]: ...

    def run(self, models: Sequence[str | os.PathLike[str]], settings: dict[str, Any], outputs: Sequence[str]) -> tuple[bindery.camera.Camera, dict[str, numpy.typing.NDArray[Any]]]: ...

    def start_views(self, scene: Scene, views: object, width: int, height: int, look: bindery.look.Look, outputs: dict[str, Any]) -> PendingArrays: ...

    def poll_views(self, pending: PendingArrays, waits: bool) -> bool: ...

    def label_views(self, scene: Scene, views: object, width: int, height: int, look: bindery.look.Look) -> list[LabelledView]: ...

    def meter(self, scene: Scene, camera: bindery.camera.Camera, width: int, height: int, look: bindery.look.Look) -> float: ...

    def pick(self, x: int, y: int) -> bindery.values.Pick | None: ...

    def time_passes(self, on: bool) -> None: ...

    def stats(self) -> bindery.reports.FrameStats: ...
