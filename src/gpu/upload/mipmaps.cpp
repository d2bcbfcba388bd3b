#include "gpu/upload/mipmaps.h"

#include <array>
#include <cmath>
#include <cstring>
#include <vector>

#include "base/parallel.h"

namespace bindery::gpu {
namespace {

/// Linear light in 14 bits: four values add up within 16, and the darkest sRGB step is still five units.
constexpr uint32_t linear_max = (1 << 14) - 1;

struct SrgbTables {
    SrgbTables() {
        // IEC 61966-2-1
        for (uint32_t code = 0; code < 256; ++code) {
            const double value = code / 255.0;
            const double linear = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
            decoded[code] = static_cast<float>(linear * linear_max);
            for (uint32_t channel = 0; channel < 3; ++channel) {
                lanes[channel][code] = static_cast<uint64_t>(std::lround(linear * linear_max)) << (16 * channel);
            }
        }
        uint32_t code = 0;
        for (uint32_t linear = 0; linear <= linear_max; ++linear) {
            while (code < 255 && static_cast<float>(2 * linear) > decoded[code] + decoded[code + 1]) {
                ++code;
            }
            encoded[linear] = static_cast<uint8_t>(code);
        }
    }

    std::array<float, 256> decoded{};
    /// Decoded, and shifted into the channel's 16 bits of a word, so that one addition serves all three.
    std::array<std::array<uint64_t, 256>, 3> lanes{};
    std::array<uint8_t, linear_max + 1> encoded{};
};

const SrgbTables& srgb_tables() {
    static const SrgbTables tables;
    return tables;
}

/// A row of `width` texels from two of twice as many.
void halve_linear_row(const uint8_t* upper, const uint8_t* lower, uint8_t* out, size_t width) {
    constexpr uint32_t even_bytes = 0x00FF00FF;
    constexpr uint32_t rounding = 0x00020002;
    for (size_t x = 0; x < width; ++x) {
        uint32_t even = rounding;
        uint32_t odd = rounding;
        for (const uint8_t* source : {upper + 8 * x, upper + 8 * x + 4, lower + 8 * x, lower + 8 * x + 4}) {
            uint32_t texel = 0;
            std::memcpy(&texel, source, 4);
            even += texel & even_bytes;
            odd += (texel >> 8) & even_bytes;
        }
        const uint32_t mean = ((even >> 2) & even_bytes) | (((odd >> 2) & even_bytes) << 8);
        std::memcpy(out + 4 * x, &mean, 4);
    }
}

void halve_srgb_row(const uint8_t* upper, const uint8_t* lower, uint8_t* out, size_t width) {
    const SrgbTables& tables = srgb_tables();
    const auto decode = [&](const uint8_t* texel) {
        return tables.lanes[0][texel[0]] + tables.lanes[1][texel[1]] + tables.lanes[2][texel[2]];
    };
    constexpr uint64_t rounding = 0x0002'0002'0002;
    for (size_t x = 0; x < width; ++x, upper += 8, lower += 8, out += 4) {
        const uint64_t sum = decode(upper) + decode(upper + 4) + decode(lower) + decode(lower + 4) + rounding;
        const auto alpha = static_cast<uint8_t>((upper[3] + upper[7] + lower[3] + lower[7] + 2) / 4);
        out[0] = tables.encoded[(sum >> 2) & linear_max];
        out[1] = tables.encoded[(sum >> 18) & linear_max];
        out[2] = tables.encoded[(sum >> 34) & linear_max];
        out[3] = alpha;
    }
}

/// The box filter's weights of texels 2i, 2i + 1 and 2i + 2, in a line of `size`, for texel i of the next level.
std::array<float, 3> weights_of(uint32_t i, uint32_t size) {
    if (size % 2 == 0) {
        return {0.5F, 0.5F, 0};
    }
    if (size == 1) {
        return {1, 0, 0};
    }
    const uint32_t half = size / 2;
    const float share = 1 / static_cast<float>(size);
    return {static_cast<float>(half - i) * share, static_cast<float>(half) * share, static_cast<float>(i + 1) * share};
}

void decode_row(const uint8_t* __restrict row, float* __restrict out, size_t width, bool srgb) {
    if (!srgb) {
        std::copy_n(row, 4 * width, out);
        return;
    }
    const auto& decoded = srgb_tables().decoded;
    for (size_t i = 0; i < 4 * width; i += 4) {
        out[i] = decoded[row[i]];
        out[i + 1] = decoded[row[i + 1]];
        out[i + 2] = decoded[row[i + 2]];
        out[i + 3] = row[i + 3];
    }
}

/// `values` have had a half added, so truncating rounds them.
void encode_row(const float* __restrict values, uint8_t* __restrict row, size_t width, bool srgb) {
    if (!srgb) {
        std::copy_n(values, 4 * width, row);
        return;
    }
    const auto& encoded = srgb_tables().encoded;
    for (size_t i = 0; i < 4 * width; i += 4) {
        row[i] = encoded[static_cast<int>(values[i])];
        row[i + 1] = encoded[static_cast<int>(values[i + 1])];
        row[i + 2] = encoded[static_cast<int>(values[i + 2])];
        row[i + 3] = static_cast<uint8_t>(values[i + 3]);
    }
}

/// `out = a * weights[0] + b * weights[1] + c * weights[2] + bias`
void blend(const float* a, const float* b, const float* c, std::array<float, 3> weights, float bias,
           float* __restrict out, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        out[i] = a[i] * weights[0] + b[i] * weights[1] + c[i] * weights[2] + bias;
    }
}

/// A rectangle of `to`, for a source of any size.
void resample(MipLevel from, MipLevel to, bool srgb, const TexelRect& rect) {
    // Texels past the source's edge are read with a weight of zero.
    const size_t stride = size_t{4} * (2 * rect.width + 1);
    const uint32_t columns = std::min(2 * rect.width + 1, from.width - 2 * rect.x);
    std::vector<float> scratch(5 * stride);
    std::array rows{scratch.data(), &scratch[stride], &scratch[2 * stride]};
    float* column_means = &scratch[3 * stride];
    float* means = &scratch[4 * stride];
    const auto decode = [&](uint32_t y, float* out) {
        decode_row(from.at(2 * rect.x, std::min(y, from.height - 1)), out, columns, srgb);
    };

    decode(2 * rect.y, rows[2]);
    for (uint32_t y = rect.y; y < rect.y + rect.height; ++y) {
        std::swap(rows[0], rows[2]);
        decode(2 * y + 1, rows[1]);
        decode(2 * y + 2, rows[2]);
        blend(rows[0], rows[1], rows[2], weights_of(y, from.height), 0, column_means, stride);
        for (size_t x = 0; x < rect.width; ++x) {
            const float* left = column_means + 8 * x;
            blend(left, left + 4, left + 8, weights_of(rect.x + x, from.width), 0.5F, means + 4 * x, 4);
        }
        encode_row(means, to.at(rect.x, y), rect.width, srgb);
    }
}

constexpr uint32_t texels_per_job = 1 << 16;

/// Fills the footprint of `changed` in `to`.
void downsample(MipLevel from, MipLevel to, bool srgb, const TexelRect& changed) {
    const TexelRect rect = footprint(from, changed);
    parallel_for(rect.height, divide_up(texels_per_job, rect.width), [&](uint32_t begin, uint32_t end) {
        if (from.width % 2 != 0 || from.height % 2 != 0) {
            resample(from, to, srgb, {rect.x, rect.y + begin, rect.width, end - begin});
            return;
        }
        for (uint32_t y = rect.y + begin; y < rect.y + end; ++y) {
            (srgb ? halve_srgb_row : halve_linear_row)(from.at(2 * rect.x, 2 * y), from.at(2 * rect.x, 2 * y + 1),
                                                       to.at(rect.x, y), rect.width);
        }
    });
}

void downsample_all(MipLevel from, bool srgb, TexelRect changed) {
    for (; from.width > 1 || from.height > 1; changed = footprint(from, changed), from = from.next()) {
        downsample(from, from.next(), srgb, changed);
    }
}

/// Calls `change` with the address of each texel that is not opaque.
template <class Change>
void for_each_translucent(MipLevel level, const TexelRect& rect, const Change& change) {
    parallel_for_each(rect.height, divide_up(texels_per_job, rect.width), [&](uint32_t row) {
        uint8_t* texel = level.at(rect.x, rect.y + row);
        for (const uint8_t* end = texel + size_t{4} * rect.width; texel != end; texel += 4) {
            if (texel[3] != 255) {
                change(texel);
            }
        }
    });
}

void premultiply(MipLevel level, const TexelRect& rect) {
    const SrgbTables& tables = srgb_tables();
    for_each_translucent(level, rect, [&](uint8_t* texel) {
        if (texel[3] == 0) {
            std::memset(texel, 0, 3);
            return;
        }
        const float alpha = static_cast<float>(texel[3]) / 255;
        for (size_t channel = 0; channel < 3; ++channel) {
            texel[channel] = tables.encoded[std::lrint(tables.decoded[texel[channel]] * alpha)];
        }
    });
}

void cut_out(MipLevel level, const TexelRect& rect, uint8_t alpha_cutoff) {
    for_each_translucent(level, rect, [&](uint8_t* texel) {
        if (texel[3] >= alpha_cutoff) {
            texel[3] = 255;
        } else {
            std::memset(texel, 0, 4);
        }
    });
}

}  // namespace

TexelRect footprint(MipLevel level, const TexelRect& rect) {
    const auto range = [](uint32_t first, uint32_t count, uint32_t size) {
        const uint32_t begin = (std::max(first, size % 2) - size % 2) / 2;
        return std::pair(begin, std::min((first + count + 1) / 2, level_size(size, 1)) - begin);
    };
    const auto [x, width] = range(rect.x, rect.width, level.width);
    const auto [y, height] = range(rect.y, rect.height, level.height);
    return {x, y, width, height};
}

void make_mipmaps(MipLevel top, bool srgb) {
    downsample_all(top, srgb, top.whole());
}

void make_premultiplied_mipmaps(MipLevel top, uint8_t alpha_cutoff) {
    if (alpha_cutoff == 0) {
        premultiply(top, top.whole());
        make_mipmaps(top, true);
        return;
    }
    const std::vector<uint8_t> copy(top.texels, top.texels + top.bytes());
    update_mipmaps(top, copy, top.whole(), {.srgb = true, .premultiply = true, .alpha_cutoff = alpha_cutoff});
}

void update_mipmaps(MipLevel top, std::span<const uint8_t> texels, const TexelRect& changed, const ImageDesc& image) {
    // All that the footprint is made from.
    const uint32_t left = std::max(changed.x, 2U) - 2;
    const uint32_t upper = std::max(changed.y, 2U) - 2;
    const TexelRect around{left, upper, std::min(changed.x + changed.width + 2, top.width) - left,
                           std::min(changed.y + changed.height + 2, top.height) - upper};
    const auto copy = [&] {
        for (uint32_t y = around.y; y < around.y + around.height; ++y) {
            uint8_t* row = top.at(around.x, y);
            std::memcpy(row, &texels[row - top.texels], size_t{4} * around.width);
        }
    };
    const bool is_cut = image.premultiply && image.alpha_cutoff > 0;
    if (is_cut) {
        copy();
        cut_out(top, around, image.alpha_cutoff);
        downsample_all(top, true, changed);
    }
    // The top level keeps its own alphas, which place a magnified outline between texels.
    copy();
    if (image.premultiply) {
        premultiply(top, around);
    }
    if (!is_cut) {
        downsample_all(top, image.srgb, changed);
    }
}

}  // namespace bindery::gpu
