// ccache:disable, because the cache does not see the files that the assembler includes.

#include <cstring>

#include "base/embed.h"
#include "base/text.h"
#include "render/denoise/weights.h"

BINDERY_EMBED(bindery_denoiser_weights, BINDERY_DENOISER_WEIGHTS);

namespace bindery::render {

void read_denoiser_weights(std::span<uint16_t> halves) {
    const std::string_view file(&bindery_denoiser_weights_begin[0], &bindery_denoiser_weights_end[0]);
    if (file.size() != halves.size_bytes()) {
        fail(ErrorCode::Unsupported, "this build has {} bytes of weights for the denoiser; expected {}", file.size(),
             halves.size_bytes());
    }
    std::memcpy(halves.data(), file.data(), file.size());
}

}  // namespace bindery::render
