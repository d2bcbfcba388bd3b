// The materials, images and triangles that a scene shows.

#include "asset/image/image_source.h"
#include "scene/scene_impl.h"

namespace bindery {

std::vector<MaterialId> Scene::materials(NodeId node) const {
    const scene::ResourcePool& pool = *impl_->pool;
    const std::vector<uint32_t> objects = impl_->objects_below(node ? std::vector{node} : roots());
    std::vector<bool> is_shown(pool.materials.size());
    for (const uint32_t object : objects) {
        is_shown[pool.objects[object].material] = true;
    }
    std::vector<MaterialId> shown;
    for (uint32_t index = 0; index < is_shown.size(); ++index) {
        if (is_shown[index]) {
            shown.push_back(pool.material_id(index));
        }
    }
    return shown;
}

Image Scene::image(ImageId image) const {
    return scene::decoded(*impl_->pool->images[impl_->pool->index_of(image)]);
}

void Scene::update_pixels(ImageId image, const Image& pixels, uint32_t x, uint32_t y) {
    impl_->pool->update_pixels(image, pixels, x, y);
}

uint64_t Scene::triangle_count() const {
    impl_->publish();
    const scene::DrawState& state = *impl_->pool;
    uint64_t count = 0;
    for (const scene::Object& object : state.objects.items()) {
        const asset::Geometry& geometry = *state.geometries[object.geometry];
        count += geometry.topology == Topology::Triangles && !state.is_removed(object) ? geometry.index_count / 3 : 0;
    }
    return count;
}

}  // namespace bindery
