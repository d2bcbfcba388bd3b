#include "render/scene/image_store.h"

#include <set>

#include "render/scene/material_record.h"

namespace bindery::render {
namespace {

/// The texel with which a material looks as it does without the texture.
std::array<uint8_t, 4> neutral_texel(TextureRole role) {
    if (role == TextureRole::Normal || role == TextureRole::ClearcoatNormal) {
        return {128, 128, 255, 255};
    }
    return {255, static_cast<uint8_t>(role == TextureRole::Anisotropy ? 128 : 255), 255, 255};
}

uint32_t levels_above(const gpu::StoredShape& shape, uint64_t most_texels) {
    uint32_t levels = 0;
    while (uint64_t{gpu::level_size(shape.width, levels)} * gpu::level_size(shape.height, levels) > most_texels) {
        ++levels;
    }
    return levels;
}

uint64_t bytes_without(const gpu::StoredShape& shape, uint32_t levels) {
    return gpu::chain_bytes(gpu::level_size(shape.width, levels), gpu::level_size(shape.height, levels));
}

/// Rectangles that hold all later updates: their own, or the one around them all if that is no larger.
std::vector<gpu::TexelRect> changes_since(const scene::ImageEdits& edits, uint64_t version) {
    std::vector<gpu::TexelRect> changes;
    glm::uvec2 min(UINT32_MAX);
    glm::uvec2 end(0);
    uint64_t area = 0;
    for (const scene::ImageEdits::Rect& rect : edits.rects) {
        const glm::uvec2 size = rect.end - rect.min;
        if (rect.version > version && size.x > 0 && size.y > 0) {
            changes.push_back({rect.min.x, rect.min.y, size.x, size.y});
            min = glm::min(min, rect.min);
            end = glm::max(end, rect.end);
            area += uint64_t{size.x} * size.y;
        }
    }
    if (changes.size() > 1 && area >= uint64_t{end.x - min.x} * (end.y - min.y)) {
        return {{min.x, min.y, end.x - min.x, end.y - min.y}};
    }
    return changes;
}

}  // namespace

ImageStore::ImageStore(Context& context)
    : device_(context.device),
      room_(context.texture_budget),
      budget_(std::min(context.options.texture_budget.value_or(UINT64_MAX), room_.ceiling)),
      binds_core_textures_(context.options.binding != Binding::Gpu),
      table_(context.device, {.backend = context.options.table}) {
    room_ = {.ceiling = room_.ceiling};
}

ImageStore::Key ImageStore::key_of(const Material& material, const MaterialTexture& texture, bool is_bound) {
    return {texture.image.index, is_bound, is_srgb(material, texture.role), is_premultiplied(material, texture.role),
            texel_cutoff(material, texture.role)};
}

gpu::ImageDesc ImageStore::describe(const scene::DrawState& state, const Key& key, uint32_t dropped) {
    const asset::ImageSource* source = state.images[key.image];
    const auto decode = [this, source, key](std::span<std::byte> texels) {
        std::optional<Warning> warning = source->decode_texture(
            {reinterpret_cast<uint8_t*>(texels.data()), texels.size()}, neutral_texel(entries_.at(key).role));
        if (warning) {
            const std::scoped_lock lock(damage_mutex_);
            room_.damaged_images[key.image] = std::move(*warning);
        }
    };
    return {source->width(), source->height(), key.srgb, decode, dropped, key.premultiply, key.alpha_cutoff};
}

bool ImageStore::is_bound(const MaterialTexture& texture) const {
    return binds_core_textures_ && static_cast<uint32_t>(texture.role) < wgsl::core_roles;
}

// Shadows and picks are drawn bindless in every mode, and they test alpha.
bool ImageStore::is_in_table(const Material& material, const MaterialTexture& texture) const {
    return !is_bound(texture) || (texture.role == TextureRole::BaseColor && material.alpha_mode != AlphaMode::Opaque);
}

bool ImageStore::use(const Material& material) {
    const size_t before = pending_.size();
    for (const MaterialTexture& texture : material.textures) {
        if (is_bound(texture)) {
            use(key_of(material, texture, true), texture.role);
        }
        if (is_in_table(material, texture)) {
            use(key_of(material, texture, false), texture.role);
        }
    }
    return pending_.size() > before;
}

void ImageStore::use(const Key& key, TextureRole role) {
    if (const auto [place, is_new] = entries_.try_emplace(key, Entry{.role = role}); is_new) {
        pending_.push_back(place);
    }
}

void ImageStore::free(Entry& entry) {
    if (const std::optional<gpu::Slot> slot = std::exchange(entry.slot, std::nullopt)) {
        table_.remove(*slot);
    }
    bound_bytes_ -= std::exchange(entry.bound, {}).bytes;
    entry.editor.reset();
}

ImageStore::Entries::iterator ImageStore::erase(Entries::iterator place) {
    Entry& entry = place->second;
    free(entry);
    whole_bytes_ -= entry.whole.bytes();
    room_.oversized_images -= entry.is_oversized ? 1 : 0;
    has_freed_ = true;
    std::erase(pending_, place);
    return entries_.erase(place);
}

void ImageStore::forget(scene::IndexRange images) {
    room_.damaged_images.erase(room_.damaged_images.lower_bound(images.first),
                               room_.damaged_images.lower_bound(images.end()));
    auto place = entries_.lower_bound({.image = images.first});
    while (place != entries_.end() && place->first.image < images.end()) {
        place = erase(place);
    }
}

void ImageStore::follow_edits(const scene::DrawState& state, uint64_t seen) {
    for (const auto& [image, edits] : state.image_edits) {
        const std::vector<gpu::TexelRect> changes = changes_since(edits, seen);
        room_.damaged_images.erase(image);
        for (auto& [key, entry] :
             std::ranges::subrange(entries_.lower_bound({image}), entries_.lower_bound({image + 1}))) {
            if (changes.empty() || (!entry.slot && entry.bound.bytes == 0)) {
                continue;
            }
            if (!entry.editor) {
                entry.editor = std::make_unique<gpu::ImageEditor>(device_, describe(state, key, entry.dropped));
            }
            for (const gpu::TexelRect& rect : changes) {
                if (entry.slot) {
                    entry.editor->update(edits.pixels, rect, table_, *entry.slot);
                } else {
                    entry.editor->update(edits.pixels, rect, entry.bound);
                }
            }
        }
    }
}

void ImageStore::forget_unused_cutoffs(std::span<const Material> materials) {
    std::set<std::pair<uint32_t, uint8_t>> used;
    for (const Material& material : materials) {
        if (const MaterialTexture* texture = find_texture(material, TextureRole::BaseColor)) {
            used.emplace(texture->image.index, texel_cutoff(material, TextureRole::BaseColor));
        }
    }
    for (auto place = entries_.begin(); place != entries_.end();) {
        const Key& key = place->first;
        const bool is_unused = key.alpha_cutoff > 0 && !used.contains({key.image, key.alpha_cutoff});
        place = is_unused ? erase(place) : std::next(place);
    }
}

bool ImageStore::upload(const scene::DrawState& state) {
    if (!std::exchange(has_freed_, false) && pending_.empty()) {
        return false;
    }
    for (const Entries::iterator& place : pending_) {
        auto& [key, entry] = *place;
        const gpu::ImageDesc image = describe(state, key, 0);
        entry.whole = gpu::stored_shape(device_, image);
        whole_bytes_ += entry.whole.bytes();
        entry.is_oversized = entry.whole.width < image.width || entry.whole.height < image.height;
        room_.oversized_images += entry.is_oversized ? 1 : 0;
    }
    const size_t added = pending_.size();
    room_.planned_bytes = whole_bytes_;
    if (whole_bytes_ > budget_ || room_.reduced_images > 0) {
        plan();
    }
    send(state);
    return std::exchange(pending_, {}).size() > added;
}

void ImageStore::plan() {
    const auto bytes_within = [&](uint64_t most_texels) {
        uint64_t total = 0;
        for (const auto& [key, entry] : entries_) {
            total += bytes_without(entry.whole, levels_above(entry.whole, most_texels));
        }
        return total;
    };
    // One texel is the least, even if that does not fit.
    uint64_t most_texels = 1;
    for (uint64_t step = uint64_t{gpu::ImageDesc::max_size} * gpu::ImageDesc::max_size; step > 0; step /= 2) {
        most_texels += bytes_within(most_texels + step) <= budget_ ? step : 0;
    }
    room_ = {.ceiling = room_.ceiling,
             .planned_bytes = bytes_within(most_texels),
             .oversized_images = room_.oversized_images,
             .damaged_images = std::move(room_.damaged_images)};
    for (auto place = entries_.begin(); place != entries_.end(); ++place) {
        Entry& entry = place->second;
        const uint32_t dropped = levels_above(entry.whole, most_texels);
        if (std::exchange(entry.dropped, dropped) != dropped && (entry.slot || entry.bound.bytes > 0)) {
            free(entry);
            pending_.push_back(place);
        }
        room_.reduced_images += dropped > 0 ? 1 : 0;
        room_.dropped_levels = std::max(room_.dropped_levels, dropped);
    }
}

void ImageStore::send(const scene::DrawState& state) {
    std::vector<gpu::ImageDesc> in_table;
    std::vector<gpu::ImageDesc> bound;
    for (const Entries::iterator& place : pending_) {
        (place->first.is_bound ? bound : in_table).push_back(describe(state, place->first, place->second.dropped));
    }
    std::vector<gpu::Slot> slots;
    try {
        slots = in_table.empty() ? slots : table_.insert(in_table);
    } catch (const Error& error) {
        // An atlas has a largest size, whatever memory there is.
        room_.table_is_full = error.code() == ErrorCode::LimitExceeded;
        throw;
    }
    std::vector<gpu::UploadedImage> textures = gpu::upload_images(device_, bound);
    auto slot = slots.begin();
    auto texture = textures.begin();
    for (const Entries::iterator& place : pending_) {
        if (place->first.is_bound) {
            bound_bytes_ += texture->bytes;
            place->second.bound = std::move(*texture++);
        } else {
            place->second.slot = *slot++;
        }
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
    return known->second.index << 16 | entries_.at(key_of(material, texture, false)).slot->index;
}

WGPUTextureView ImageStore::bound_view(const Material& material, const MaterialTexture& texture) const {
    return entries_.at(key_of(material, texture, true)).bound.view;
}

}  // namespace bindery::render
