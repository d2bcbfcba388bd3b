#include "render/light/shadow_casters.h"

namespace bindery::render {

bool ShadowCasters::prepare(GpuScene& scene) {
    if (std::exchange(prepared_, scene.profile()) == scene.profile()) {
        return false;
    }
    const ShaderOptions options{.samples = 1};
    opaque_.solid = kit_.visibility.request(VisibilityPass::Coverage::Solid, scene, options);
    const SceneProfile& profile = scene.profile();
    const bool draws_transmissive = profile.transmissive_casters != MaterialNeeds{};
    opaque_.masked_traits = VisibilityPass::cut_by_alpha | (draws_transmissive ? wgsl::trait_transmissive : 0);
    if (profile.has(opaque_.masked_traits)) {
        opaque_.masked = kit_.visibility.request(VisibilityPass::Coverage::Masked, scene,
                                                 {.samples = 1, .needs = profile.alpha | profile.transmissive_casters});
    }
    caps_ = kit_.caps.request(scene, 1, false);
    return true;
}

TileView ShadowCasters::draw(Recorder& recorder, GpuScene& scene, wgsl::View uniform, const Tile& tile,
                             std::string_view label) {
    uniform.blended_cutoff = wgsl::shadow_cutoff;
    const TileView view{.tile = tile,
                        .view = kit_.context.uniforms.push(uniform),
                        .no_traits = wgsl::trait_line_or_point | wgsl::trait_transmissive | wgsl::trait_ghosted,
                        .label = label};
    kit_.visibility.reserve(tile, 1);
    TileView casters = view;
    casters.no_traits &= ~opaque_.masked_traits;
    kit_.visibility.draw_opaque(recorder, scene, casters, opaque_);
    kit_.caps.draw(recorder, scene, view, caps_);
    return view;
}

}  // namespace bindery::render
