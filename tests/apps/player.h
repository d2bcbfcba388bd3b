#pragma once

#include <gtest/gtest.h>

#include <thread>

#include "common/controller.h"
#include "common/stage.h"

namespace bindery::test {

/// A rectangle from `corner` along two edges.
inline NodeId add_panel(Scene& scene, const std::string& name, Vec3 corner, Vec3 a, Vec3 b, NodeId parent = {}) {
    const MeshPart part{.positions = {corner, corner + a, corner + b, corner + a + b}, .indices = {0, 1, 2, 2, 1, 3}};
    return scene.add_node({.name = name, .parent = parent, .mesh = scene.add_mesh({part})});
}

inline constexpr std::string_view empty_gltf = R"({"asset": {"version": "2.0"}})";

/// Stands in for a window of 400x300 pixels and its user. The clock runs only when told to.
class Player {
public:
    static constexpr Vec2 middle{200, 150};

    explicit Player(app::Controller& program) : program_(program) {
        program.resize({400, 300});
        program.advance(now_);
    }

    void wait(double seconds) {
        for (const double end = now_ + seconds; now_ < end;) {
            program_.advance(now_ += 1.0 / 60);
        }
    }

    /// One long frame.
    void stall(double seconds) { program_.advance(now_ += seconds); }

    void finish_reading() {
        while (program_.progress() && program_.progress()->step == app::Progress::Step::Reading) {
            std::this_thread::yield();
            program_.advance(now_);
        }
    }

    void move(Vec2 to) { send({.type = app::Input::Type::Move, .motion = to - std::exchange(pointer_, to)}); }
    void press(app::Button button = app::Button::Left) { send({.type = app::Input::Type::Press, .button = button}); }
    void release(app::Button button = app::Button::Left) {
        send({.type = app::Input::Type::Release, .button = button});
    }
    void wheel(float notches, bool shift = false) {
        send({.type = app::Input::Type::Wheel, .wheel = notches, .shift = shift});
    }
    void type(char symbol, bool control = false) {
        send({.type = app::Input::Type::KeyDown, .symbol = symbol, .control = control});
    }

    void click(Vec2 at, bool control = false) {
        move(at);
        press();
        send({.type = app::Input::Type::Release, .control = control});
    }

    void drag(Vec2 from, Vec2 to, app::Button button = app::Button::Left) {
        move(from);
        press(button);
        for (int step = 1; step <= 20; ++step) {
            move(glm::mix(from, to, static_cast<float>(step) / 20));
        }
        release(button);
    }

    void hold(app::Key key, double seconds) {
        send({.type = app::Input::Type::KeyDown, .key = key});
        wait(seconds);
        send({.type = app::Input::Type::KeyUp, .key = key});
    }

    testing::AssertionResult was_told(std::string_view words) const {
        std::string all;
        for (const app::Notices::Notice& notice : program_.notices().all()) {
            all += notice.text + "\n";
        }
        return testing::AssertionResult(all.find(words) != std::string::npos) << all;
    }

private:
    void send(app::Input input) {
        input.position = pointer_;
        program_.handle(input);
        program_.advance(now_);
    }

    app::Controller& program_;
    double now_ = 0.0;
    Vec2 pointer_{0.0F};
};

}  // namespace bindery::test
