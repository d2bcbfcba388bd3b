#include "viewer/view_cube.h"

#include <glm/gtc/quaternion.hpp>

namespace bindery::app {
namespace {

constexpr float cube_side = 40.0F;

struct CubeFace {
    const char* name;
    NamedView side;
    Vec3 normal;
    Vec3 right;
};

constexpr auto cube_faces = std::to_array<CubeFace>({{"Front", NamedView::Front, {0, 0, 1}, {1, 0, 0}},
                                                     {"Back", NamedView::Back, {0, 0, -1}, {-1, 0, 0}},
                                                     {"Left", NamedView::Left, {-1, 0, 0}, {0, 0, 1}},
                                                     {"Right", NamedView::Right, {1, 0, 0}, {0, 0, -1}},
                                                     {"Top", NamedView::Top, {0, 1, 0}, {1, 0, 0}},
                                                     {"Bottom", NamedView::Bottom, {0, -1, 0}, {1, 0, 0}}});

float cross_of(ImVec2 a, ImVec2 b) {
    return a.x * b.y - a.y * b.x;
}

void draw_faces(SceneEditor& editor) {
    const ImVec2 size(1.75F * cube_side, 1.75F * cube_side);
    const ImVec2 middle = ImGui::GetCursorScreenPos() + size / 2;
    const bool is_clicked = ImGui::InvisibleButton("faces", size);
    const Vec2 angles(editor.navigator().angles());
    const Quat to_view = glm::angleAxis(angles.y, Vec3(1, 0, 0)) * glm::angleAxis(-angles.x, Vec3(0, 1, 0));
    const auto on_screen = [&](const Vec3& axis) {
        const Vec3 seen = to_view * axis * (0.5F * cube_side);
        return ImVec2(seen.x, -seen.y);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const CubeFace& face : cube_faces) {
        const float facing = (to_view * face.normal).z;
        if (facing < 0.02F) {
            continue;
        }
        const ImVec2 centre = middle + on_screen(face.normal);
        const ImVec2 right = on_screen(face.right);
        const ImVec2 up = on_screen(glm::cross(face.normal, face.right));
        const ImVec2 pointer = ImGui::GetMousePos() - centre;
        const bool is_hovered =
            ImGui::IsItemHovered() && std::max(std::abs(cross_of(pointer, up)), std::abs(cross_of(pointer, right))) <
                                          std::abs(cross_of(right, up));
        const float grey = 0.2F + 0.2F * facing;
        list.AddQuadFilled(centre - right + up, centre + right + up, centre + right - up, centre - right - up,
                           is_hovered ? ui::accent : ImGui::GetColorU32({grey, grey, grey + 0.04F, 1.0F}));
        if (facing > 0.45F) {
            constexpr float scale = 0.75F;
            list.AddText(nullptr, scale * ImGui::GetFontSize(), centre - ImGui::CalcTextSize(face.name) * (scale / 2),
                         ImGui::GetColorU32(ImGuiCol_Text), face.name);
        }
        if (is_hovered && is_clicked) {
            editor.look_from(face.side);
        }
    }
}

}  // namespace

void draw_view_cube(SceneEditor& editor, const ui::Rect& area) {
    ui::floating("view cube", area, {1, 0}, [&] { draw_faces(editor); }, ImGuiWindowFlags_NoBackground);
}

}  // namespace bindery::app
