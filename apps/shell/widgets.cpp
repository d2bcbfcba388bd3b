#include "shell/widgets.h"

#include <algorithm>
#include <cmath>

#include "common/text.h"

namespace bindery::app::ui {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                                          ImGuiWindowFlags_NoNav;

/// A name may be megabytes long, and hold line breaks.
std::string shown(std::string_view words, size_t most = 256) {
    return printable(words.substr(0, most));
}

}  // namespace

Rect whole_window() {
    return {{0, 0}, ImGui::GetIO().DisplaySize};
}

void sidebar(const char* id, const Rect& place, const Content& content) {
    ImGui::SetNextWindowPos(place.low);
    ImGui::SetNextWindowSize(place.size());
    ImGui::SetNextWindowBgAlpha(1.0F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0.0F);
    const bool visible = ImGui::Begin(id, nullptr, fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    if (visible) {
        content();
    }
    ImGui::End();
}

void floating(const char* id, const Rect& area, ImVec2 corner, const Content& content, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(area.at(corner, margin), ImGuiCond_Always, corner);
    ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, std::max(area.size().y - 2 * margin, 40.0F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8, 8});
    const bool visible = ImGui::Begin(id, nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize | flags);
    ImGui::PopStyleVar();
    if (visible) {
        content();
    }
    ImGui::End();
}

void dialog(const char* name, bool wanted, float width, const Content& content) {
    if (wanted && !ImGui::IsPopupOpen(name)) {
        ImGui::OpenPopup(name);
    }
    const Rect window = whole_window();
    const float fitted = std::min(width, window.size().x - 2 * margin);
    ImGui::SetNextWindowPos(window.at({0.5F, 0.5F}), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({fitted, 0}, {fitted, window.size().y - 2 * margin});
    if (ImGui::BeginPopupModal(
            name, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize)) {
        if (wanted) {
            title(name);
            content();
        } else {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
}

void text(std::string_view words) {
    ImGui::TextUnformatted(shown(words).c_str());
}

void dim_text(std::string_view words) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    text(words);
    ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color != 0 ? color : ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::PushTextWrapPos(0.0F);
    ImGui::TextUnformatted(shown(words, 1024).c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void title(std::string_view words) {
    ImGui::PushFont(nullptr, 22.0F);
    text(words);
    ImGui::PopFont();
}

void heading(const char* words) {
    ImGui::Dummy({0, 4});
    ImGui::PushFont(nullptr, 14.0F);
    dim_text(words);
    ImGui::PopFont();
}

void fact(std::string_view name, std::string_view value) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 2.0F);
    dim_text(name);
    ImGui::SameLine(right - ImGui::CalcTextSize(shown(value).c_str()).x);
    text(value);
    ImGui::PopStyleVar();
}

void put_text(ImVec2 place, float right, std::string_view words, ImGuiCol color) {
    const ImVec4 clip(place.x, place.y, right, place.y + ImGui::GetFontSize() * 2);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0.0F, place, ImGui::GetColorU32(color), shown(words).c_str(), nullptr,
                                        0.0F, &clip);
}

void hint(std::string_view words) {
    if (!words.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsItemActive()) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8, 5});
        if (ImGui::BeginTooltip()) {
            text(words);
            ImGui::EndTooltip();
        }
        ImGui::PopStyleVar();
    }
}

bool button(const char* label, const char* help, bool lit, bool enabled, ImVec2 size) {
    if (lit) {
        ImGui::PushStyleColor(ImGuiCol_Button, faded(accent, 225));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, accent);
    }
    ImGui::BeginDisabled(!enabled);
    // Padding would push the words of a narrow button off its middle.
    ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, size.x > 0 ? 0.0F : ImGui::GetStyle().FramePadding.x);
    const bool clicked = ImGui::Button(label, size);
    ImGui::PopStyleVar();
    ImGui::EndDisabled();
    ImGui::PopStyleColor(lit ? 2 : 0);
    hint(help);
    return clicked;
}

bool item(int id, std::string_view words, bool selected) {
    const ImVec2 place = ImGui::GetCursorScreenPos();
    ImGui::PushID(id);
    const bool clicked = ImGui::Selectable("##item", selected);
    ImGui::PopID();
    put_text(place + ImVec2(4, 0), ImGui::GetItemRectMax().x, words);
    return clicked;
}

void label(const char* words) {
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    text(words);
    ImGui::SameLine(start + 88.0F);
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool text_field(const char* id, const char* placeholder, std::string& value, ImGuiInputTextFlags flags) {
    std::array<char, 4096> buffer{};
    value.copy(buffer.data(), buffer.size() - 1);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool answer = ImGui::InputTextWithHint(id, placeholder, buffer.data(), buffer.size(), flags);
    value = buffer.data();
    return answer;
}

void rows(size_t count, const std::function<void(size_t)>& row, float height) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            row(i);
        }
    }
}

std::optional<size_t> menu(const char* id, std::string_view current, size_t count,
                           const std::function<std::string(size_t)>& entry) {
    const ImVec2 place = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
    std::optional<size_t> chosen;
    ImGui::PushID(id);
    if (ImGui::BeginCombo("##menu", nullptr, ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
        rows(count, [&](size_t i) {
            const std::string words = entry(i);
            chosen = item(static_cast<int>(i), words, words == current) ? i : chosen;
        });
        if (pressed(ImGuiKey_Escape)) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndCombo();
    }
    ImGui::PopID();
    put_text(place + ImGui::GetStyle().FramePadding, place.x + size.x - 22, current);
    const ImVec2 tip = place + ImVec2(size.x - 13, size.y / 2 + 3);
    ImGui::GetWindowDrawList()->AddTriangleFilled(tip, tip + ImVec2(-4, -5), tip + ImVec2(4, -5),
                                                  ImGui::GetColorU32(ImGuiCol_TextDisabled));
    return chosen;
}

bool check(const char* name, bool& value, const char* help) {
    const bool changed = ImGui::Checkbox(name, &value);
    hint(help);
    return changed;
}

bool slider(const char* name, float& value, float low, float high, const char* format) {
    label(name);
    ImGui::PushID(name);
    const bool changed = ImGui::SliderFloat("##slider", &value, low, high, format,
                                            ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopID();
    return changed;
}

bool color(const char* name, std::array<uint8_t, 3>& value) {
    label(name);
    return swatch(name, value, share_of_line(1));
}

bool swatch(const char* id, std::array<uint8_t, 3>& value, ImVec2 size) {
    ImVec4 shade = ImGui::ColorConvertU32ToFloat4(IM_COL32(value[0], value[1], value[2], 255));
    bool changed = false;
    ImGui::PushID(id);
    if (ImGui::ColorButton("##swatch", shade, ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, size)) {
        ImGui::OpenPopup("picker");
    }
    if (ImGui::BeginPopup("picker")) {
        ImGui::SetNextItemWidth(200);
        changed = ImGui::ColorPicker3(
            "##picker", &shade.x,
            ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoOptions);
        if (pressed(ImGuiKey_Escape)) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    ImGui::PopID();
    const auto byte = [](float share) { return static_cast<uint8_t>(std::lround(255 * share)); };
    value = {byte(shade.x), byte(shade.y), byte(shade.z)};
    return changed;
}

ImVec2 share_of_line(int count) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
    return {std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count)), 0};
}

bool pressed(ImGuiKey key) {
    // The key that opened a dialog does not also answer it.
    return !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(key, false);
}

}  // namespace bindery::app::ui
