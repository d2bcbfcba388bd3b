#pragma once

#include <map>
#include <mutex>

#include "gpu/upload/image_editor.h"
#include "render/core/context.h"
#include "scene/draw_state.h"

namespace bindery::render {

/// A scene's images and samplers on the GPU. An image is uploaded when first used, once for each colour space,
/// once more if it blends a surface, and once for each cutoff with which it masks one.
///
/// Over the budget, every image loses top levels until it has no more than some number of texels, the largest number
/// that fits. So the largest lose first, equal ones stay equal, and the result does not depend on their order.
class ImageStore {
public:
    explicit ImageStore(Context& context);

    /// Notes the material's images for the next `upload`. Returns true if any is new.
    bool use(const Material& material);
    /// Returns true if images that were there before have changed size, and so have new slots and views.
    bool upload(const scene::DrawState& state);
    /// Sends the pixels that were updated after this DrawState::edit_version.
    void follow_edits(const scene::DrawState& state, uint64_t seen);
    /// Frees these images.
    void forget(scene::IndexRange images);
    /// Frees the copies for cutoffs that none of these materials has, which an animated cutoff would leave behind.
    void forget_unused_cutoffs(std::span<const Material> materials);

    /// MaterialTexture::slots for an uploaded texture; 0 for one that is only bound.
    uint32_t slots(const Material& material, const MaterialTexture& texture);
    /// For a core texture in a mode that binds them.
    WGPUTextureView bound_view(const Material& material, const MaterialTexture& texture) const;

    gpu::ResourceTable& table() { return table_; }
    uint64_t bytes() const { return table_.bytes() + bound_bytes_; }

private:
    /// One form of an image, in the table or as a texture of its own. The fields are those of gpu::ImageDesc.
    struct Key {
        uint32_t image = 0;
        bool is_bound = false;
        bool srgb = false;
        bool premultiply = false;
        uint8_t alpha_cutoff = 0;

        auto operator<=>(const Key&) const = default;
    };

    struct Entry {
        TextureRole role;  ///< Of its first use, which says what stands in for it if it does not decode.
        gpu::StoredShape whole;
        bool is_oversized = false;
        uint32_t dropped = 0;
        std::optional<gpu::Slot> slot;
        gpu::UploadedImage bound;
        std::unique_ptr<gpu::ImageEditor> editor;  ///< From its first update on.
    };

    using Entries = std::map<Key, Entry>;

    static Key key_of(const Material& material, const MaterialTexture& texture, bool is_bound);
    gpu::ImageDesc describe(const scene::DrawState& state, const Key& key, uint32_t dropped);
    bool is_bound(const MaterialTexture& texture) const;
    bool is_in_table(const Material& material, const MaterialTexture& texture) const;
    void use(const Key& key, TextureRole role);
    void free(Entry& entry);
    Entries::iterator erase(Entries::iterator place);
    /// Chooses each image's levels. Those that were uploaded with others become pending again.
    void plan();
    void send(const scene::DrawState& state);

    gpu::Device device_;
    TextureBudget& room_;
    std::mutex damage_mutex_;  ///< For `room_.damaged_images`, as images are decoded on all cores.
    uint64_t budget_;
    bool binds_core_textures_;
    gpu::ResourceTable table_;
    Entries entries_;
    std::vector<Entries::iterator> pending_;
    bool has_freed_ = false;
    uint64_t whole_bytes_ = 0;  ///< With no level dropped.
    uint64_t bound_bytes_ = 0;
    std::vector<std::pair<Sampler, gpu::Slot>> samplers_;
};

}  // namespace bindery::render
