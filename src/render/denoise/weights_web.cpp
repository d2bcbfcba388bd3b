#include "base/web/browser.h"
#include "render/denoise/weights.h"

namespace bindery::render {

void read_denoiser_weights(std::span<uint16_t> halves) {
    browser::check(bindery_read_denoiser(halves.data(), halves.size_bytes()), ErrorCode::Io, "cannot denoise");
}

}  // namespace bindery::render
