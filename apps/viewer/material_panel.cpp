#include "viewer/material_panel.h"

#include "viewer/settings_panel.h"

namespace bindery::app {

void MaterialPanel::draw(SceneEditor& editor, Host& host) {
    const Scene& scene = editor.stage().scene;
    const std::vector<MaterialId>& materials = editor.materials();
    ui::heading(editor.parts().current() ? "THE SELECTION'S MATERIALS" : "MATERIALS");
    if (materials.empty()) {
        ui::dim_text("None");
        return;
    }
    const auto name = [&](MaterialId id) { return name_or_number(scene.material(id).name, "Material", id.index); };
    MaterialId shown = std::ranges::count(materials, chosen_.second) > 0 ? chosen_.second : materials.front();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto index =
            ui::menu("material", name(shown), materials.size(), [&](size_t i) { return name(materials[i]); })) {
        shown = materials[*index];
    }
    if (const std::pair wanted(&scene, shown); std::exchange(chosen_, wanted) != wanted) {
        revision_ = next_revision();
        thumbnails_.clear();
        for (const MaterialTexture& texture : scene.material(shown).textures) {
            thumbnails_.push_back(inspect(scene, texture, 256));
        }
    }
    for (const Property& property : inspect(scene.material(shown))) {
        ui::fact(property.key, property.value);
    }
    for (const Thumbnail& thumbnail : thumbnails_) {
        ui::wrapped_text(thumbnail.caption);
        const Painter::Picture picture =
            host.painter().picture(std::to_string(revision_) + thumbnail.caption, [&] { return thumbnail.picture; });
        const float scale = ImGui::GetContentRegionAvail().x / std::max(picture.size.x, picture.size.y);
        ImGui::Image(picture.texture, picture.size * scale);
    }
}

}  // namespace bindery::app
