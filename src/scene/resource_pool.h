#pragma once

#include <map>
#include <set>

#include "scene/bvh/bvh.h"
#include "scene/editable.h"

namespace bindery::scene {

/// One model's resources in a ResourcePool. The scene's index is the file's plus the start of the range. An image,
/// material or mesh that was made in code has a set of its own, with no file.
struct ResourceSet {
    std::shared_ptr<const asset::Model> file;
    std::shared_ptr<const void> made_in_code;  ///< Owns the image or the mesh.
    bool is_removed = false;                   ///< Only for what was made in code.
    ResourceRanges ranges;
    IndexRange entry;  ///< In DrawState::resource_ranges.
    IndexRange meshes;
    uint32_t generation = 0;  ///< Of the ids of its images, materials and meshes.
    /// A reference count: one until it is removed, and one for each outside use of its contents.
    uint64_t uses = 1;

    std::optional<uint32_t> variant;
    std::set<uint32_t> mesh_users;  ///< The added nodes that show its meshes.

    std::vector<IndexRange> deformers;
    std::vector<IndexRange> weights;
    std::map<uint32_t, asset::Skin> skins;  ///< With the scene's slots for joints, where those are not the file's.
    /// Added nodes share these, so that adding and removing nodes leaks no deformers.
    std::map<const asset::Mesh*, uint32_t> resting_deformers;
    /// For the nodes whose morph weights were set: by slot, mesh and the skin, which may be null.
    std::map<std::tuple<uint32_t, const asset::Mesh*, const asset::Skin*>, uint32_t> own_deformers;

    /// One of the file's materials, with the scene's ids for its images.
    Material material(uint32_t index) const;
};

/// A mesh, and the set whose indices its primitives have.
struct OwnedMesh {
    const asset::Mesh* mesh = nullptr;
    ResourceSet* set = nullptr;
    MeshId id;
};

/// Throws ErrorCode::NotFound unless the mesh has this primitive.
void check_part(const asset::Mesh& mesh, uint32_t part);

/// A DrawState that owns what it points to: the images, materials and meshes of models, and those made in code. A set
/// is freed once it has been removed and nothing uses any of it.
class ResourcePool : public DrawState {
public:
    ResourceSet& add_set(std::shared_ptr<const asset::Model> file, uint32_t serial);
    /// Decrements the set's `uses`, unless it is null.
    void end_use(ResourceSet* set);
    /// Frees the sets that have no more uses.
    void collect();

    /// These check what they are given, and keep nothing if they throw.
    ImageId add_image(Image image);
    MaterialId add_material(const Material& material);
    MeshId add_mesh(std::vector<MeshPart> parts);
    void set_material(MaterialId id, const Material& material);
    /// Returns null if the update is empty.
    EditableGeometry* update_vertices(MeshId id, const VertexUpdate& update);
    void update_pixels(ImageId id, const Image& pixels, uint32_t x, uint32_t y);
    /// For what was made in code. Call `collect` next.
    void remove(ImageId id) { remove(*image_ids_.set_of(image_ids_.index_of(id)), "image", id.index); }
    void remove(MeshId id) { remove(*mesh(id).set, "mesh", id.index); }
    void remove(MaterialId id);
    /// Without the checks.
    void replace_material(uint32_t index, const Material& material);

    /// These throw ErrorCode::InvalidArgument for an id that names nothing.
    uint32_t index_of(MaterialId id) const { return material_ids_.index_of(id); }
    uint32_t index_of(ImageId id) const { return image_ids_.index_of(id); }
    OwnedMesh mesh(MeshId id) const;
    /// In these two, the index is in use.
    ResourceSet* set_of_material(uint32_t index) const { return material_ids_.set_of(index); }
    MaterialId material_id(uint32_t index) const { return {index, material_ids_.generation_of(index)}; }

    uint32_t add_deformer(ResourceSet& set, const Deformer& deformer);
    Deformer add_weights(ResourceSet& set, std::span<const float> weights);
    /// A degenerate triangle, for removed objects.
    uint32_t no_geometry();

    /// For lines and points with no material, normals or colours. They are unlit, so in white they would vanish on a
    /// page.
    uint32_t grey_material();
    /// For other primitives that name none.
    uint32_t default_material = none;
    Bvh bvh;

private:
    /// The ids of one kind of thing.
    class Ids {
    public:
        Ids(const char* kind, const char* plural) : kind_(kind), allocator_(plural) {}

        IndexRange take(size_t count, ResourceSet* set, uint32_t generation);
        void release(IndexRange range);
        size_t size() const { return owners_.size(); }
        ResourceSet* set_of(uint32_t index) const { return owners_[index].set; }
        uint32_t generation_of(uint32_t index) const { return owners_[index].generation.value_or(0); }

        template <class Tag>
        uint32_t index_of(Id<Tag> id) const {
            check(id.index, id.generation);
            return id.index;
        }

    private:
        struct Owner {
            ResourceSet* set = nullptr;
            std::optional<uint32_t> generation;  ///< None where the index is free.
        };

        void check(uint32_t index, uint32_t generation) const;

        const char* kind_;
        IndexAllocator allocator_;
        std::vector<Owner> owners_;
    };

    void check(const Material& material) const;
    struct Counts {
        size_t geometries = 0;
        size_t images = 0;
        size_t materials = 0;
        size_t meshes = 0;
    };

    /// Makes a set, and allocates its ranges of the arrays.
    ResourceSet& add_set(uint64_t serial, const Counts& counts);
    void remove(ResourceSet& set, const char* kind, uint32_t index);
    void release(ResourceSet& set);
    void fit_arrays();

    Ids image_ids_{"image", "images"};
    Ids material_ids_{"material", "materials"};
    Ids mesh_ids_{"mesh", "meshes"};
    IndexAllocator geometry_allocator_{"geometries"};
    IndexAllocator deformer_allocator_{"skinned and morphed meshes"};
    IndexAllocator weight_allocator_{"morph weights"};
    IndexAllocator entries_{"models, meshes, materials and images"};
    uint64_t next_code_serial_ = ResourceRanges::first_code_serial;
    /// It grows whenever ids are freed, so no later id equals one of those.
    uint32_t generation_ = 0;

    std::map<uint64_t, ResourceSet> sets_;  ///< By serial.
    std::vector<ResourceSet*> unused_;
    std::vector<const asset::Mesh*> meshes_;
    std::map<uint32_t, EditableGeometry> editable_geometries_;
    std::map<uint32_t, EditableImage> editable_images_;
    uint32_t no_geometry_ = none;
    uint32_t grey_material_ = none;
};

}  // namespace bindery::scene
