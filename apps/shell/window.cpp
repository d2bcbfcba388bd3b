#include "shell/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <dlfcn.h>

#include <cmath>
#include <cstdlib>

// glfw3native.h would need the headers of X and Wayland, for nothing but these handles.
extern "C" {
void* glfwGetX11Display();
unsigned long glfwGetX11Window(GLFWwindow* window);
void* glfwGetWaylandDisplay();
void* glfwGetWaylandWindow(GLFWwindow* window);
}

namespace bindery::app {
namespace {

constexpr auto named_keys = std::to_array<std::pair<int, Key>>({{GLFW_KEY_W, Key::W},
                                                                {GLFW_KEY_A, Key::A},
                                                                {GLFW_KEY_S, Key::S},
                                                                {GLFW_KEY_D, Key::D},
                                                                {GLFW_KEY_Q, Key::Q},
                                                                {GLFW_KEY_E, Key::E},
                                                                {GLFW_KEY_UP, Key::Up},
                                                                {GLFW_KEY_DOWN, Key::Down},
                                                                {GLFW_KEY_LEFT, Key::Left},
                                                                {GLFW_KEY_RIGHT, Key::Right},
                                                                {GLFW_KEY_SPACE, Key::Space},
                                                                {GLFW_KEY_ESCAPE, Key::Escape},
                                                                {GLFW_KEY_ENTER, Key::Enter},
                                                                {GLFW_KEY_KP_ENTER, Key::Enter},
                                                                {GLFW_KEY_TAB, Key::Tab},
                                                                {GLFW_KEY_BACKSPACE, Key::Backspace},
                                                                {GLFW_KEY_DELETE, Key::Delete},
                                                                {GLFW_KEY_HOME, Key::Home},
                                                                {GLFW_KEY_END, Key::End},
                                                                {GLFW_KEY_LEFT_SHIFT, Key::Shift},
                                                                {GLFW_KEY_RIGHT_SHIFT, Key::Shift},
                                                                {GLFW_KEY_F1, Key::F1},
                                                                {GLFW_KEY_F3, Key::F3}});

/// Digits go by their place, as do all keys of a layout that is not Latin.
char symbol_of(int key, int scancode) {
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) {
        return static_cast<char>(key);
    }
    const char* name = glfwGetKeyName(key, scancode);
    if (name != nullptr && name[0] != 0 && name[1] == 0) {
        return name[0];
    }
    return key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? static_cast<char>(key - GLFW_KEY_A + 'a') : '\0';
}

bool is_set(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && value[0] != 0;
}

Error window_error(const char* reason = nullptr) {
    if (reason == nullptr) {
        glfwGetError(&reason);
    }
    return {ErrorCode::Unsupported, std::string("cannot open a window: ") +
                                        (reason != nullptr ? reason : "GLFW failed") +
                                        ". Without a display, `bindery render` draws to a file"};
}

Window& owner_of(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

}  // namespace

// GLFW is never terminated: Dawn frees a swapchain only with its device, and needs the display to be open then.
void Window::Closer::operator()(GLFWwindow* window) const {
    glfwDestroyWindow(window);
}

Window::Window(Size size) {
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
        throw window_error("neither DISPLAY nor WAYLAND_DISPLAY is set");
    }
    // On some Wayland desktops only an X window gets a title bar.
    glfwInitHint(GLFW_PLATFORM, is_set("DISPLAY") ? GLFW_PLATFORM_X11 : GLFW_PLATFORM_WAYLAND);
    if (glfwInit() == GLFW_FALSE) {
        throw window_error();
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Bindery");
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "bindery");
    window_.reset(glfwCreateWindow(size.width, size.height, "Bindery", nullptr, nullptr));
    if (!window_) {
        throw window_error();
    }
    glfwSetWindowUserPointer(window_.get(), this);
    listen();
}

gpu::Surface Window::create_surface(const Device& device) const {
    if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) {
        WGPUSurfaceSourceWaylandSurface source{.chain = {.sType = WGPUSType_SurfaceSourceWaylandSurface},
                                               .display = glfwGetWaylandDisplay(),
                                               .surface = glfwGetWaylandWindow(window_.get())};
        return {device, source.chain};
    }
    WGPUSurfaceSourceXlibWindow source{.chain = {.sType = WGPUSType_SurfaceSourceXlibWindow},
                                       .display = glfwGetX11Display(),
                                       .window = glfwGetX11Window(window_.get())};
    return {device, source.chain};
}

Size Window::size() const {
    glm::ivec2 size(0);
    if (glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) == GLFW_FALSE) {
        glfwGetFramebufferSize(window_.get(), &size.x, &size.y);
    }
    return {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
}

float Window::scale() const {
    float scale = 1.0F;
    glfwGetWindowContentScale(window_.get(), &scale, nullptr);
    return scale > 0.0F ? scale : 1.0F;
}

double Window::now() {
    return glfwGetTime();
}

void Window::wait(double seconds) {
    if (std::isinf(seconds) && seconds > 0.0) {
        glfwWaitEvents();
    } else if (seconds > 0.0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) {
        glfwSetWindowTitle(window_.get(), title.c_str());
    }
}

void Window::capture_pointer(bool on) {
    if (std::exchange(captured_, on) != on) {
        glfwSetInputMode(window_.get(), GLFW_CURSOR, on ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        // It jumps, which must not count as motion.
        glm::dvec2 place(0.0);
        glfwGetCursorPos(window_.get(), &place.x, &place.y);
        pointer_.reset();
        on_pointer(place.x, place.y);
    }
}

const char* Window::clipboard() {
    const char* text = glfwGetClipboardString(nullptr);
    return text != nullptr ? text : "";
}

void Window::set_clipboard(const char* text) {
    glfwSetClipboardString(nullptr, text);
}

void Window::listen() {
    GLFWwindow* window = window_.get();
    glfwSetCursorPosCallback(window, [](GLFWwindow* own, double x, double y) { owner_of(own).on_pointer(x, y); });
    glfwSetKeyCallback(window, [](GLFWwindow* own, int key, int scancode, int action, int modifiers) {
        owner_of(own).on_key(key, scancode, action, modifiers);
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* own, int button, int action, int) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
            owner_of(own).add({.type = action == GLFW_PRESS ? Input::Type::Press : Input::Type::Release,
                               .button = static_cast<Button>(button)});
        }
    });
    glfwSetScrollCallback(window, [](GLFWwindow* own, double, double notches) {
        owner_of(own).add({.type = Input::Type::Wheel, .wheel = static_cast<float>(notches)});
    });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* own, int entered) {
        if (entered == GLFW_FALSE) {
            owner_of(own).add({.type = Input::Type::Leave});
        }
    });
    glfwSetWindowFocusCallback(window, [](GLFWwindow* own, int focused) {
        if (focused == GLFW_FALSE) {
            owner_of(own).add({.type = Input::Type::Blur});
        }
    });
    glfwSetCharCallback(window, [](GLFWwindow* own, unsigned character) {
        owner_of(own).events_.push_back({WindowEvent::Text{character}, now()});
    });
    glfwSetDropCallback(window, [](GLFWwindow* own, int count, const char** paths) {
        owner_of(own).events_.push_back(
            {WindowEvent::Drop{std::vector<std::filesystem::path>(paths, paths + count), owner_of(own).is_shift_down()},
             now()});
    });
    glfwSetWindowCloseCallback(window,
                               [](GLFWwindow* own) { owner_of(own).events_.push_back({WindowEvent::Close{}, now()}); });
    glfwSetWindowRefreshCallback(
        window, [](GLFWwindow* own) { owner_of(own).events_.push_back({WindowEvent::Expose{}, now()}); });
    glfwSetFramebufferSizeCallback(
        window, [](GLFWwindow* own, int, int) { owner_of(own).events_.push_back({WindowEvent::Expose{}, now()}); });
}

// While a file is dragged, the keys go to the window that it came from. Only X can be asked for them, through the
// library that GLFW has loaded.
bool Window::is_shift_down() const {
    if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) {
        return glfwGetKey(window_.get(), GLFW_KEY_LEFT_SHIFT) == GLFW_PRESS ||
               glfwGetKey(window_.get(), GLFW_KEY_RIGHT_SHIFT) == GLFW_PRESS;
    }
    using QueryPointer = int(void*, unsigned long, unsigned long*, unsigned long*, int*, int*, int*, int*, unsigned*);
    static auto* const query =
        reinterpret_cast<QueryPointer*>(dlsym(dlopen("libX11.so.6", RTLD_LAZY), "XQueryPointer"));
    constexpr unsigned shift_mask = 1;
    unsigned long window = 0;
    int place = 0;
    unsigned held = 0;
    query(glfwGetX11Display(), glfwGetX11Window(window_.get()), &window, &window, &place, &place, &place, &place,
          &held);
    return (held & shift_mask) != 0;
}

void Window::add(Input input) {
    const auto down = [&](int left, int right) {
        return glfwGetKey(window_.get(), left) == GLFW_PRESS || glfwGetKey(window_.get(), right) == GLFW_PRESS;
    };
    input.position = pointer_.value_or(Vec2(-1.0F));
    input.control = input.control || down(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL);
    input.shift = down(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
    events_.push_back({input, now()});
}

void Window::on_pointer(double x, double y) {
    // Wayland counts in points, and X in pixels.
    const Vec2 position = Vec2(x, y) * (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND ? scale() : 1.0F);
    const Vec2 previous = std::exchange(pointer_, position).value_or(position);
    add({.type = Input::Type::Move, .motion = position - previous});
}

void Window::on_key(int key, int scancode, int action, int modifiers) {
    const auto* const named = std::ranges::find(named_keys, key, &std::pair<int, Key>::first);
    // The modifiers also know of a Caps Lock that acts as Control.
    const bool is_control = key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL;
    add({.type = action == GLFW_RELEASE ? Input::Type::KeyUp : Input::Type::KeyDown,
         .key = named == named_keys.end() ? Key::Other : named->second,
         .symbol = symbol_of(key, scancode),
         .control = !is_control && (modifiers & GLFW_MOD_CONTROL) != 0,
         .repeat = action == GLFW_REPEAT});
}

}  // namespace bindery::app
