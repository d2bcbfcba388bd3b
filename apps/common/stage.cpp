#include "common/stage.h"

#include "scenes/gallery.h"
#include "scenes/plant.h"
#include "scenes/showcase.h"

namespace bindery::app {

Stage open_stage(StageSource source) {
    source.default_model = source.default_model.empty() ? std::string(showcase_model) : source.default_model;
    source.make_builtin = [](const std::string& model) -> Stage {
        if (model == gallery_model) {
            return {.scene = scenes::gallery(), .own_camera = scenes::gallery_camera(), .look = scenes::gallery_look()};
        }
        if (model == plant_model) {
            return {.scene = scenes::plant(), .own_camera = scenes::plant_camera(), .look = scenes::plant_look()};
        }
        if (model == showcase_model) {
            return {
                .scene = scenes::showcase(), .own_camera = scenes::showcase_camera(), .look = scenes::showcase_look()};
        }
        throw Error(ErrorCode::Io, "there is no such scene; expected " + std::string(gallery_model) + ", " +
                                       std::string(plant_model) + " or " + std::string(showcase_model));
    };
    return Stage::open(source);
}

}  // namespace bindery::app
