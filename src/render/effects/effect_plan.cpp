#include "render/effects/effect_plan.h"

#include "render/effects/edge_pass.h"
#include "render/effects/highlight_pass.h"
#include "render/effects/horizon_pass.h"

namespace bindery::render {
namespace {

// In pixels. It keeps the margins to half of the largest tile that core WebGPU allows.
constexpr float widest_search = 500;

int side_of(uint64_t pixels) {
    return static_cast<int>(std::sqrt(static_cast<double>(pixels)));
}

}  // namespace

EffectPlan::EffectPlan(const Look& look, const SceneProfile& profile, Size size, uint64_t max_pixels, uint32_t samples)
    : edges_(look.edges), outline_width_(look.highlight.width), size_(size), max_pixels_(max_pixels) {
    const auto add = [this](bool wanted, uint32_t kind, int reach) {
        kinds_ |= wanted ? kind : 0;
        margin_ = std::max(margin_, wanted ? reach : 0);
    };
    const float search = look.ambient_occlusion.radius * static_cast<float>(size.height);
    occlusion_reach_ = std::max(std::min({search, widest_search, static_cast<float>(side_of(max_pixels)) / 4}), 1.0F);
    add(profile.has_caps, wgsl::effect_caps, 0);
    add(look.ground.enabled && look.trace.samples == 0, wgsl::effect_ground, 0);
    add(look.has_edges(), wgsl::effect_edges, EdgePass::reach(edges_.width));
    add(look.wireframe || look.style == DrawingStyle::Wireframe, wgsl::effect_wireframe, 0);
    add((profile.styles & wgsl::instance_highlighted) != 0, wgsl::effect_highlight,
        HighlightPass::reach(outline_width_));
    add(profile.has_ambient_occlusion, wgsl::effect_occlusion, HorizonPass::reach(occlusion_reach_, occlusion_shift()));
    samples_ = has(~(wgsl::effect_occlusion | wgsl::effect_ground)) ? effect_samples : samples;
}

uint32_t EffectPlan::occlusion_shift() const {
    return HorizonPass::shift_for(size_);
}

std::vector<Tile> EffectPlan::cut(Size size, uint64_t max_pixels, uint32_t max_side) const {
    if (kinds_ != 0 &&
        (uint64_t{size.width} * size.height > max_pixels_ || std::max(size.width, size.height) > max_side)) {
        max_side = std::max(std::min<int>(side_of(max_pixels_), static_cast<int>(max_side)) - 2 * margin_, 1);
    }
    return cut_into_tiles(size, max_pixels, max_side);
}

Tile EffectPlan::widen(const Tile& tile) const {
    const glm::ivec2 low = glm::max(tile.origin - margin_, 0);
    return {low, glm::min(tile.origin + tile.size + margin_, glm::ivec2(size_.width, size_.height)) - low, tile.views};
}

void EffectPlan::describe(wgsl::View& view, const Tile& tile) const {
    view.effects = kinds_;
    view.effects_origin = widen(tile).origin;
    view.edge_width = edges_.width;
    view.crease_angle = edges_.crease_angle;
    view.outline_width = outline_width_;
    view.occlusion_reach = occlusion_reach_;
    view.occlusion_shift = occlusion_shift();
}

}  // namespace bindery::render
