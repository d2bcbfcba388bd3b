#pragma once

#include "render/frame_graph.h"

namespace bindery::test {

std::span<const gpu::ShaderFile> every_decal_shaders();

/// The brute-force twin of binned decals: a renderer whose pixels loop over all of them.
class EveryDecalRenderer {
public:
    /// `options` are those that a Renderer chose.
    EveryDecalRenderer(const Device& device, const RendererOptions& options)
        : context_(device, options, shaders()), graph_(context_) {}

    void draw(const Scene& scene, const Camera& camera, Size size, const Look& look, const Output& output = {}) {
        graph_.set_up(scene, render::Viewpoint::of(camera, size, scene), look, output);
        do {
            graph_.submit(nullptr);
            while (graph_.is_pending()) {
                context_.device.wait();
            }
        } while (graph_.grow_overflowed_lists());
    }

    Image render(const Scene& scene, const Camera& camera, Size size, const Look& look) {
        draw(scene, camera, size, look, {.read_back = true});
        return {size.width, size.height, graph_.take({.color = true}).color};
    }

private:
    static std::vector<gpu::ShaderFile> shaders() {
        std::vector files(render::embedded_shaders().begin(), render::embedded_shaders().end());
        const gpu::ShaderFile loop = every_decal_shaders().front();
        *std::ranges::find(files, loop.name, &gpu::ShaderFile::name) = loop;
        return files;
    }

    render::Context context_;
    render::FrameGraph graph_;
};

}  // namespace bindery::test
