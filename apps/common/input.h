#pragma once

#include <bindery/math.h>

#include <bitset>

namespace bindery::app {

enum class Button { Left, Right, Middle };

/// Keys by their place on the keyboard, named as on a US one.
enum class Key {
    Other,
    W,
    A,
    S,
    D,
    Q,
    E,
    Up,
    Down,
    Left,
    Right,
    Space,
    Escape,
    Enter,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    Shift,
    F1,
    F3,
};

struct Input {
    enum class Type {
        Move,
        Press,
        Release,
        Wheel,
        Leave,  ///< The pointer is no longer over the scene.
        KeyDown,
        KeyUp,
        Blur,  ///< Whatever was held will not be seen to be released.
    };

    Type type = Type::Move;
    Vec2 position{0.0F};  ///< Of the pointer, in pixels from the picture's top left.
    Vec2 motion{0.0F};    ///< Since the previous Move.
    Button button = Button::Left;
    float wheel = 0.0F;  ///< Notches away from the user.
    Key key = Key::Other;
    char symbol = 0;  ///< What the key's cap shows, in lower case, if that is ASCII.
    bool control = false;
    bool shift = false;
    bool repeat = false;  ///< The key has been down for a while.
};

/// The keys that steer while they are held. With Control, a key is a shortcut and does not count.
class HeldKeys {
public:
    void handle(const Input& input) {
        if (input.type == Input::Type::Blur) {
            held_.reset();
        } else if (input.type == Input::Type::KeyUp || (input.type == Input::Type::KeyDown && !input.control)) {
            held_[static_cast<size_t>(input.key)] = input.type == Input::Type::KeyDown;
        }
    }

    bool held(Key key) const { return held_[static_cast<size_t>(key)]; }
    /// -1, 0 or 1.
    double axis(Key less, Key more) const { return (held(more) ? 1.0 : 0.0) - (held(less) ? 1.0 : 0.0); }

private:
    std::bitset<static_cast<size_t>(Key::F3) + 1> held_;
};

}  // namespace bindery::app
