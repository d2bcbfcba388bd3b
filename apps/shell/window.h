#pragma once

#include <bindery/gpu/surface.h>
#include <bindery/renderer.h>

#include <filesystem>
#include <memory>
#include <variant>
#include <vector>

#include "common/input.h"

struct GLFWwindow;

namespace bindery::app {

struct WindowEvent {
    struct Text {
        uint32_t character;
    };
    struct Drop {
        std::vector<std::filesystem::path> files;
        bool shift = false;
    };
    struct Close {};
    /// The system has lost what the window showed.
    struct Expose {};

    std::variant<Input, Text, Drop, Close, Expose> what;  ///< Positions count from the window's top left.
    double time = 0.0;
};

/// All that Bindery knows of GLFW. There may be one at a time, on the main thread.
class Window {
public:
    /// `size` is in points. Throws ErrorCode::Unsupported if there is no display.
    explicit Window(Size size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    gpu::Surface create_surface(const Device& device) const;

    /// In pixels; zero while the window is minimised.
    Size size() const;
    /// Pixels in a point.
    float scale() const;
    static double now();

    /// Gathers events until there is one or `seconds` have passed, which may be 0 or infinite.
    static void wait(double seconds);
    bool has_events() const { return !events_.empty(); }
    std::vector<WindowEvent> take_events() { return std::exchange(events_, {}); }

    void set_title(const std::string& title);
    void capture_pointer(bool on);
    static const char* clipboard();
    static void set_clipboard(const char* text);

private:
    struct Closer {
        void operator()(GLFWwindow* window) const;
    };

    void listen();
    bool is_shift_down() const;
    void add(Input input);
    void on_pointer(double x, double y);
    void on_key(int key, int scancode, int action, int modifiers);

    std::unique_ptr<GLFWwindow, Closer> window_;
    std::vector<WindowEvent> events_;
    std::string title_;
    std::optional<Vec2> pointer_;
    bool captured_ = false;
};

}  // namespace bindery::app
