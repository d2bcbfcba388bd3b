"""Small glTF files whose pictures are known."""

import base64
import json
import struct
from typing import Any

ORANGE = [255, 128, 0, 255]
ORANGE_LINEAR = [1, 0.21586, 0, 1]  # by the sRGB curve


def data_uri(content: bytes, kind: str = "application/octet-stream") -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def square(**changes: Any) -> bytes:
    """An unlit orange square from (-1, -1, 0) to (1, 1, 0), and a camera 5 in front of it.

    The animation "Slide" moves it by 2 along X in a second. The variant "Blue" makes it blue.
    """
    corners = [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0]
    content = struct.pack("<20f", *corners, 0, 1, 0, 0, 0, 2, 0, 0)
    unlit = {"KHR_materials_unlit": {}}
    variants = {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}
    floats = {"bufferView": 0, "componentType": 5126}
    gltf = {
        "asset": {"version": "2.0"},
        "extensionsUsed": [*unlit, *variants],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "Blue"}]}},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "Square", "mesh": 0}, {"name": "Front", "camera": 0, "translation": [0, 0, 5]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.75, "znear": 0.125}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0, "extensions": variants}]}],
        "materials": [
            {"pbrMetallicRoughness": {"baseColorFactor": ORANGE_LINEAR}, "extensions": unlit},
            {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]}, "extensions": unlit},
            {},
        ],
        "animations": [
            {
                "name": "Slide",
                "samplers": [{"input": 1, "output": 2}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
            }
        ],
        "accessors": [
            floats | {"count": 4, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
            floats | {"count": 2, "type": "SCALAR", "byteOffset": 48, "min": [0], "max": [1]},
            floats | {"count": 2, "type": "VEC3", "byteOffset": 56},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(content)}],
        "buffers": [{"byteLength": len(content), "uri": data_uri(content)}],
    }
    return json.dumps(gltf | changes).encode()
