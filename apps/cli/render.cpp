#include <future>

#include "commands.h"
#include "sequence.h"

namespace bindery::cli {
namespace {

/// One table serves a whole sequence, so its name leaves out the frame's number.
std::filesystem::path node_names_path(const Options& options) {
    std::string stem = options.output->stem().string();
    if (options.sequence.is_wanted()) {
        std::erase(stem, '#');
        stem.erase(stem.find_last_not_of("-_.") + 1);
    }
    return options.output->parent_path() / (stem.empty() ? "id.json" : stem + ".id.json");
}

}  // namespace

void run_render(const Options& options) {
    check_output(options);
    // The device starts while the file loads. If both fail, the fault in the input is the one reported.
    std::future<std::pair<Device, Photographer>> starting = std::async(std::launch::async, [&] {
        const Device device = Device::create(options.device);
        return std::pair(device, Photographer(device, options));
    });
    Shot shot = set_up(options);
    auto [device, photographer] = starting.get();
    mention_cpu_driver(device, options);
    if (options.sequence.is_wanted()) {
        save_sequence(shot, photographer, options);
    } else {
        photographer.take(shot, shot.camera).save(*options.output, options.save);
    }
    if (options.aovs.id) {
        save_node_names(shot.scene, node_names_path(options));
    }
}

}  // namespace bindery::cli
