"""Runs `bindery` in a window on an X server of its own, and works it as a user would."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image
from Xlib import XK, X, Xatom, display, error
from Xlib.ext import xtest
from Xlib.protocol import event

PROGRAM = os.environ["BINDERY_PROGRAM"]
PATIENCE = 240  # Seconds. Only a failing test waits this long.
MODIFIERS = {"ctrl": "Control_L", "shift": "Shift_L"}

# The colours in which the programs draw their marks, outline a selection and write an error.
MARKER = (255, 176, 46)
OUTLINE = (255, 160, 0)
DANGER = (255, 112, 102)


def where(picture, color, tolerance=12):
    """The (x, y) of each pixel that has about this colour."""
    return np.argwhere((np.abs(picture - color) <= tolerance).all(axis=2))[:, ::-1]


def count(picture, color, tolerance=12):
    return len(where(picture, color, tolerance))


def middle_of(picture, color):
    return where(picture, color).mean(axis=0)


def changed(a, b, tolerance=8):
    """How many pixels differ."""
    return int((np.abs(a - b) > tolerance).any(axis=2).sum())


def read_png(path):
    return np.asarray(Image.open(path).convert("RGB"), dtype=np.int16)


class Desktop:
    """An X server and a folder, until the cleanups that it adds have run."""

    def __init__(self, add_cleanup, dpi=96):
        self.add_cleanup = add_cleanup
        folder = tempfile.TemporaryDirectory()
        add_cleanup(folder.cleanup)
        self.folder = Path(folder.name)
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]
        server = self.spawn(command, "xvfb.log", stdout=subprocess.PIPE)
        number = server.stdout.readline().decode().strip()
        assert number, (self.folder / "xvfb.log").read_text()
        self.environment = os.environ | {"DISPLAY": f":{number}", "XDG_STATE_HOME": str(self.folder / "state")}
        # A GPU's driver may be unable to draw on Xvfb, so take the CPU driver that lies beside this Python.
        for driver in Path(sys.prefix).glob("share/vulkan/icd.d/lvp_icd.*.json"):
            self.environment["VK_DRIVER_FILES"] = str(driver)
        self.display = display.Display(f":{number}")
        add_cleanup(self.display.close)
        self.root = self.display.screen().root
        self.root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, f"Xft.dpi: {dpi}\n".encode())
        self.display.sync()

    def spawn(self, command, log, **options):
        with (self.folder / log).open("w") as errors:
            process = subprocess.Popen(command, cwd=self.folder, stderr=errors, **options)
        self.add_cleanup(process.communicate)
        self.add_cleanup(process.terminate)
        return process

    def run(self, *arguments):
        """Runs a command that opens no window."""
        options = {"cwd": self.folder, "env": self.environment, "capture_output": True, "text": True}
        return subprocess.run([PROGRAM, *arguments], timeout=PATIENCE, **options)


class Program:
    """A running `bindery view` or `bindery graffiti` that has shown its first picture. Places are window pixels."""

    def __init__(self, desktop, *arguments):
        self.desktop = desktop
        self.display = desktop.display
        self.process = desktop.spawn([PROGRAM, *arguments], "bindery.log", env=desktop.environment)
        self.window = None
        self.window = self.until("a picture", self.find_window)
        self.window.set_input_focus(X.RevertToParent, X.CurrentTime)

    # Watching

    def find_window(self):
        for window in self.desktop.root.query_tree().children:
            with contextlib.suppress(error.BadWindow):  # The last program's, on its way out.
                owner = window.get_full_property(self.atom("_NET_WM_PID"), Xatom.CARDINAL)
                if owner and owner.value[0] == self.process.pid and " - Bindery" in self.title(window):
                    return window
        return None

    def title(self, window=None):
        name = (window or self.window).get_full_property(self.atom("_NET_WM_NAME"), X.AnyPropertyType)
        return name.value.decode() if name else ""

    def picture(self):
        size = self.window.get_geometry()
        data = self.window.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFFFF).data
        return np.frombuffer(data, np.uint8).reshape(size.height, size.width, 4)[:, :, 2::-1].astype(np.int16)

    def until(self, what, condition):
        """Returns the condition's value once it is true."""
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            status = self.process.poll()
            if status is not None or time.monotonic() > deadline:
                log = (self.desktop.folder / "bindery.log").read_text()
                raise AssertionError(f"waited in vain for {what}; exit status {status}\n{log}")
            time.sleep(0.02)
        return value

    def until_picture(self, what, condition):
        """Returns a picture that meets the condition, and that two looks in a row have seen whole."""

        def look():
            picture = self.picture()
            return [picture] if condition(picture) and np.array_equal(picture, self.picture()) else None

        return self.until(what, look)[0]

    def until_title(self, start):
        self.until(f"a title that starts with {start!r}", lambda: self.title().startswith(start))

    def until_exit(self):
        return self.process.wait(PATIENCE)

    # Acting

    def fake(self, kind, detail=0, **place):
        # The server waits 2 ms, because GLFW takes two presses of a key in one millisecond for one.
        xtest.fake_input(self.display, kind, detail, time=2, **place)
        self.display.sync()

    def move(self, place):
        corner = self.window.get_geometry()
        self.fake(X.MotionNotify, x=corner.x + round(place[0]), y=corner.y + round(place[1]))

    def drag(self, start, end, button=1):
        self.move(start)
        self.fake(X.ButtonPress, button)
        for place in np.linspace(start, end, 5)[1:]:
            self.move(place)
        self.fake(X.ButtonRelease, button)

    def click(self, place, button=1):
        """Buttons 4 and 5 are the wheel."""
        self.move(place)
        xtest.fake_input(self.display, X.ButtonPress, button)  # Sent with the release, however busy the machine.
        self.fake(X.ButtonRelease, button)

    def key(self, name, down):
        kind = X.KeyPress if down else X.KeyRelease
        self.fake(kind, self.display.keysym_to_keycode(XK.string_to_keysym(MODIFIERS.get(name, name)) or ord(name)))

    def press(self, *chords):
        """Each is such as "h", "Return" or "ctrl+z"."""
        for names in (chord.split("+") for chord in chords):
            for name in names:
                self.key(name, down=True)
            for name in reversed(names):
                self.key(name, down=False)

    def type(self, text):
        for character in text:
            _, level = next(self.display.keysym_to_keycodes(ord(character)))
            self.press(f"shift+{character}" if level else character)

    def resize(self, width, height):
        self.window.configure(width=width, height=height)
        self.display.sync()

    def atom(self, name):
        return self.display.intern_atom(name)

    def send(self, kind, *data):
        data = (32, [*data, 0, 0, 0, 0][:5])
        self.window.send_event(event.ClientMessage(window=self.window, client_type=self.atom(kind), data=data))
        self.display.sync()

    def close(self):
        """As the button in a title bar does."""
        self.send("WM_PROTOCOLS", self.atom("WM_DELETE_WINDOW"))

    def drop(self, path):
        """As a file manager does, by version 5 of the XDND protocol."""
        source = self.desktop.root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(self.atom("XdndSelection"), X.CurrentTime)
        uris = self.atom("text/uri-list")
        self.send("XdndEnter", source.id, 5 << 24, uris)
        self.send("XdndDrop", source.id)

        def next_request():
            received = self.display.next_event() if self.display.pending_events() else None
            return received if received and received.type == X.SelectionRequest else None

        asked = self.until("a request for the dropped file", next_request)
        self.window.change_property(asked.property, uris, 8, f"{path.as_uri()}\r\n".encode())
        fields = {name: getattr(asked, name) for name in ("time", "requestor", "selection", "target", "property")}
        self.window.send_event(event.SelectionNotify(**fields))
        self.display.sync()
