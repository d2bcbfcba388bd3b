#pragma once

#include "common/controller.h"
#include "common/viewport.h"

namespace bindery::web {

/// Shows a Controller's view in the canvas and answers its picks, without ever waiting. It holds all that is on the
/// GPU, so another can take its place when the device is lost.
class Screen {
public:
    enum class Goal {
        Picks,    ///< Draws only if a pick needs it.
        Picture,  ///< Also brings the canvas up to date, and takes a trace further without waiting for it.
        Motion,   ///< The same, but the picture may be smaller while the view moves.
        Capture,  ///< Also reads the picture back.
    };

    Screen(const Device& device, const RendererOptions& options, app::Controller& controller);

    /// Returns true when the goal is reached. Until then the GPU is at work, and the scene must be left alone. A view
    /// that cannot be drawn becomes a notice. Throws only for a lost device or a failed capture.
    bool work(Goal goal);

    app::Viewport& viewport() { return viewport_; }
    Image& captured() { return captured_; }

private:
    enum class Phase { Idle, Drawing, Picking };

    bool step(Goal goal);
    void finish_drawing(Goal goal);
    void recover(const Error& error);
    void present();

    app::Controller& controller_;
    app::Viewport viewport_;
    WGPUBindGroupLayout layout_;
    gpu::RenderPipeline pipeline_;
    Phase phase_ = Phase::Idle;
    std::optional<glm::uvec2> wanted_pick_;
    std::optional<app::View> failed_;
    Image captured_;
};

}  // namespace bindery::web
