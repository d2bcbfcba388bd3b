#include "render/light/light_pass.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "render/light/suns.h"

namespace bindery::render {
namespace {

constexpr size_t row_bytes = sizeof(glm::uvec4);
static_assert(sizeof(wgsl::PunctualLight) == wgsl::light_rows * row_bytes);
static_assert(sizeof(wgsl::ShadowMap) == wgsl::shadow_map_rows * row_bytes);

wgsl::PunctualLight record_of(const WorldLight& source, const Viewpoint& camera) {
    const Light& light = source.light;
    wgsl::PunctualLight record{.intensity = light.color * light.intensity,
                               .back = Vec3(source.back),
                               .cone_offset = 1.0F,
                               .disc_radius = static_cast<float>(std::tan(source.angular_radius))};
    if (!source.is_directional()) {
        record.position = Vec3(source.position - camera.origin);
        record.reach = static_cast<float>(source.reach);
        record.inverse_range_squared = 1.0F / (light.range * light.range);
    }
    if (light.type == LightType::Spot) {
        record.cone_scale = 1.0F / std::max(std::cos(light.inner_cone_angle) - std::cos(light.outer_cone_angle), 1e-3F);
        record.cone_offset = -std::cos(light.outer_cone_angle) * record.cone_scale;
    }
    return record;
}

wgsl::ShadowMap record_of(const ShadowMap& map, const Viewpoint& camera) {
    const Viewpoint& light = map.viewpoint;
    const double half_side = 0.5 * light.size.width;
    const DMat4 from_corner = glm::translate(DMat4(1.0), DVec3(half_side, half_side, 0.0));
    const Mat4 rows(
        glm::transpose(glm::translate(from_corner * light.screen_from_world(), camera.origin - light.origin)));
    return {.texel_from_world = {rows[0], rows[1], rows[2], rows[3]},
            .atlas_origin = Vec2(map.atlas_origin),
            .size = static_cast<float>(light.size.width),
            .texel_width = static_cast<float>((light.slope.x + light.offset.x) / half_side)};
}

glm::dvec2 depths_reached(std::span<const WorldLight> local, const Viewpoint& camera) {
    double first = std::numeric_limits<double>::infinity();
    double last = 0;
    for (const WorldLight& light : local) {
        const double depth = glm::dot(camera.origin - light.position, camera.axes[2]);
        first = std::min(first, depth - light.reach);
        last = std::max(last, depth + light.reach);
    }
    return {first, last};
}

uint64_t grid_rows_for(uint64_t local_lights) {
    return uint64_t{wgsl::grid_columns} * wgsl::grid_rows * wgsl::grid_slices *
           divide_up(local_lights, wgsl::lights_per_grid_row);
}

template <class Record>
void append(const std::vector<Record>& records, std::vector<std::byte>& bytes) {
    const auto more = std::as_bytes(std::span(records));
    bytes.insert(bytes.end(), more.begin(), more.end());
}

}  // namespace

LightPass::LightPass(RasterKit& kit)
    : context_(kit.context),
      layout_(context_.device.layout("bin lights", {kernel::uniform, kernel::writes})),
      buffer_(context_.device, "lights"),
      shadows_(kit) {}

void LightPass::plan(FrameState& frame, const Scene& scene, const scene::DrawState& state) {
    lights_ = gather_lights(state, suns_of(frame.look), frame.look.exposure.value_or(1.0F));
    shadow_plan_ = {};
    if (frame.look.shadows && !lights_.empty()) {
        bounds_ = scene.conservative_bounds();
        // A traced frame has the whole BVH anyway, so the lines and points that are rasterised over it use rays.
        shadow_plan_ =
            frame.is_traced() ? ShadowPlan{.needs_rays = true} : plan_shadows(lights_, bounds_, frame.camera);
    }
    has_cascades_ = !shadow_plan_.maps.empty() && lights_.front().is_directional();
    frame.lights = {.any = !lights_.empty(),
                    .local = !std::ranges::all_of(lights_, &WorldLight::is_directional),
                    .shadow_maps = !shadow_plan_.maps.empty(),
                    .shadow_rays = shadow_plan_.needs_rays};
}

void LightPass::prepare(FrameState& frame) {
    if (bin_ == nullptr && frame.lights.local) {
        bin_ = context_.programs.request({"light/bin.wgsl"}, {.entry = "binLights", .groups = {layout_}});
    }
    if (!shadow_plan_.maps.empty()) {
        shadows_.prepare(*frame.scene);
    }
}

size_t LightPass::batch_size(const FrameState& /*frame*/, std::span<const FrameView> views) const {
    constexpr uint64_t most_rows = (64 << 20) / row_bytes;
    const uint64_t local = lights_.size() - std::ranges::count_if(lights_, &WorldLight::is_directional);
    const uint64_t rows = lights_.size() * wgsl::light_rows + shadow_plan_.maps.size() * wgsl::shadow_map_rows;
    const size_t most = std::clamp<uint64_t>(most_rows / (1 + rows + grid_rows_for(local)), 1, views.size());
    if (!has_cascades_ || most == 1) {
        return most;
    }
    const ShadowPlan first = plan_shadows(lights_, bounds_, views.front().camera);
    size_t count = 1;
    while (count < most && plan_shadows(lights_, bounds_, views[count].camera).maps == first.maps) {
        ++count;
    }
    return count;
}

void LightPass::upload(FrameState& frame) {
    const uint32_t directional = std::ranges::count_if(lights_, &WorldLight::is_directional);
    const std::span<const WorldLight> local = std::span(lights_).subspan(directional);
    std::vector<std::byte> bytes;
    for (size_t i = 0; i < frame.batch.size(); ++i) {
        const Viewpoint& camera = frame.batch[i].camera;
        std::vector<wgsl::PunctualLight> records;
        records.reserve(lights_.size());
        for (const WorldLight& light : lights_) {
            records.push_back(record_of(light, camera));
        }
        std::vector<wgsl::ShadowMap> maps;
        for (const ShadowMap& map : shadow_plan_.maps) {
            if (records[map.light].shadow_maps++ == 0) {
                records[map.light].first_shadow_map = maps.size();
            }
            maps.push_back(record_of(map, camera));
        }
        wgsl::Frame& uniform = frame.uniforms[i];
        uniform.first_light_row = bytes.size() / row_bytes;
        append(records, bytes);
        uniform.shadow_maps_row = bytes.size() / row_bytes;
        append(maps, bytes);
        uniform.light_slicing = slicing_of(depths_reached(local, camera), wgsl::grid_slices);
    }
    uint64_t rows = bytes.size() / row_bytes;
    for (wgsl::Frame& uniform : frame.uniforms) {
        uniform.grid_row = std::exchange(rows, rows + grid_rows_for(local.size()));
    }
    frame.uniform().directional_lights = directional;
    frame.uniform().suns =
        std::ranges::count_if(lights_, [](const WorldLight& light) { return light.angular_radius > 0; });
    frame.uniform().local_lights = local.size();
    if (buffer_.reserve(rows * row_bytes) || bytes != sent_) {
        buffer_.assign(bytes);
        sent_ = std::move(bytes);
    }
}

void LightPass::encode(Recorder& recorder, FrameState& frame) {
    if (has_cascades_ && frame.views.size() > 1) {
        shadow_plan_ = plan_shadows(lights_, bounds_, frame.camera);
    }
    shadows_.encode(recorder, frame, shadow_plan_);
    upload(frame);
    frame.lighting.lights = buffer_.get();
    if (frame.uniform().local_lights == 0) {
        return;
    }
    const gpu::UniformSlice uniform = frame.push(context_.uniforms, frame.uniform());
    gpu::ComputePass& pass = recorder.compute("bin lights");
    pass.set_pipeline(*bin_);
    pass.set_group(0, context_.device.group(layout_, {uniform.range, buffer_.get()}), {uniform.offset});
    pass.dispatch(frame.batch.size(), wgsl::grid_rows * wgsl::grid_slices,
                  divide_up(frame.uniform().local_lights, wgsl::lights_per_grid_row));
}

}  // namespace bindery::render
