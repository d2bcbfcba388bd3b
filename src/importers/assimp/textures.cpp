#include "importers/assimp/textures.h"

#include "asset/image/image_source.h"
#include "asset/image/png.h"
#include "asset/json/json.h"

namespace bindery::importer {
namespace {

using Pixel = std::array<uint8_t, 4>;

std::span<const Pixel> pixels_of(const Image& image) {
    return {reinterpret_cast<const Pixel*>(image.pixels.data()), image.pixels.size() / 4};
}

Bytes png_of(const Image& image) {
    return Bytes::own(asset::png::encode(image, true));
}

Bytes embedded_image(const aiTexture& texture) {
    if (texture.mHeight == 0) {
        return {{reinterpret_cast<const std::byte*>(texture.pcData), texture.mWidth}};
    }
    Image image{texture.mWidth, texture.mHeight};
    for (const aiTexel& texel : std::span(texture.pcData, size_t{texture.mWidth} * texture.mHeight)) {
        image.pixels.insert(image.pixels.end(), {texel.r, texel.g, texel.b, texel.a});
    }
    return png_of(image);
}

/// The nearest pixel to this one of a larger image.
Pixel pixel_at(const std::optional<Image>& image, const Image& larger, size_t index) {
    if (!image) {
        return {255, 255, 255, 255};
    }
    const size_t x = index % larger.width * image->width / larger.width;
    const size_t y = index / larger.width * image->height / larger.height;
    return pixels_of(*image)[y * image->width + x];
}

/// A cut-out has partial alpha only along its borders.
Textures::Alpha classify_alpha(const Image& image) {
    const auto count_between = [&](int low, int high) {
        return std::ranges::count_if(pixels_of(image),
                                     [&](const Pixel& pixel) { return pixel[3] >= low && pixel[3] <= high; });
    };
    const auto clear = count_between(0, 15);
    const auto partial = count_between(16, 239);
    if (clear + partial == 0) {
        return Textures::Alpha::Opaque;
    }
    return 4 * partial < clear ? Textures::Alpha::CutOut : Textures::Alpha::Translucent;
}

}  // namespace

/// Paths in these formats are often those of the author's machine, so the usual places beside the model are tried too.
Bytes Textures::read(const std::string& path) {
    if (const aiTexture* texture = scene_.GetEmbeddedTexture(path.c_str())) {
        return embedded_image(*texture);
    }
    try {
        return job_.read(path);
    } catch (const Error&) {
        const std::string name = path.substr(path.find_last_of("/\\") + 1);
        for (const std::string& nearby : {name, "textures/" + name, "../textures/" + name}) {
            try {
                Bytes content = job_.read(nearby);
                job_.warnings.add(
                    "guessed-value", "",
                    text("{} is out of reach, so {} is read instead", asset::quote(path), asset::quote(nearby)));
                return content;
            } catch (const Error&) {
                continue;
            }
        }
        throw;
    }
}

void Textures::warn(const Error& error) {
    const Warning warning = asset::unusable_image_warning(error.cause(), false, {});
    job_.warnings.add(warning.code, "", warning.cause);
}

const Bytes& Textures::encoded(const std::string& path) {
    const auto [file, is_new] = files_.try_emplace(path);
    try {
        if (is_new && !path.empty()) {
            const Bytes content = read(path);
            const asset::ImageSource checked(content, {}, {}, asset::ImageUse::Texture, asset::quote(path));
            file->second = content;
        }
    } catch (const Error& error) {
        warn(error);
    }
    return file->second;
}

std::optional<Image> Textures::decode(const std::string& path) {
    try {
        if (exists(path)) {
            return asset::ImageSource(encoded(path), {}, {}, asset::ImageUse::Texture, asset::quote(path)).decode();
        }
    } catch (const Error& error) {
        warn(error);
    }
    return std::nullopt;
}

std::optional<uint32_t> Textures::add(const std::string& path, bool clamps) {
    const auto [known, is_new] = added_.try_emplace(text("{}\n{}", clamps, path));
    if (!is_new) {
        return known->second;
    }
    const Bytes& content = encoded(path);
    if (as_text(content.span).starts_with(asset::png::signature) || as_text(content.span).starts_with("\xFF\xD8")) {
        known->second = job_.writer.add_texture(content, clamps);
    } else if (const std::optional<Image> image = decode(path)) {
        known->second = job_.writer.add_texture(png_of(*image), clamps);
    }
    return known->second;
}

template <class Combine>
std::optional<uint32_t> Textures::add_combined(std::string_view use, const std::string& first,
                                               const std::string& second, bool clamps, const Combine& combine) {
    const auto [known, is_new] = added_.try_emplace(text("{}\n{}\n{}\n{}", use, clamps, first, second));
    const std::optional<Image> one = is_new ? decode(first) : std::nullopt;
    const std::optional<Image> other = is_new ? decode(second) : std::nullopt;
    if (one || other) {
        Image result{std::max(one ? one->width : 0, other ? other->width : 0),
                     std::max(one ? one->height : 0, other ? other->height : 0)};
        result.pixels.resize(size_t{4} * result.width * result.height);
        const bool has_alpha = other && classify_alpha(*other) != Alpha::Opaque;
        parallel_for_each(result.pixels.size() / 4, asset::import_grain, [&](size_t i) {
            std::ranges::copy(combine(pixel_at(one, result, i), pixel_at(other, result, i), has_alpha),
                              &result.pixels[4 * i]);
        });
        const uint32_t texture = job_.writer.add_texture(png_of(result), clamps);
        alphas_[texture] = classify_alpha(result);
        known->second = texture;
    }
    return known->second;
}

std::optional<uint32_t> Textures::add_with_alpha(const std::string& color, const std::string& opacity, bool clamps) {
    // A colour image that is its own opacity has it in its alpha, or has none.
    return add_combined("alpha", color, opacity, clamps, [&](const Pixel& rgb, const Pixel& mask, bool has_alpha) {
        return Pixel{rgb[0], rgb[1], rgb[2], has_alpha || color == opacity ? mask[3] : mask[1]};
    });
}

std::optional<uint32_t> Textures::add_metallic_roughness(const std::string& metallic, const std::string& roughness,
                                                         bool clamps) {
    return add_combined("metal", metallic, roughness, clamps, [](const Pixel& metal, const Pixel& rough, bool) {
        return Pixel{255, rough[1], metal[2], 255};
    });
}

bool Textures::is_normal_map(const std::string& path) {
    const auto [known, is_new] = normal_maps_.try_emplace(path);
    if (const std::optional<Image> image = is_new ? decode(path) : std::nullopt) {
        const auto is_blue = [](const Pixel& pixel) { return pixel[2] > std::max(pixel[0], pixel[1]) + 16; };
        known->second = 2 * std::ranges::count_if(pixels_of(*image), is_blue) > std::ssize(pixels_of(*image));
    }
    return known->second;
}

}  // namespace bindery::importer
