#include "screen.h"

#include <bindery/gpu/encoder.h>

#include "base/web/browser.h"

namespace bindery::web {

std::span<const gpu::ShaderFile> screen_shaders();

Screen::Screen(const Device& device, const RendererOptions& options, app::Controller& controller)
    : controller_(controller),
      viewport_(device, options),
      layout_(device.layout("screen", {gpu::entry::texture(gpu::stage::fragment)})),
      pipeline_(device.create_render_pipeline(
          {.label = "screen",
           .module = device.create_shader(gpu::ShaderLibrary(screen_shaders()), {.files = {"screen.wgsl"}}),
           .vertex = "cover",
           .fragment = "premultiply",
           .groups = {layout_},
           .color = {.format = static_cast<WGPUTextureFormat>(bindery_canvas_format())}})) {}

bool Screen::work(Goal goal) {
    for (;;) {
        try {
            return step(goal);
        } catch (const Error& error) {
            phase_ = Phase::Idle;
            wanted_pick_.reset();
            if (error.code() == ErrorCode::DeviceLost || goal == Goal::Capture) {
                throw;
            }
            recover(error);
        }
    }
}

bool Screen::step(Goal goal) {
    using Quality = app::Viewport::Quality;
    if (phase_ == Phase::Drawing) {
        if (!viewport_.finished()) {
            return false;
        }
        finish_drawing(goal);
    } else if (phase_ == Phase::Picking) {
        const std::optional<Pick> pick = viewport_.take_pick();
        if (!pick) {
            return false;
        }
        controller_.picked(*pick);
    } else if (goal == Goal::Capture) {
        if (const Image* traced = viewport_.traced_picture(controller_.view())) {
            captured_ = *traced;
            return true;
        }
        viewport_.start(controller_.view(), Quality::Full, true);
        phase_ = Phase::Drawing;
        return false;
    }
    phase_ = Phase::Idle;
    const app::View view = controller_.view();
    if (goal == Goal::Capture || failed_ == view) {
        return true;
    }
    wanted_pick_ = wanted_pick_ ? wanted_pick_ : controller_.take_pick_request();
    if (wanted_pick_ && !view.projection.contains(Vec2(*wanted_pick_))) {
        wanted_pick_.reset();
    }
    if (wanted_pick_) {
        viewport_.interrupt();
    }
    const Quality quality = goal == Goal::Motion && !wanted_pick_ ? Quality::Smooth : Quality::Full;
    if (!viewport_.shows(view, quality) && (wanted_pick_ || goal != Goal::Picks)) {
        viewport_.start(view, quality);
        phase_ = Phase::Drawing;
    } else if (wanted_pick_) {
        viewport_.start_pick(*std::exchange(wanted_pick_, {}));
        phase_ = Phase::Picking;
    } else if (goal != Goal::Picks) {
        const Trace& trace = view.look.trace;
        while ((trace.samples == 0 || !trace.denoise || bindery_has_denoiser()) && viewport_.refine(view)) {
            present();
        }
    }
    return phase_ == Phase::Idle;
}

void Screen::finish_drawing(Goal goal) {
    if (goal == Goal::Capture) {
        captured_ = viewport_.take_image();
    }
    present();
    viewport_.report_warnings(controller_.notices());
    controller_.drawn();
    failed_.reset();
}

void Screen::recover(const Error& error) {
    if (viewport_.restore_options()) {
        controller_.notices().error(error.what());
    } else if (!controller_.recover(error)) {
        controller_.notices().error(error.what());
        failed_ = controller_.view();
    }
}

// The page stretches the canvas over the view.
void Screen::present() {
    const Size size = viewport_.picture_size();
    const Device& device = viewport_.device();
    const gpu::Texture texture(bindery_canvas_texture(device.raw(), "screen", size.width, size.height));
    const gpu::TextureView target = device.create_view(texture);
    gpu::Encoder encoder(device);
    {
        gpu::RenderPass pass = encoder.render_pass({.color = {target}});
        pass.set_pipeline(pipeline_);
        pass.set_group(0, device.group(layout_, {viewport_.picture()}));
        pass.draw(3);
    }
    encoder.submit();
}

}  // namespace bindery::web
