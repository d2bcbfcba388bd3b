#include "render/scene/material_store.h"

#include "base/text.h"

namespace bindery::render {
namespace {

constexpr size_t max_rows = size_t{wgsl::material_alignment} << (32 - wgsl::cluster_trait_bits);
// Edits closer than this go in one write, as a write costs about as much as copying these rows.
constexpr size_t rows_worth_a_write = 256;

void add_to_profile(const MaterialClass& kind, SceneProfile& profile) {
    profile.traits |= kind.traits;
    profile.has_lit |= (kind.needs.features & wgsl::feature_unlit) == 0;
    if ((kind.traits & wgsl::trait_blended) != 0) {
        profile.blended = profile.blended | kind.needs;
    } else if ((kind.traits & wgsl::trait_layered) != 0) {
        profile.has_layered = true;
        profile.layered = profile.layered | kind.needs;
    } else {
        profile.has_plain = true;
        profile.plain = profile.plain | kind.needs;
    }
    if ((kind.traits & wgsl::trait_solid) == 0) {
        const uint32_t base_color = kind.needs.roles & (1U << wgsl::role_base_color);
        const uint32_t masked = kind.needs.features & wgsl::feature_masked;
        profile.alpha = profile.alpha | MaterialNeeds{masked, base_color, kind.needs.uv_sets};
    }
    if (kind.is_transmissive_caster) {
        const uint32_t texture = kind.needs.roles & (1U << wgsl::role_transmission);
        profile.transmissive_casters =
            profile.transmissive_casters | MaterialNeeds{wgsl::feature_transmission, texture, kind.needs.uv_sets};
    }
}

glm::uvec2 base_color_size(const scene::DrawState& state, const Material& material) {
    const MaterialTexture* texture = find_texture(material, TextureRole::BaseColor);
    if (texture == nullptr) {
        return {};
    }
    const asset::ImageSource& image = *state.images[texture->image.index];
    return {image.width(), image.height()};
}

// A group for one material binds its rows alone, so they must start where a binding may.
uint32_t row_alignment_of(const Context& context) {
    const uint32_t bound = context.device.limits().minStorageBufferOffsetAlignment / sizeof(glm::uvec4);
    return std::max(context.options.binding == Binding::Gpu ? 0 : bound, wgsl::material_alignment);
}

}  // namespace

MaterialStore::MaterialStore(Context& context)
    : device_(context.device),
      layout_(device_.layout("materials", {RowTexture::entry(gpu::stage::fragment | gpu::stage::compute)})),
      row_alignment_(row_alignment_of(context)),
      images_(context),
      has_buffer_(context.options.binding != Binding::Gpu),
      texture_(device_, "scene's materials"),
      buffer_(device_, "scene's materials") {}

void MaterialStore::forget(const scene::ResourceRanges& gone) {
    for (size_t i = gone.materials.first; i < std::min<size_t>(gone.materials.end(), entries_.size()); ++i) {
        if (const Entry entry = std::exchange(entries_[i], {}); entry.row != scene::none) {
            runs_.release({entry.row / row_alignment_, divide_up(entry.kind.rows(), row_alignment_)});
        }
    }
    scene::fit(rows_, size_t{runs_.size()} * row_alignment_);
    images_.forget(gone.images);
}

bool MaterialStore::notice_edits(const scene::DrawState& state) {
    bool reclassed = false;
    bool needs_other_images = false;
    state.materials.for_each_change(seen_, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < std::min(end, entries_.size()); ++i) {
            if (entries_[i].row != scene::none) {
                reclassed |= classify(state.materials[i]) != entries_[i].kind;
                needs_other_images |= images_.use(state.materials[i]);
                pending_.push_back(i);
            }
        }
    });
    seen_ = state.materials.version();
    if (needs_other_images) {
        images_.forget_unused_cutoffs(state.materials.items());
    }
    if (reclassed) {
        entries_.clear();
        rows_.clear();
        runs_.clear();
        pending_.clear();
    }
    entries_.resize(state.materials.size());
    return reclassed;
}

void MaterialStore::use(const scene::DrawState& state, uint32_t material, SceneProfile& profile) {
    Entry& entry = entries_[material];
    if (entry.row != scene::none) {
        return;
    }
    entry.kind = classify(state.materials[material]);
    entry.row = runs_.take(divide_up(entry.kind.rows(), row_alignment_)).first * row_alignment_;
    rows_.resize(size_t{runs_.size()} * row_alignment_);
    if (rows_.size() > max_rows) {
        fail(ErrorCode::LimitExceeded, "the scene's materials need more than {} bytes", max_rows * sizeof(glm::uvec4));
    }
    images_.use(state.materials[material]);
    pending_.push_back(material);
    add_to_profile(entry.kind, profile);
}

bool MaterialStore::upload(const scene::DrawState& state) {
    const bool images_moved = images_.upload(state);
    for (uint32_t material = 0; images_moved && material < entries_.size(); ++material) {
        if (entries_[material].row != scene::none) {
            pending_.push_back(material);
        }
    }
    bool replaced = texture_.fit(rows_.size());
    replaced |= has_buffer_ && buffer_.fit(rows_.size() * sizeof(glm::uvec4));
    if (pending_.empty() && !replaced) {
        return false;
    }
    std::ranges::sort(pending_, {}, [this](uint32_t material) { return entries_[material].row; });
    size_t begin = replaced ? 0 : entries_[pending_.front()].row;
    size_t end = replaced ? rows_.size() : begin;
    const auto send = [&] {
        const auto rows = std::span<const glm::uvec4>(rows_).subspan(begin, end - begin);
        texture_.write(begin, rows);
        if (has_buffer_) {
            buffer_.write(begin, rows);
        }
    };
    for (const uint32_t index : pending_) {
        const Material& material = state.materials[index];
        const Entry& entry = entries_[index];
        pack_material(
            material, [&](const MaterialTexture& texture) { return images_.slots(material, texture); },
            base_color_size(state, material), std::span(rows_).subspan(entry.row));
        if (!replaced && entry.row > end + rows_worth_a_write) {
            send();
            begin = entry.row;
        }
        end = replaced ? rows_.size() : entry.row + entry.kind.rows();
    }
    send();
    pending_.clear();
    return true;
}

void MaterialStore::bind(gpu::Pass& pass) {
    pass.set_group(1, device_.group(layout_, {texture_.view()}));
    pass.set_table(images_.table());
}

}  // namespace bindery::render
