#include <future>

#include "commands.h"
#include "shot.h"

namespace bindery::cli {

void run_render(const Options& options) {
    check_output(options);
    // The device starts while the file loads. If both fail, the fault in the input is the one reported.
    std::future<std::pair<Device, Renderer>> starting = std::async(std::launch::async, [&] {
        const Device device = Device::create(options.device);
        return std::pair(device, Renderer(device, options.renderer));
    });
    const Shot shot = set_up(options);
    auto [device, renderer] = starting.get();
    mention_cpu_driver(device);
    renderer.render(shot.scene, shot.camera, shot.size, shot.look).save(*options.output);
}

}  // namespace bindery::cli
