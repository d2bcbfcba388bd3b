#include "render/scene/image_store.h"

#include "render/scene/material_record.h"

namespace bindery::render {
namespace {

uint32_t key_of(const Material& material, const MaterialTexture& texture) {
    return texture.image.index * 2 + (is_srgb(material, texture.role) ? 1 : 0);
}

std::vector<gpu::ImageDesc> describe(const scene::DrawState& state, const std::vector<uint32_t>& keys) {
    std::vector<gpu::ImageDesc> images;
    images.reserve(keys.size());
    for (const uint32_t key : keys) {
        const asset::ImageSource* source = state.images[key / 2];
        const auto decode = [source](std::span<std::byte> texels) {
            source->decode({reinterpret_cast<uint8_t*>(texels.data()), texels.size()});
        };
        images.push_back({.width = source->width(), .height = source->height(), .srgb = key % 2 == 1, .fill = decode});
    }
    return images;
}

}  // namespace

template <class Uploaded>
void ImageStore::Shelf<Uploaded>::use(uint32_t key) {
    items.resize(std::max<size_t>(items.size(), key + 1));
    if (!items[key]) {
        items[key].emplace();
        pending.push_back(key);
    }
}

template <class Uploaded>
void ImageStore::Shelf<Uploaded>::receive(std::vector<Uploaded> uploaded) {
    for (size_t i = 0; i < uploaded.size(); ++i) {
        items[pending[i]] = std::move(uploaded[i]);
    }
    pending.clear();
}

template <class Uploaded>
template <class Free>
void ImageStore::Shelf<Uploaded>::drop(uint32_t key, const Free& free) {
    if (key < items.size() && items[key]) {
        free(*items[key]);
        items[key].reset();
    }
}

ImageStore::ImageStore(const Context& context)
    : device_(context.device),
      binds_core_textures_(context.options.binding != Binding::Gpu),
      table_(context.device, {.backend = context.options.table}) {}

bool ImageStore::is_bound(const MaterialTexture& texture) const {
    return binds_core_textures_ && static_cast<uint32_t>(texture.role) < wgsl::core_roles;
}

// Shadows and picks are drawn bindless in every mode, and they test alpha.
bool ImageStore::is_in_table(const Material& material, const MaterialTexture& texture) const {
    return !is_bound(texture) || (texture.role == TextureRole::BaseColor && material.alpha_mode != AlphaMode::Opaque);
}

void ImageStore::use(const Material& material) {
    for (const MaterialTexture& texture : material.textures) {
        if (is_bound(texture)) {
            bound_.use(key_of(material, texture));
        }
        if (is_in_table(material, texture)) {
            in_table_.use(key_of(material, texture));
        }
    }
}

void ImageStore::upload(const scene::DrawState& state) {
    if (!in_table_.pending.empty()) {
        in_table_.receive(table_.insert(describe(state, in_table_.pending)));
    }
    if (!bound_.pending.empty()) {
        std::vector<gpu::UploadedImage> uploaded = gpu::upload_images(device_, describe(state, bound_.pending));
        for (const gpu::UploadedImage& image : uploaded) {
            bound_bytes_ += image.bytes;
        }
        bound_.receive(std::move(uploaded));
    }
}

void ImageStore::forget(scene::Run images) {
    for (uint32_t key = 2 * images.first; key < 2 * images.end(); ++key) {
        in_table_.drop(key, [&](gpu::Slot slot) { table_.remove(slot); });
        bound_.drop(key, [&](const gpu::UploadedImage& image) { bound_bytes_ -= image.bytes; });
    }
}

uint32_t ImageStore::slots(const Material& material, const MaterialTexture& texture) {
    if (!is_in_table(material, texture)) {
        return 0;
    }
    auto known = std::ranges::find(samplers_, texture.sampler, &std::pair<Sampler, gpu::Slot>::first);
    if (known == samplers_.end()) {
        known = samplers_.emplace(known, texture.sampler, table_.insert(sampler_desc(texture.sampler)));
    }
    return known->second.index << 16 | in_table_.items[key_of(material, texture)]->index;
}

WGPUTextureView ImageStore::bound_view(const Material& material, const MaterialTexture& texture) const {
    return bound_.items[key_of(material, texture)]->view;
}

}  // namespace bindery::render
