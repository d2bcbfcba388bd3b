#pragma once

#include "render/context.h"
#include "scene/draw_state.h"

namespace bindery::render {

/// A scene's images and samplers on the GPU. An image is uploaded when first used, once for each colour space.
class ImageStore {
public:
    explicit ImageStore(const Context& context);

    /// Notes the material's images for the next `upload`.
    void use(const Material& material);
    void upload(const scene::DrawState& state);
    /// Frees these images.
    void forget(scene::Run images);

    /// MaterialTexture::slots for an uploaded texture; 0 for one that is only bound.
    uint32_t slots(const Material& material, const MaterialTexture& texture);
    /// For a core texture in a mode that binds them.
    WGPUTextureView bound_view(const Material& material, const MaterialTexture& texture) const;

    gpu::ResourceTable& table() { return table_; }
    uint64_t bytes() const { return table_.bytes() + bound_bytes_; }

private:
    /// Images by `key_of`, in the table or as textures of their own.
    template <class Uploaded>
    struct Shelf {
        std::vector<std::optional<Uploaded>> items;
        std::vector<uint32_t> pending;

        void use(uint32_t key);
        void receive(std::vector<Uploaded> uploaded);
        /// Calls `free` with the item, if there is one.
        template <class Free>
        void drop(uint32_t key, const Free& free);
    };

    bool is_bound(const MaterialTexture& texture) const;
    bool is_in_table(const Material& material, const MaterialTexture& texture) const;

    gpu::Device device_;
    bool binds_core_textures_;
    gpu::ResourceTable table_;
    Shelf<gpu::Slot> in_table_;
    Shelf<gpu::UploadedImage> bound_;
    uint64_t bound_bytes_ = 0;
    std::vector<std::pair<Sampler, gpu::Slot>> samplers_;
};

}  // namespace bindery::render
