#include "render/denoise/network.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "render/denoise/weights.h"

namespace bindery::render {
namespace {

/// The input and the three pooled tensors are kept for the skip connections. All other layers take turns with two.
enum Tensor : uint8_t { Input, Half, Quarter, Eighth, Even, Odd, TensorCount };

/// Channels are counted in groups of four.
struct NetworkLayer {
    uint32_t level;  ///< How often the picture has been halved.
    Tensor source;
    uint32_t groups;
    Tensor result;
    uint32_t result_groups;
    bool pools = false;
    Tensor skipped = Input;
    uint32_t skip_groups = 0;

    uint32_t matrices() const {
        return result_groups / wgsl::convolution_groups + 9 * result_groups * (groups + skip_groups);
    }
};

constexpr auto network_layers = std::to_array<NetworkLayer>({
    {0, Input, 3, Even, 8},
    {0, Even, 8, Half, 8, true},
    {1, Half, 8, Quarter, 8, true},
    {2, Quarter, 8, Eighth, 8, true},
    {3, Eighth, 8, Even, 8, true},
    {4, Even, 8, Odd, 8},
    {4, Odd, 8, Even, 8},
    {3, Even, 8, Odd, 16, false, Eighth, 8},
    {3, Odd, 16, Even, 16},
    {2, Even, 16, Odd, 16, false, Quarter, 8},
    {2, Odd, 16, Even, 16},
    {1, Even, 16, Odd, 16, false, Half, 8},
    {1, Odd, 16, Even, 8},
    {0, Even, 8, Odd, 8, false, Input, 3},
    {0, Odd, 8, Even, 8},
    {0, Even, 8, Odd, 4},
});

// The pixels of a workgroup of shaders/denoise/convolve.wgsl.
constexpr uint32_t convolution_columns = 32;
constexpr uint32_t convolution_rows = 16;

std::vector<float> load_weights() {
    size_t matrices = 0;
    for (const NetworkLayer& layer : network_layers) {
        matrices += layer.matrices();
    }
    std::vector<uint16_t> halves(16 * matrices);
    read_denoiser_weights(halves);
    std::vector<float> weights(halves.size());
    std::ranges::transform(halves, weights.begin(), glm::unpackHalf1x16);
    return weights;
}

}  // namespace

Network::Network(Context& context)
    : context_(context),
      layout_(context.device.layout("convolve",
                                    {kernel::uniform, kernel::reads, kernel::reads, kernel::reads, kernel::writes})),
      convolve_(context.programs.request({"denoise/convolve.wgsl"}, {.entry = "convolve", .groups = {layout_}})),
      weights_(context.device, "denoiser's weights") {
    weights_.assign(load_weights());
    while (tensors_.size() < TensorCount) {
        tensors_.emplace_back(context.device, "denoiser's tensors");
    }
}

void Network::reserve(const glm::ivec2& size) {
    size_ = size;
    const uint64_t group_bytes = 4 * sizeof(uint16_t) * size.x * size.y;
    tensors_[Input].reserve(group_bytes * network_layers.front().groups);
    for (const NetworkLayer& layer : network_layers) {
        tensors_[layer.result].reserve(group_bytes * layer.result_groups >> 2 * (layer.level + (layer.pools ? 1 : 0)));
    }
}

const gpu::Buffer& Network::input() const {
    return tensors_[Input].get();
}

const gpu::Buffer& Network::output() const {
    return tensors_[network_layers.back().result].get();
}

std::vector<NetworkTask> Network::tasks(double most_products) const {
    std::vector<NetworkTask> tasks;
    for (uint32_t first_matrix = 0; const NetworkLayer& layer : network_layers) {
        const glm::uvec2 size = glm::uvec2(size_) >> layer.level;
        const double products_a_row = 16.0 * layer.matrices() * size.x;
        const uint32_t band = align_up(
            static_cast<uint32_t>(std::clamp<double>(most_products / products_a_row, 1, size.y)), convolution_rows);
        for (uint32_t first_row = 0; first_row < size.y; first_row += band) {
            const uint32_t rows = std::min(band, size.y - first_row);
            const wgsl::Convolution job{size,         first_row,         first_matrix,
                                        layer.groups, layer.skip_groups, layer.pools ? 1U : 0U};
            const auto record = [this, &layer, job, rows](Recorder& recorder) {
                const gpu::UniformSlice uniform = context_.uniforms.push(job);
                gpu::ComputePass& pass = recorder.compute("denoise");
                pass.set_pipeline(*convolve_);
                pass.set_group(
                    0,
                    context_.device.group(layout_, {uniform.range, weights_.get(), tensors_[layer.source].get(),
                                                    tensors_[layer.skipped].get(), tensors_[layer.result].get()}),
                    {uniform.offset});
                pass.dispatch(divide_up(job.size.x, convolution_columns), divide_up(rows, convolution_rows),
                              layer.result_groups / wgsl::convolution_groups);
            };
            tasks.push_back({products_a_row * rows, record});
        }
        first_matrix += layer.matrices();
    }
    return tasks;
}

}  // namespace bindery::render
