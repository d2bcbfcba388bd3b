// Draws a job's views, and reads them back.

#include <bindery/render_job.h>

#include <algorithm>

#include "request/annotations.h"

namespace bindery {

RenderResult RenderResult::take(Renderer& renderer, const Scene& scene, Size size, const Output& output) {
    return {.size = size,
            .image = output.read_back ? renderer.take_image() : Image(),
            .radiance = output.linear ? renderer.take_radiance() : std::vector<float>(),
            .aovs = output.aovs.any() ? renderer.take_aovs(scene) : Aovs(),
            .warnings = renderer.stats().warnings};
}

std::vector<OutputFile> RenderResult::files(const std::filesystem::path& path, const SaveOptions& options) const {
    const auto write = [this, options](const std::filesystem::path& name) {
        if (radiance.empty()) {
            image.save(name, options);
        } else {
            save_exr(name, size.width, size.height, radiance, ExrLayout::Radiance);
        }
    };
    std::vector<OutputFile> all = aovs.files(std::filesystem::path(path).replace_extension(), options);
    all.insert(all.begin(), {path, write});
    return all;
}

void RenderJob::meter(Renderer& renderer, uint32_t views, const std::function<Camera(uint32_t)>& seek) {
    if (look.exposure) {
        return;
    }
    constexpr uint64_t max_metered = 8;
    const uint64_t metered = request.output.format == ImageFormat::Exr ? 0 : std::min<uint64_t>(views, max_metered);
    std::optional<float> least;
    for (uint64_t i = 0; i < metered; ++i) {
        const float exposure = renderer.meter(stage.scene, seek(i * views / metered), size, look);
        least = std::min(exposure, least.value_or(exposure));
    }
    look.exposure = least.value_or(1.0F);
}

RenderResult RenderJob::render(Renderer& renderer, const Camera& view, const Wait& wait, Renderer* aov_renderer) const {
    const auto draw = [&](Renderer& with, const Output& output) {
        with.draw(stage.scene, view, size, look, output);
        wait(with);
        return RenderResult::take(with, stage.scene, size, output);
    };
    const bool is_linear = request.output.format == ImageFormat::Exr;
    const AovSet& aovs = request.output.aovs;
    RenderResult result = draw(
        renderer, {.read_back = !is_linear, .linear = is_linear, .aovs = aov_renderer == nullptr ? aovs : AovSet()});
    if (aov_renderer != nullptr) {
        result.aovs = draw(*aov_renderer, {.aovs = aovs}).aovs;
    }
    if (draws_legend()) {
        draw_legend(result.image, request.parts.color_by.value_or(""), legend);
    }
    if (request.output.scale_bar && view.lens.orthographic && !is_linear) {
        draw_scale_bar(result.image, size.height / (2.0 * std::abs(view.lens.ymag) * normalization.scale));
    }
    for (float& depth : result.aovs.depth) {
        depth = static_cast<float>(depth * normalization.scale);
    }
    std::ranges::copy(result.aovs.warnings(request.output.save.aov_format), std::back_inserter(result.warnings));
    return result;
}

}  // namespace bindery
