#pragma once

#include <cstdint>
#include <span>

namespace bindery::render {

/// Fills `halves` with the network's weights, as tools/write_denoiser_weights.py has written them.
void read_denoiser_weights(std::span<uint16_t> halves);

}  // namespace bindery::render
