#include <bindery/raster_timing.h>

#include <cstdlib>

#include "commands.h"
#include "common/text.h"
#include "console/output.h"

namespace bindery::app {
namespace {

constexpr const char* gpu_advice =
    "\nTo use a GPU, install its Vulkan driver:\n"
    "  AMD, Intel    Mesa's, such as the package mesa-vulkan-drivers\n"
    "  NVIDIA        the vendor's driver with its graphics libraries, not the compute-only one; and libegl1\n"
    "  A container   must be given the GPU; for NVIDIA, also set NVIDIA_DRIVER_CAPABILITIES=all\n";

std::string features(const gpu::Capabilities& has) {
    std::string list;
    for (const auto& [name, present] : {std::pair("resource table", has.native_table),
                                        {"per-pixel indices", has.per_pixel_indices},
                                        {"heterogeneous table", has.heterogeneous_table},
                                        {"64-bit atomics", has.atomics64},
                                        {"64-bit atomic maximum", has.atomic_vec2},
                                        {"subgroups", has.subgroups},
                                        {"immediates", has.immediates},
                                        {"timestamps", has.timestamps}}) {
        if (present) {
            list += list.empty() ? name : std::string(", ") + name;
        }
    }
    return list.empty() ? "core WebGPU only" : list;
}

void print_adapters() {
    const std::vector<gpu::AdapterInfo> adapters = Device::adapters();
    if (adapters.empty()) {
        print(row("adapters", "none"));
    }
    for (size_t i = 0; i < adapters.size(); ++i) {
        const gpu::AdapterInfo& adapter = adapters[i];
        print(row("adapter " + std::to_string(i), adapter.name + (adapter.is_cpu ? " (CPU)" : " (GPU)")));
        print(row("  driver", adapter.backend + ", " + adapter.driver));
        print(row("  features", features(adapter.capabilities)));
    }
    for (const char* variable : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}) {
        if (const char* value = std::getenv(variable)) {
            print(row("drivers", std::string("limited by ") + variable + "=" + value));
        }
    }
    if (adapters.empty() || adapters.front().is_cpu) {
        print(gpu_advice);
    }
}

void print_timings(const Device& device) {
    const std::optional<RasterTimings> remembered = remembered_raster_timings(device);
    const RasterTimings timings = remembered ? *remembered : time_rasterisers(device);
    const auto part = [](const char* name, double ms) { return name + decimal(ms, 2) + " ms"; };
    print(row("timings", part("compute ", timings.compute_ms) + part(", mixed ", timings.mixed_ms) +
                             part(", hardware ", timings.hardware_ms)));
    if (!timings.snaps_alike) {
        print(row("  snapping", "the hardware's is coarser than 1/256 pixel, so only compute is free of cracks"));
    }
    const char* unkept = device.adapter().is_cpu ? "is compute on a CPU driver, whose timings vary with the load"
                                                 : "is compute, as the cache folder cannot be written";
    print(row("  auto", remembered ? "goes by these, which are kept in the cache folder" : unkept));
}

/// Draws a green triangle over the middle of a small picture, and looks.
void try_drawing(Renderer& renderer) {
    constexpr uint32_t side = 16;
    Scene scene;
    const MaterialId green = scene.add_material({.base_color = {0, 1, 0, 1}, .unlit = true});
    scene.add_node(
        {.mesh = scene.add_mesh({{.positions = {{-1, -1, -2}, {1, -1, -2}, {0, 1, -2}}, .material = green}})});
    const Image picture =
        renderer.render(scene, {}, {side, side}, {.environment = Environment::none(), .tone_map = ToneMap::None});
    const uint8_t* middle = &picture.pixels[size_t{4} * (side * side / 2 + side / 2)];
    if (middle[0] > 8 || middle[1] < 247 || middle[3] < 247) {
        throw Error(ErrorCode::Validation,
                    "the driver drew the test picture wrongly; try --raster hardware or --limits core");
    }
}

}  // namespace

void run_doctor(const Options& options) {
    print_adapters();
    const Device device = Device::create(options.request.device);
    print("\n" + row("using", device.adapter().name));
    print(row("  features", features(device.capabilities())));
    print(row("  limits", std::to_string(device.limits().maxStorageBufferBindingSize >> 20U) +
                              " MB a storage binding, " + std::to_string(device.limits().maxTextureDimension2D) +
                              " pixels a side of a texture"));
    Renderer renderer(device, options.request.renderer);
    print(row("  binding", Setting::find("binding").word(renderer.options().binding)));
    print(row("  table", Setting::find("table").word(renderer.options().table)));
    print(row("  raster", Setting::find("raster").word(renderer.options().raster)));
    try_drawing(renderer);
    print(row("test picture", "correct"));
    print_timings(device);
}

}  // namespace bindery::app
