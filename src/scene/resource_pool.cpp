#include "scene/resource_pool.h"

#include <utility>

#include "base/rounding.h"
#include "scene/checks.h"

namespace bindery::scene {
namespace {

template <class T>
void point_to(std::vector<const T*>& pointers, IndexRange range, const std::vector<T>& items) {
    for (uint32_t i = 0; i < range.count; ++i) {
        pointers[range.first + i] = &items[i];
    }
}

template <class T>
void clear(std::vector<T>& items, IndexRange range) {
    std::fill_n(items.begin() + range.first, range.count, T{});
}

template <class T>
void erase(std::map<uint32_t, T>& items, IndexRange range) {
    items.erase(items.lower_bound(range.first), items.lower_bound(range.end()));
}

struct CodeMesh {
    asset::Mesh mesh;
    std::vector<asset::Geometry> geometries;
    std::vector<Bytes> storage;
};

}  // namespace

Material ResourceSet::material(uint32_t index) const {
    Material result = file->materials[index];
    for (MaterialTexture& texture : result.textures) {
        texture.image = {ranges.images.first + texture.image.index, generation};
    }
    return result;
}

IndexRange ResourcePool::Ids::take(size_t count, ResourceSet* set, uint32_t generation) {
    const IndexRange range = allocator_.take(count);
    owners_.resize(allocator_.size());
    std::fill_n(owners_.begin() + range.first, range.count, Owner{set, generation});
    return range;
}

void ResourcePool::Ids::release(IndexRange range) {
    clear(owners_, range);
    allocator_.release(range);
    fit(owners_, allocator_.size());
}

void ResourcePool::Ids::check(uint32_t index, uint32_t generation) const {
    if (index == none) {
        fail(ErrorCode::InvalidArgument, "the {} id is empty", kind_);
    }
    if (index >= size() || owners_[index].generation != generation) {
        fail(ErrorCode::InvalidArgument, "{} {} was removed or went with its model, or is not of this scene", kind_,
             index);
    }
}

void ResourcePool::fit_arrays() {
    fit(geometries, geometry_allocator_.size());
    fit(images, image_ids_.size());
    fit(meshes_, mesh_ids_.size());
    fit(deformers, deformer_allocator_.size());
    materials.fit(material_ids_.size());
    morph_weights.fit(weight_allocator_.size());
}

ResourceSet& ResourcePool::add_set(uint64_t serial, const Counts& counts) {
    ResourceSet& set = sets_.try_emplace(sets_.end(), serial)->second;
    set.generation = generation_;
    set.ranges = {.serial = serial,
                  .geometries = geometry_allocator_.take(counts.geometries),
                  .images = image_ids_.take(counts.images, &set, generation_),
                  .materials = material_ids_.take(counts.materials, &set, generation_)};
    set.meshes = mesh_ids_.take(counts.meshes, &set, generation_);
    set.entry = entries_.take(1);
    // The default material comes next, and must not move all of these.
    materials.reserve(counts.materials + 1);
    fit_arrays();
    resource_ranges.fit(std::max<size_t>(resource_ranges.size(), entries_.size()));
    resource_ranges.edit(set.entry.first) = set.ranges;
    return set;
}

ResourceSet& ResourcePool::add_set(std::shared_ptr<const asset::Model> file, uint32_t serial) {
    const asset::Model& model = *file;
    ResourceSet& set =
        add_set(serial, {model.geometries.size(), model.images.size(), model.materials.size(), model.meshes.size()});
    set.file = std::move(file);
    point_to(geometries, set.ranges.geometries, model.geometries);
    point_to(images, set.ranges.images, model.images);
    point_to(meshes_, set.meshes, model.meshes);
    for (uint32_t i = 0; i < model.materials.size(); ++i) {
        materials.edit(set.ranges.materials.first + i) = set.material(i);
    }
    return set;
}

void ResourcePool::end_use(ResourceSet* set) {
    if (set != nullptr && --set->uses == 0) {
        unused_.push_back(set);
    }
}

void ResourcePool::collect() {
    while (!unused_.empty()) {
        ResourceSet& set = *unused_.back();
        unused_.pop_back();
        release(set);
    }
}

void ResourcePool::release(ResourceSet& set) {
    const ResourceRanges ranges = set.ranges;
    for (uint32_t i = ranges.materials.first; i < ranges.materials.end(); ++i) {
        replace_material(i, {});
    }
    if (!set.file && set.meshes.count > 0) {
        for (const asset::Primitive& primitive : meshes_[set.meshes.first]->primitives) {
            end_use(primitive.material == none ? nullptr : material_ids_.set_of(primitive.material));
        }
    }
    for (const IndexRange range : set.deformers) {
        clear(deformers, range);
        deformer_allocator_.release(range);
    }
    for (const IndexRange range : set.weights) {
        weight_allocator_.release(range);
    }
    clear(geometries, ranges.geometries);
    clear(images, ranges.images);
    erase(editable_geometries_, ranges.geometries);
    erase(geometry_edits, ranges.geometries);
    erase(editable_images_, ranges.images);
    erase(image_edits, ranges.images);
    geometry_allocator_.release(ranges.geometries);
    image_ids_.release(ranges.images);
    material_ids_.release(ranges.materials);
    mesh_ids_.release(set.meshes);
    resource_ranges.edit(set.entry.first) = {};
    entries_.release(set.entry);
    fit_arrays();
    ++generation_;
    sets_.erase(ranges.serial);
}

void ResourcePool::remove(ResourceSet& set, const char* kind, uint32_t index) {
    if (set.file) {
        fail(ErrorCode::InvalidArgument, "{} {} came from a file, and goes with its model", kind, index);
    }
    if (std::exchange(set.is_removed, true)) {
        fail(ErrorCode::InvalidArgument, "{} {} was removed already", kind, index);
    }
    end_use(&set);
}

void ResourcePool::remove(MaterialId id) {
    if (index_of(id) == default_material || id.index == grey_material_) {
        fail(ErrorCode::InvalidArgument, "material {} is the default one, which stays", id.index);
    }
    remove(*material_ids_.set_of(id.index), "material", id.index);
}

ImageId ResourcePool::add_image(Image image) {
    const auto source = std::make_shared<const asset::ImageSource>(std::move(image));
    ResourceSet& set = add_set(next_code_serial_++, {.images = 1});
    set.made_in_code = source;
    images[set.ranges.images.first] = source.get();
    return {set.ranges.images.first, generation_};
}

void ResourcePool::check(const Material& material) const {
    check_material(material);
    for (const MaterialTexture& texture : material.textures) {
        image_ids_.index_of(texture.image);
    }
}

MaterialId ResourcePool::add_material(const Material& material) {
    check(material);
    // It may be one of `materials`, which are about to move.
    const Material copy = material;  // NOLINT(performance-unnecessary-copy-initialization)
    const uint32_t index = add_set(next_code_serial_++, {.materials = 1}).ranges.materials.first;
    replace_material(index, copy);
    return {index, generation_};
}

uint32_t ResourcePool::grey_material() {
    if (grey_material_ == none) {
        grey_material_ = add_material({.base_color = {0.3F, 0.3F, 0.3F, 1.0F}}).index;
    }
    return grey_material_;
}

void ResourcePool::set_material(MaterialId id, const Material& material) {
    check(material);
    replace_material(index_of(id), material);
}

void ResourcePool::replace_material(uint32_t index, const Material& material) {
    const auto owner_of = [&](const MaterialTexture& texture) {
        ResourceSet* set = image_ids_.set_of(texture.image.index);
        return set == material_ids_.set_of(index) ? nullptr : set;
    };
    for (const MaterialTexture& texture : material.textures) {
        if (ResourceSet* owner = owner_of(texture)) {
            ++owner->uses;
        }
    }
    for (const MaterialTexture& texture : materials[index].textures) {
        end_use(owner_of(texture));
    }
    materials.set(index, material);
}

// The set's material range starts at 0, so its primitives hold the scene's material indices.
MeshId ResourcePool::add_mesh(std::vector<MeshPart> parts) {
    // Nothing is kept until every part has passed.
    const auto made = std::make_shared<CodeMesh>();
    for (MeshPart& part : parts) {
        made->mesh.primitives.push_back({.geometry = static_cast<uint32_t>(made->geometries.size()),
                                         .material = part.material ? index_of(part.material) : none});
        made->geometries.push_back(asset::make_geometry(std::move(part), made->storage));
    }
    ResourceSet& set = add_set(next_code_serial_++, {.geometries = parts.size(), .meshes = 1});
    set.made_in_code = made;
    point_to(geometries, set.ranges.geometries, made->geometries);
    meshes_[set.meshes.first] = &made->mesh;
    for (const asset::Primitive& primitive : made->mesh.primitives) {
        if (primitive.material != none) {
            ++material_ids_.set_of(primitive.material)->uses;
        }
    }
    return {set.meshes.first, generation_};
}

OwnedMesh ResourcePool::mesh(MeshId id) const {
    const uint32_t index = mesh_ids_.index_of(id);
    return {meshes_[index], mesh_ids_.set_of(index), id};
}

EditableGeometry* ResourcePool::update_vertices(MeshId id, const VertexUpdate& update) {
    const OwnedMesh owned = mesh(id);
    check_part(*owned.mesh, update.part);
    const uint32_t index = owned.set->ranges.geometries.first + owned.mesh->primitives[update.part].geometry;
    const IndexRange changed = EditableGeometry::check(*geometries[index], update);
    if (changed.count == 0) {
        return nullptr;
    }
    EditableGeometry& editable = editable_geometries_.try_emplace(index, *geometries[index]).first->second;
    editable.apply(update, changed);
    geometries[index] = &editable.geometry();
    GeometryEdits& edits = geometry_edits[index];
    edits.version = ++edit_version;
    edits.block_versions.resize(divide_up(editable.geometry().vertex_count, GeometryEdits::block_size));
    std::fill(edits.block_versions.begin() + changed.first / GeometryEdits::block_size,
              edits.block_versions.begin() + divide_up(changed.end(), GeometryEdits::block_size), edit_version);
    return &editable;
}

void ResourcePool::update_pixels(ImageId id, const Image& pixels, uint32_t x, uint32_t y) {
    const uint32_t index = index_of(id);
    const size_t width = images[index]->width();
    asset::check_pixel_count(pixels.width, pixels.height, pixels.pixels.size());
    if (size_t{x} + pixels.width > width || size_t{y} + pixels.height > images[index]->height()) {
        fail(ErrorCode::InvalidArgument, "found {}x{} pixels at {}, {}, which leave the image of {}x{}", pixels.width,
             pixels.height, x, y, width, images[index]->height());
    }
    auto editable = editable_images_.find(index);
    if (editable == editable_images_.end()) {
        editable = editable_images_.emplace(index, EditableImage::copy_of(*images[index])).first;
        images[index] = &editable->second.source;
    }
    const size_t row_bytes = size_t{4} * pixels.width;
    for (size_t row = 0; row < pixels.height; ++row) {
        std::copy_n(&pixels.pixels[row * row_bytes], row_bytes, &editable->second.pixels[4 * ((y + row) * width + x)]);
    }
    auto& [all, rects] = image_edits[index];
    all = editable->second.pixels;
    if (rects.size() == ImageEdits::max_rects) {
        rects[1] = {glm::min(rects[0].min, rects[1].min), glm::max(rects[0].end, rects[1].end), rects[1].version};
        rects.erase(rects.begin());
    }
    rects.push_back({{x, y}, {x + pixels.width, y + pixels.height}, ++edit_version});
}

void check_part(const asset::Mesh& mesh, uint32_t part) {
    if (part >= mesh.primitives.size()) {
        fail(ErrorCode::NotFound, "no part {}; the mesh has {}", part, mesh.primitives.size());
    }
}

uint32_t ResourcePool::add_deformer(ResourceSet& set, const Deformer& deformer) {
    const uint32_t index = set.deformers.emplace_back(deformer_allocator_.take(1)).first;
    deformers.resize(deformer_allocator_.size());
    deformers[index] = deformer;
    return index;
}

Deformer ResourcePool::add_weights(ResourceSet& set, std::span<const float> weights) {
    const IndexRange range = set.weights.emplace_back(weight_allocator_.take(weights.size()));
    morph_weights.fit(weight_allocator_.size());
    std::ranges::copy(weights, morph_weights.edit(range.first, range.count).begin());
    return {.first_weight = range.first, .weight_count = range.count};
}

uint32_t ResourcePool::no_geometry() {
    if (no_geometry_ == none) {
        const auto made = std::make_shared<CodeMesh>();
        made->geometries.push_back(asset::make_geometry({.positions = std::vector(3, Vec3(0.0F))}, made->storage));
        ResourceSet& set = add_set(next_code_serial_++, {.geometries = 1});
        set.made_in_code = made;
        point_to(geometries, set.ranges.geometries, made->geometries);
        no_geometry_ = set.ranges.geometries.first;
    }
    return no_geometry_;
}

}  // namespace bindery::scene
