// Draws a job's views, and reads them back.

#include <bindery/render_job.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "request/annotations.h"

namespace bindery {
namespace {

ViewPoses poses_from(const RenderJob::ViewList& views, size_t first) {
    if (!views.pose) {
        return {};
    }
    return {.before_view = [&views, first](size_t view) { views.pose(first + view); }};
}

}  // namespace

RenderResult RenderResult::copy_of(const ViewArrays& view, Size size) {
    ViewVectors copy;
    for_each_output([](const char*, size_t, auto from, auto& to) { to.assign(from.begin(), from.end()); }, view, copy);
    RenderResult result{.size = size, .radiance = std::move(copy.radiance)};
    if (!copy.color.empty()) {
        result.image = {size.width, size.height, std::move(copy.color)};
    }
    result.aovs = aovs_of(std::move(copy), size);
    return result;
}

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
    finish(result, view);
    return result;
}

void RenderJob::finish(RenderResult& result, const Camera& view) const {
    if (draws_legend()) {
        draw_legend(result.image, request.parts.color_by.value_or(""), legend);
    }
    if (request.output.scale_bar && view.lens.orthographic && request.output.format != ImageFormat::Exr) {
        draw_scale_bar(result.image, result.size.height / (2.0 * std::abs(view.lens.ymag) * normalization.scale));
    }
    Aovs& aovs = result.aovs;
    for (float& depth : request.views.normalize ? aovs.depth : std::span<float>()) {
        depth = static_cast<float>(depth * normalization.scale);
    }
    for (size_t i = 0; request.views.normalize && i < aovs.position.size(); i += 3) {
        const DVec3 position(aovs.position[i], aovs.position[i + 1], aovs.position[i + 2]);
        const Vec3 moved(position == DVec3(0.0) ? position : (position - normalization.center) * normalization.scale);
        std::copy_n(&moved.x, 3, &aovs.position[i]);
    }
    std::ranges::copy(aovs.warnings(request.output.save.aov_format), std::back_inserter(result.warnings));
}

void RenderJob::render_views(Renderer& renderer, const ViewList& views,
                             const std::function<void(size_t, RenderResult)>& take, Renderer* aov_renderer) const {
    const bool is_linear = request.output.format == ImageFormat::Exr;
    const AovSet& aovs = request.output.aovs;
    // Tracing and the CPU-sorted modes draw one view at a time anyway, and their AOVs come apart.
    const bool is_one_by_one = look.trace.samples > 0 || aov_renderer != nullptr;
    const ViewOutputs outputs = outputs_of(aovs, !is_linear && !is_one_by_one, is_linear && !is_one_by_one);
    const size_t most = std::max<size_t>(views.max_pixels / views.size.pixels(), 1);
    const size_t total = views.cameras.size();
    ViewVectors drawn;
    for (size_t first = 0; first < total; first += most) {
        const size_t count = std::min(most, total - first);
        const auto cameras = views.cameras.subspan(first, std::min(count + (aovs.flow ? 1 : 0), total - first));
        const ViewArrays arrays = allocate(drawn, outputs, cameras.size() * views.size.pixels());
        std::vector<Warning> found;
        if (!is_one_by_one || aovs.any()) {
            Renderer& with = aov_renderer != nullptr ? *aov_renderer : renderer;
            const PendingViews pending =
                with.start_views(stage.scene, cameras, views.size, look, arrays, poses_from(views, first));
            while (views.idle && !with.poll_views(pending)) {
                views.idle();
            }
            with.wait_views(pending);
            found = with.stats().warnings;
        }
        for (size_t i = 0; i < count; ++i) {
            RenderResult result = RenderResult::copy_of(slice(arrays, views.size, i), views.size);
            result.warnings = found;
            if (is_one_by_one) {
                draw_picture(renderer, views, first + i, result);
            }
            finish(result, cameras[i]);
            take(first + i, std::move(result));
        }
    }
}

void RenderJob::draw_picture(Renderer& renderer, const ViewList& views, size_t view, RenderResult& result) const {
    if (views.pose) {
        views.pose(view);
    }
    const bool is_linear = request.output.format == ImageFormat::Exr;
    const Output output{.read_back = !is_linear, .linear = is_linear};
    renderer.draw(stage.scene, views.cameras[view], views.size, look, output);
    views.wait(renderer);
    Aovs aovs = std::move(result.aovs);
    result = RenderResult::take(renderer, stage.scene, views.size, output);
    result.aovs = std::move(aovs);
}

std::vector<LabelledView> RenderJob::label_views(Renderer& renderer, const ViewList& views) const {
    std::vector<LabelledView> labelled =
        renderer.label_views(stage.scene, views.cameras, views.size, look, poses_from(views, 0));
    const std::string model = std::filesystem::path(stage.model).stem().string();
    for (LabelledView& view : labelled) {
        view.camera = normalization.from_model(view.camera);
        for (ObjectLabel& label : view.objects) {
            label.name = label.name.empty() ? model : label.name;
            label.pose = glm::scale(DMat4(1.0), DVec3(normalization.scale)) * label.pose;
        }
    }
    return labelled;
}

}  // namespace bindery
