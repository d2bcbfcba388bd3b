// Writes every WGSL module that the renderer uses on core WebGPU into a folder, for a browser's compiler to check.
// It fails if a shader file is in none of them, so that no new one escapes the check.

#include <cstdio>
#include <fstream>
#include <set>

#include "render/frame_graph.h"
#include "render/views/multiview_shaders.h"
#include "stage.h"
#include "support/gltf_builder.h"

namespace bindery::test {
namespace {

Scene scene_that_needs_every_pass() {
    GltfBuilder gltf;
    const int corners = gltf.accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
    gltf.mesh(json(R"("attributes": {"POSITION": $}, "targets": [{"POSITION": $}])", corners, corners));
    gltf.add("nodes", R"({"mesh": 0})");
    Scene scene(gltf.load());
    add(scene, sphere(2), {.alpha_mode = AlphaMode::Mask, .double_sided = true});
    add(scene, sphere(2), {.alpha_mode = AlphaMode::Blend, .transmission = 1});
    scene.set_style(add(scene, sphere(2), {}), {.highlighted = true});
    scene.add_node({.light = Light{}});
    scene.add_decal({.image = "splat:1"});
    scene.add_emitter({});
    return scene;
}

std::map<std::string, gpu::ComposedShader> portable_modules() {
    const Device& device = device_for(gpu::LimitSet::Core);
    const Scene scene = scene_that_needs_every_pass();
    const render::Viewpoint camera = render::Viewpoint::of({}, {8, 8}, scene);
    std::map<std::string, gpu::ComposedShader> modules;
    for (const RendererOptions& options : {RendererOptions{.raster = Raster::Compute},
                                           {.raster = Raster::Hardware},
                                           {.samples = 1, .raster = Raster::Mixed},
                                           {.samples = 1, .binding = Binding::Instanced, .raster = Raster::Hardware},
                                           {.binding = Binding::Pooled, .raster = Raster::Hardware}}) {
        render::Context context(device, options);
        render::FrameGraph graph(context);
        graph.set_up(scene, camera, {}, {.view = device.default_texture(gpu::DefaultTexture::Black)});
        graph.set_up(scene, camera, {.environment = Environment::sky(), .ground = {true}}, {.aovs = {.depth = true}});
        graph.set_up(scene, camera, {.ambient_occlusion = {true}, .section = {{SectionPlane{}}}, .edges = {true}}, {});
        Layer layer;
        graph.set_up(scene, camera, {}, {.layer = &layer});
        context.programs.anticipate({"layer/composite.wgsl"});
        // Only some devices and some edits ask for these.
        context.programs.anticipate({"environment/stitch.wgsl"});
        context.programs.anticipate({"scene/reflag.wgsl"});
        if (options.binding == Binding::Gpu) {
            graph.set_up(scene, camera, {.trace = {.samples = 1}}, {});
        }
        modules.merge(context.programs.sources());
    }
    return modules;
}

std::map<std::string, gpu::ComposedShader> multiview_modules() {
    const Device& device = device_for(gpu::LimitSet::Core);
    const Scene scene = scene_that_needs_every_pass();
    render::Context context(device, {.raster = Raster::Compute}, render::multiview_programs(device), true);
    render::FrameGraph graph(context);
    graph.set_up(scene, render::Viewpoint::of({}, {8, 8}, scene), {.ground = {true}, .edges = {true}},
                 {.read_back = true, .aovs = {.flow = true}});
    return context.programs.sources();
}

int write_modules(const std::filesystem::path& folder) {
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    // These serve only devices with 64-bit atomics.
    std::set<std::string, std::less<>> used{"raster/visibility_64.wgsl", "raster/find_contested.wgsl"};
    for (const auto& [prefix, modules] :
         {std::pair<std::string, std::map<std::string, gpu::ComposedShader>>("", portable_modules()),
          {"multiview/", multiview_modules()}}) {
        for (const auto& [files, module] : modules) {
            std::string name = prefix + files;
            std::ranges::replace(name, '/', '.');
            std::ofstream(folder / name) << module.code;
            for (const std::string& file : module.files) {
                used.insert({file, prefix + file});
            }
        }
    }
    int status = 0;
    for (const gpu::ShaderFile& file : render::embedded_shaders()) {
        if (!used.contains(file.name)) {
            std::fprintf(stderr, "%s is in no module\n", std::string(file.name).c_str());
            status = 1;
        }
    }
    return status;
}

}  // namespace
}  // namespace bindery::test

int main(int count, char** arguments) try {
    return count == 2 ? bindery::test::write_modules(arguments[1]) : 2;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
