#pragma once

#include "common/controller.h"
#include "common/viewport.h"
#include "shell/overlays.h"
#include "shell/painter.h"

namespace bindery::app {

/// What the shell offers a program's panels.
class Host {
public:
    bool wants_file = false;
    bool wants_addition = false;  ///< A model to show beside what is open.
    bool wants_screenshot = false;
    std::optional<Size> screenshot_size;  ///< By default, that of the picture.
    bool shows_help = false;
    bool shows_stats = false;

    virtual Painter& painter() = 0;
    virtual const Viewport& viewport() const = 0;
    /// Puts the frame times and their switches in the current panel.
    virtual void place_stats() = 0;

protected:
    ~Host() = default;
};

/// A program's widgets.
class Panels {
public:
    /// Returns the part of the window that is left for the scene. Not called while the panels are hidden.
    virtual ui::Rect draw(Host& host) = 0;
    /// Always called. Returns whether a question is open, which holds up the shell's own dialogs.
    virtual bool draw_dialogs(Host& host) = 0;
    /// Sees each key before the program does, and returns whether it took it.
    virtual bool shortcut(const Input& key) = 0;

    virtual std::span<const Control> controls() const = 0;
    /// Of the files that the program opens. Of several that are dropped together, the earliest kind is opened.
    virtual std::vector<std::string> extensions() const = 0;

protected:
    ~Panels() = default;
};

struct ShellOptions {
    Device device;
    RendererOptions renderer;
    Size size;  ///< In points.
};

/// The first of bindery-1, bindery-2 and so on that is free in the working folder.
std::filesystem::path unused_file_name(const std::string& extension);

/// Runs a program in a window until it has closed. Throws if there is no display, or nothing that can be drawn.
void run_shell(Controller& controller, Panels& panels, const ShellOptions& options);

}  // namespace bindery::app
