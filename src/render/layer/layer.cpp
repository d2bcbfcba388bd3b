#include <bindery/layer.h>

#include <glm/ext/matrix_transform.hpp>

#include "render/layer/layer_store.h"

namespace bindery {

DMat4 view_matrix(const Camera& camera) {
    const render::Viewpoint view = render::Viewpoint::of(camera, {1, 1});
    return glm::translate(DMat4(glm::transpose(view.axes)), -view.origin);
}

DMat4 projection_matrix(const Lens& lens, Size size, DepthOrder order) {
    render::check_size(size);
    render::check_own_planes(lens);
    DMat4 rows = glm::transpose(render::Viewpoint::of({.lens = lens}, size).screen_from_world());
    rows[0] *= 2.0 / size.width;
    rows[1] *= -2.0 / size.height;
    if (order == DepthOrder::Standard) {
        rows[2] = rows[3] - rows[2];
    }
    return glm::transpose(rows);
}

Layer::Layer() : sink_(std::make_shared<render::LayerStore>()) {}

bool Layer::ready() const {
    return static_cast<const render::LayerStore&>(*sink_).is_ready();
}

void Layer::composite(WGPUCommandEncoder encoder, const LayerTarget& target) {
    static_cast<render::LayerStore&>(*sink_).composite(encoder, target);
}

}  // namespace bindery
