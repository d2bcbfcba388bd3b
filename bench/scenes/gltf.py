"""Writes .glb files. Objects are kept as JSON text, and made in batches, so that a million nodes take seconds."""

import json
import struct
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .space import Array, look_rotation, unit

type Json = dict[str, Any]

VERTICES = 34962
INDICES = 34963
ASPECT = 16 / 9
COMPONENT_TYPES = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
LIGHTS = "KHR_lights_punctual"


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def vector(width: int, form: str = "%.7g") -> str:
    """The part of a template that takes a vector."""
    return "[" + ",".join([form] * width) + "]"


class Gltf:
    """A file in the making. Its one scene holds every node that is no other's child."""

    def __init__(self) -> None:
        self.extensions = {LIGHTS}
        self.required_extensions: list[str] = []
        self.counts: Counter[str] = Counter()
        self._texts: defaultdict[str, list[str]] = defaultdict(list)
        self._children: set[int] = set()
        self._lights: list[Json] = []
        self._binary: list[memoryview] = []
        self._length = 0

    def add(self, kind: str, item: Json) -> int:
        """Appends to a top-level array such as "nodes", and returns the index."""
        self._texts[kind].append(compact(item))
        self._children.update(item.get("children", ()))
        self.counts[kind] += 1
        return self.counts[kind] - 1

    def add_many(self, kind: str, template: str, *columns: ArrayLike) -> Array:
        """Appends a %-template once for each row of the columns, and returns the indices."""
        rows = np.column_stack(columns)
        if len(rows):
            self._texts[kind].append(",".join([template] * len(rows)) % tuple(rows.ravel().tolist()))
        self.counts[kind] += len(rows)
        return np.arange(self.counts[kind] - len(rows), self.counts[kind])

    def append_bytes(self, data: bytes | Array) -> int:
        """Returns their offset in the buffer."""
        view = memoryview(data if isinstance(data, bytes) else np.ascontiguousarray(data)).cast("B")
        offset, padding = self._length, -len(view) % 4
        self._binary += [view, memoryview(bytes(padding))]
        self._length += len(view) + padding
        return offset

    def accessors(self, arrays: Array, target: int | None = None, bounded: bool = False) -> Array:
        """An accessor, with a view of its own, for each of `arrays`, whose shape is (accessors, elements, width)."""
        number, count, width = arrays.shape
        size = arrays[0].nbytes
        view = f'{{"buffer":0,"byteOffset":%d,"byteLength":{size}' + (f',"target":{target}}}' if target else "}")
        views = self.add_many("bufferViews", view, self.append_bytes(arrays) + size * np.arange(number))
        accessor = (
            f'{{"bufferView":%d,"componentType":{COMPONENT_TYPES[arrays.dtype.name]},'
            f'"count":{count},"type":"{ELEMENT_TYPES[width]}"'
        )
        if not bounded:
            return self.add_many("accessors", accessor + "}", views)
        exact = vector(width, "%r")
        components = np.ascontiguousarray(arrays.swapaxes(1, 2))  # numpy is slow to reduce any axis but the last
        accessor += f',"min":{exact},"max":{exact}}}'
        return self.add_many("accessors", accessor, views, components.min(axis=2), components.max(axis=2))

    def accessor(self, array: Array, target: int | None = None, bounded: bool = False) -> int:
        return int(self.accessors(array.reshape(1, len(array), -1), target, bounded)[0])

    def texture(self, png: bytes) -> Json:
        """A mipmapped, repeating texture, as a material refers to it."""
        if not self.counts["samplers"]:
            self.add("samplers", {"magFilter": 9729, "minFilter": 9987})
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": self.append_bytes(png), "byteLength": len(png)})
        image = self.add("images", {"mimeType": "image/png", "bufferView": view})
        return {"index": self.add("textures", {"source": image, "sampler": 0})}

    def material(self, colour: Array | Json, metallic: float = 0.0, roughness: float = 0.8, **more: object) -> int:
        """`colour` is linear RGB, or a texture."""
        pbr: Json = {"metallicFactor": round(metallic, 4), "roughnessFactor": round(roughness, 4)}
        if isinstance(colour, dict):
            pbr["baseColorTexture"] = colour
        else:
            pbr["baseColorFactor"] = [*colour.round(4).tolist(), 1]
        return self.add("materials", {"pbrMetallicRoughness": pbr, **more})

    def mesh(self, *parts: tuple[Json, int]) -> int:
        """Each part is a primitive and its material."""
        return self.add("meshes", {"primitives": [{**shape, "material": material} for shape, material in parts]})

    def place(self, meshes: ArrayLike, positions: Array, rotations: ArrayLike, scales: ArrayLike = 1.0) -> Array:
        """A node for each position. Scales are uniform. The other arguments may be one value for all."""
        count = len(positions)
        template = (
            f'{{"name":"n%d","mesh":%d,"translation":{vector(3)},"rotation":{vector(4, "%.7f")},'
            f'"scale":{vector(3, "%.4g")}}}'
        )
        return self.add_many(
            "nodes",
            template,
            self.counts["nodes"] + np.arange(count),
            np.broadcast_to(meshes, count),
            positions.round(4),
            np.broadcast_to(rotations, (count, 4)),
            np.broadcast_to(scales, (3, count)).T,
        )

    def group(self, children: Array, position: Sequence[float] = (0, 0, 0)) -> int:
        name = f"group{self.counts['nodes']}"
        return self.add("nodes", {"name": name, "children": children.tolist(), "translation": list(position)})

    def light(self, light: Json, **node: object) -> None:
        self.add("nodes", {**node, "extensions": {LIGHTS: {"light": len(self._lights)}}})
        self._lights.append(light)

    def sun(self, intensity: float = 2.0) -> None:
        rotation = unit(np.array([-0.3, 0.25, 0.08, 0.92]))
        self.light({"type": "directional", "intensity": intensity}, name="sun", rotation=rotation.tolist())

    def camera(self, eye: Sequence[float], target: Sequence[float], near: float, far: float, yfov: float = 0.8) -> None:
        lens = {"yfov": yfov, "aspectRatio": ASPECT, "znear": near, "zfar": far}
        camera = self.add("cameras", {"type": "perspective", "perspective": lens})
        rotation = look_rotation(np.subtract(target, eye)).tolist()
        self.add("nodes", {"name": "camera", "camera": camera, "translation": list(eye), "rotation": rotation})

    def animation(self, nodes: Array, paths: Sequence[str], times: int, outputs: Array) -> None:
        """One linear channel for each node, path and output accessor."""
        channels = [
            {"sampler": index, "target": {"node": node, "path": path}}
            for index, (node, path) in enumerate(zip(nodes.tolist(), paths, strict=True))
        ]
        samplers = [{"input": times, "output": output} for output in outputs.tolist()]
        self.add("animations", {"name": "move", "channels": channels, "samplers": samplers})

    def binary(self) -> bytes:
        return b"".join(self._binary)

    def json(self) -> str:
        head: Json = {
            "asset": {"version": "2.0", "generator": "Bindery's benchmark"},
            "extensionsUsed": sorted(self.extensions),
            "extensions": {LIGHTS: {"lights": self._lights}},
            "scene": 0,
            "scenes": [{"nodes": [node for node in range(self.counts["nodes"]) if node not in self._children]}],
            "buffers": [{"byteLength": self._length}],
        }
        if self.required_extensions:
            head["extensionsRequired"] = self.required_extensions
        arrays = "".join(f',"{kind}":[{",".join(texts)}]' for kind, texts in self._texts.items())
        return compact(head)[:-1] + arrays + "}"

    def save(self, path: Path) -> None:
        text = self.json().encode()
        text += b" " * (-len(text) % 4)
        with path.open("wb") as file:
            file.write(struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + self._length, len(text), b"JSON"))
            file.writelines([text, struct.pack("<I4s", self._length, b"BIN\0"), *self._binary])
