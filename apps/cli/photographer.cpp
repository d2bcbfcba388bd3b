#include "photographer.h"

#include <bindery/file.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "json.h"
#include "progress_bar.h"

namespace bindery::cli {
namespace {

void show_tracing(Renderer& renderer, const Device& device) {
    ProgressBar bar;
    // The first slices say little of the pace, so the time left goes by what has been done since the first of them.
    std::optional<glm::dvec2> first;
    for (; !renderer.poll(); device.wait()) {
        const glm::dvec2 now(renderer.stats().progress, bar.seconds());
        first = !first && now.x > 0 ? now : first;
        bar.tick(now.x, [&] {
            const glm::dvec2 since = now - first.value_or(now);
            const std::string left = since.x > 0 ? ", " + as_clock((1 - now.x) * since.y / since.x) + " left" : "";
            return "tracing: " + std::to_string(static_cast<int>(100 * now.x)) + "%" + left;
        });
    }
}

}  // namespace

std::vector<std::filesystem::path> Photo::save(const std::filesystem::path& path, const SaveOptions& options) const {
    std::vector<std::filesystem::path> files = aovs.save(std::filesystem::path(path).replace_extension(), options);
    if (radiance.empty()) {
        image.save(path, options);
    } else {
        save_exr(path, size.width, size.height, radiance, ExrLayout::Radiance);
    }
    files.insert(files.begin(), path);
    return files;
}

Photographer::Photographer(const Device& device, const Options& options)
    : device_(device),
      is_linear_((options.output ? app::extension_of(*options.output) : options.batch.extension) == ".exr"),
      naps_(options.command == Command::Batch),
      aovs_(options.aovs),
      renderer_(device, options.renderer) {
    if ((aovs_.normal || aovs_.albedo) && options.renderer.binding != Binding::Gpu) {
        surveyor_.emplace(device, RendererOptions{.samples = 1,
                                                  .table = options.renderer.table,
                                                  .texture_budget = options.renderer.texture_budget});
    }
}

Photographer::Photographer(const Photographer& other)
    : device_(other.device_),
      is_linear_(other.is_linear_),
      naps_(other.naps_),
      aovs_(other.aovs_),
      renderer_(other.renderer_.sibling()),
      surveyor_(other.surveyor_ ? std::optional(other.surveyor_->sibling()) : std::nullopt) {}

Photographer Photographer::sibling() const {
    return *this;
}

void Photographer::draw(Renderer& renderer, const Shot& shot, const Camera& camera, const Output& output) const {
    renderer.draw(shot.scene, camera, shot.size, shot.look, output);
    if (shot.look.trace.samples > 0 && !naps_) {
        show_tracing(renderer, device_);
    }
    // `wait` keeps a core busy to save a fraction of a millisecond. In a batch, other models need that core,
    // and the device that it keeps asking.
    for (int64_t naps = 0; naps_ && !renderer.poll(); ++naps) {
        std::this_thread::sleep_for(std::chrono::microseconds(std::min<int64_t>(300 + 50 * naps, 2000)));
    }
    renderer.wait();
}

Photo Photographer::take(const Shot& shot, const Camera& camera) {
    Photo photo{.size = shot.size};
    draw(renderer_, shot, camera,
         {.read_back = !is_linear_, .linear = is_linear_, .aovs = surveyor_ ? AovSet() : aovs_});
    if (renderer_.stats().reduced_images > 0 && std::exchange(reduced_model_, shot.model) != shot.model) {
        mention_reduction(renderer_.stats(), shot.model);
    }
    if (is_linear_) {
        photo.radiance = renderer_.take_radiance();
    } else {
        photo.image = renderer_.take_image();
    }
    if (surveyor_) {
        draw(*surveyor_, shot, camera, {.aovs = aovs_});
    }
    if (aovs_.any()) {
        photo.aovs = (surveyor_ ? *surveyor_ : renderer_).take_aovs(shot.scene);
    }
    return photo;
}

void save_node_names(const Scene& scene, const std::filesystem::path& path) {
    std::vector<NodeId> nodes = scene.roots();
    for (size_t i = 0; i < nodes.size(); ++i) {
        std::ranges::copy(scene.children(nodes[i]), std::back_inserter(nodes));
    }
    std::ranges::sort(nodes, {}, &NodeId::index);
    save_file(path, object_line([&](JsonWriter& json) {
                  write_member(json, "version", 1);
                  json.Key("names");
                  json.StartObject();
                  for (const NodeId node : nodes) {
                      write_member(json, std::to_string(node.index + 1).c_str(), scene.name(node));
                  }
                  json.EndObject();
              }));
}

}  // namespace bindery::cli
