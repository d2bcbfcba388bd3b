#pragma once

#include <bindery/renderer.h>

#include "common/input.h"

namespace bindery::app {

/// Dear ImGui's context, with Bindery's theme. It works in points, and draws its fonts at the display's density.
class Gui {
public:
    Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void begin_frame(Size pixels, float scale, double now);
    void feed(const Input& input) const;
    static void feed_text(uint32_t character);

    /// As of the latest frame.
    static bool has_pointer();
    static bool has_keyboard();

private:
    float scale_ = 1.0F;
    double now_ = 0.0;
};

}  // namespace bindery::app
