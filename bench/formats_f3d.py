"""`formats_f3d.py MODEL OUT.png WxH` draws a model with F3D's defaults, and prints the time once EGL was ready."""

import json
import sys
import time

import f3d


def main(model: str, picture: str, size: str) -> None:
    f3d.Engine.autoload_plugins()
    engine = f3d.Engine.create_egl()
    engine.window.size = tuple(map(int, size.split("x")))
    engine.window.render()
    start = time.monotonic()
    engine.scene.add(model)
    image = engine.window.render_to_image()
    print(json.dumps({"loadMs": 1000 * (time.monotonic() - start)}))
    image.save(picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
