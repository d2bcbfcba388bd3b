// The renderer's calls for one view.

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "render/renderer_impl.h"

namespace bindery {

Size picture_size(const Lens& lens, uint32_t longer_side) {
    const double aspect = lens.aspect.value_or(1.0F);
    if (!std::isfinite(aspect) || aspect <= 0.0) {
        fail(ErrorCode::InvalidArgument, "aspect is {}; expected a number above 0", aspect);
    }
    const auto shorter_side =
        static_cast<uint32_t>(std::max(std::round(longer_side * std::min(aspect, 1 / aspect)), 1.0));
    return aspect >= 1.0 ? Size{longer_side, shorter_side} : Size{shorter_side, longer_side};
}

Renderer::Renderer(const Device& device, const RendererOptions& options)
    : impl_(std::make_unique<Impl>(device, options)) {}
Renderer::Renderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Renderer Renderer::sibling() const {
    return Renderer(std::make_unique<Impl>(impl_.get()));
}

Image Renderer::render(const Scene& scene, const Camera& camera, Size size, const Look& look) {
    draw(scene, camera, size, look, {.read_back = true});
    wait();
    return take_image();
}

void Renderer::draw(const Scene& scene, const Camera& camera, Size size, const Look& look, const Output& output) {
    render::check_frame(size, look, output, impl_->context);
    if (output.aovs.flow) {
        fail(ErrorCode::InvalidArgument, "optical flow goes from one view to the next; expected several in one call");
    }
    if (output.view != nullptr && camera.lens.is_distorted()) {
        fail(ErrorCode::InvalidArgument, "the picture of a distorted lens cannot go to Output::view");
    }
    if (output.layer != nullptr) {
        render::check_own_planes(camera.lens);
        impl_->check_is_free(*output.layer);
    }
    impl_->finish_earlier_work();
    Look exposed = look;
    exposed.exposure = impl_->known_exposure(scene, camera, size, look, output);
    if (exposed.exposure) {
        impl_->start(scene, camera, size, exposed, output);
        return;
    }
    const render::ExposureMeter meter(*impl_->state_of(scene), size, look);
    impl_->start_metering(scene, camera, meter);
    impl_->metered = {&scene,
                      camera,
                      size,
                      look,
                      output,
                      meter,
                      render::MeteredView::of(*impl_->state_of(scene), camera, size, look)};
    while (impl_->metered && impl_->context.device.capabilities().waits) {
        impl_->wait_and_advance();
    }
}

float Renderer::meter(const Scene& scene, const Camera& camera, Size size, const Look& look) {
    render::check_frame(size, look, {}, impl_->context);
    if (!render::ExposureMeter::is_needed(*impl_->state_of(scene), look)) {
        return 1.0F;
    }
    render::ExposureMeter meter(*impl_->state_of(scene), size, look);
    return impl_->run_meter(scene, camera, meter);
}

bool Renderer::poll() {
    if (impl_->in_flight) {
        impl_->advance();
    }
    return !impl_->in_flight;
}

void Renderer::wait() {
    impl_->wait();
}

Image Renderer::take_image() {
    poll();
    std::vector<uint8_t> pixels = impl_->take({.color = true}).color;
    return {impl_->size.width, impl_->size.height, std::move(pixels)};
}

std::vector<float> Renderer::take_radiance() {
    poll();
    return impl_->take({.radiance = true}).radiance;
}

Aovs Renderer::take_aovs(const Scene& scene) {
    poll();
    std::shared_ptr<const scene::InstanceLabels> labels;
    if (impl_->aovs.id || impl_->aovs.object) {
        labels = scene.instance_labels();
    }
    if (labels && scene.latest_generation() != impl_->drawn_generation) {
        const auto drawn = std::make_shared<scene::InstanceLabels>(*labels);
        for (uint32_t entry = 1; entry < drawn->ids.size(); ++entry) {
            if (scene.node_at(entry - 1).generation > impl_->drawn_generation) {
                drawn->ids[entry] = drawn->objects[entry] = 0;
            }
        }
        labels = drawn;
    }
    return aovs_of(impl_->take(outputs_of(impl_->aovs), labels.get()), impl_->size);
}

void Renderer::pick(uint32_t x, uint32_t y) {
    if (x >= impl_->size.width || y >= impl_->size.height) {
        fail(ErrorCode::InvalidArgument, "there is no pixel {}, {} to pick: the latest frame is {}x{}", x, y,
             impl_->size.width, impl_->size.height);
    }
    impl_->pick({x, y});
}

std::optional<Pick> Renderer::take_pick(const Scene& scene) {
    poll();
    std::optional<Pick> pick =
        impl_->plain_graph && !impl_->wanted_pixel ? impl_->plain_graph->take_pick(scene) : std::nullopt;
    if (pick && pick->node.generation > impl_->drawn_generation) {
        pick->node = {};
    }
    return pick;
}

void Renderer::time_passes(bool on) {
    impl_->timer.reset();
    if (on) {
        impl_->timer.emplace(impl_->context.device);
    }
}

const RendererOptions& Renderer::options() const {
    return impl_->context.options;
}

const FrameStats& Renderer::stats() const {
    return impl_->stats;
}

}  // namespace bindery
