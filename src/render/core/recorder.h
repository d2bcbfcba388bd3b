#pragma once

#include <memory>

#include "render/core/context.h"

namespace bindery::render {

/// Records one frame. Beginning a pass costs more CPU time than the dispatches in it, so stages of compute work share
/// one, unless they are to be timed.
class Recorder {
public:
    Recorder(Context& context, gpu::PassTimer* timer)
        : uniforms_(context.uniforms),
          max_commands_(context.device.adapter().is_cpu ? 4096 : SIZE_MAX),
          encoder_(context.device, {.label = "frame", .timer = timer}),
          splits_stages_(timer != nullptr) {}

    /// Good until the next call. Set all that a dispatch needs after calling this.
    gpu::ComputePass& compute(std::string_view stage) {
        reserve_commands(1);
        if (!open_ || (splits_stages_ && stage != stage_)) {
            open_.reset();
            open_ = std::make_unique<OpenPass>(encoder_, stage);
            stage_ = stage;
        }
        return open_->pass;
    }

    /// For anything but compute work.
    gpu::Encoder& encoder() {
        open_.reset();
        return encoder_;
    }

    /// The most draws, or calls of `compute`, in a command buffer. Lavapipe maps memory for each bind group with
    /// dynamic offsets that one sets, and crashes when Linux refuses a mapping.
    size_t max_commands() const { return max_commands_; }
    /// Starts a new command buffer unless so many more fit.
    void reserve_commands(size_t count) {
        if (count > max_commands_ - commands_) {
            flush();
        }
        commands_ += count;
    }

    /// What a laptop's GPU does in a tenth of a second or so, of either kind. Some systems reset a GPU that takes two
    /// seconds over one command buffer.
    static constexpr uint32_t clusters_in_part = 1U << 20;
    static constexpr uint64_t pixels_in_part = 9'000'000;
    /// Starts a new command buffer unless it has room for this share of such a part.
    void reserve_work(double parts) {
        if (work_ > 0 && work_ + parts > 1) {
            flush();
        }
        work_ += parts;
    }

    gpu::Submission submit() {
        uniforms_.upload();
        return encoder().submit();
    }

private:
    struct OpenPass {
        OpenPass(gpu::Encoder& encoder, std::string_view label) : pass(encoder.compute_pass(label)) {}

        gpu::ComputePass pass;
    };

    void flush() {
        uniforms_.flush();
        encoder().flush();
        commands_ = 0;
        work_ = 0;
    }

    gpu::UniformArena& uniforms_;
    size_t max_commands_;
    size_t commands_ = 0;
    double work_ = 0;
    gpu::Encoder encoder_;
    bool splits_stages_;
    std::unique_ptr<OpenPass> open_;
    std::string_view stage_;
};

}  // namespace bindery::render
