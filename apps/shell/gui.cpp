#include "shell/gui.h"

#include <imgui.h>

#include "shell/widgets.h"
#include "shell/window.h"

namespace bindery::app {
namespace {

constexpr auto editing_keys = std::to_array<std::pair<Key, ImGuiKey>>({{Key::Up, ImGuiKey_UpArrow},
                                                                       {Key::Down, ImGuiKey_DownArrow},
                                                                       {Key::Left, ImGuiKey_LeftArrow},
                                                                       {Key::Right, ImGuiKey_RightArrow},
                                                                       {Key::Escape, ImGuiKey_Escape},
                                                                       {Key::Enter, ImGuiKey_Enter},
                                                                       {Key::Backspace, ImGuiKey_Backspace},
                                                                       {Key::Delete, ImGuiKey_Delete},
                                                                       {Key::Home, ImGuiKey_Home},
                                                                       {Key::End, ImGuiKey_End}});

ImGuiKey gui_key(const Input& input) {
    if (input.symbol >= 'a' && input.symbol <= 'z') {
        return static_cast<ImGuiKey>(ImGuiKey_A + (input.symbol - 'a'));
    }
    const auto* const found = std::ranges::find(editing_keys, input.key, &std::pair<Key, ImGuiKey>::first);
    return found == editing_keys.end() ? ImGuiKey_None : found->second;
}

void apply_theme(ImGuiStyle& style) {
    style.FontSizeBase = 17.0F;
    style.WindowPadding = {12, 12};
    style.FramePadding = {9, 5};
    style.ItemSpacing = {6, 6};
    style.CellPadding = {4, 1};
    style.WindowRounding = style.PopupRounding = 10.0F;
    style.FrameRounding = style.ChildRounding = 6.0F;
    style.GrabRounding = 4.0F;
    style.GrabMinSize = 10.0F;
    style.ScrollbarSize = 10.0F;
    style.WindowBorderSize = 0.0F;
    style.WindowMinSize = {1, 1};
    style.DisabledAlpha = 0.4F;

    const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> roles) {
        for (const ImGuiCol role : roles) {
            style.Colors[role] = ImGui::ColorConvertU32ToFloat4(color);
        }
    };
    set(IM_COL32(232, 234, 240, 255), {ImGuiCol_Text});
    set(IM_COL32(142, 148, 164, 255), {ImGuiCol_TextDisabled});
    set(IM_COL32(22, 23, 28, 255), {ImGuiCol_WindowBg});
    set(IM_COL32(27, 29, 35, 255), {ImGuiCol_PopupBg});
    set(IM_COL32(255, 255, 255, 22), {ImGuiCol_Border, ImGuiCol_Separator});
    set(IM_COL32(255, 255, 255, 15), {ImGuiCol_FrameBg, ImGuiCol_Button});
    set(IM_COL32(255, 255, 255, 30),
        {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    set(IM_COL32(255, 255, 255, 44), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive,
                                      ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    set(0, {ImGuiCol_ScrollbarBg});
    set(ui::accent,
        {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram, ImGuiCol_PlotHistogramHovered});
    set(ui::faded(ui::accent, 110), {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
    set(ui::faded(ui::accent, 170), {ImGuiCol_SliderGrab});
    set(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

Gui::Gui() {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // It would keep the window drawing.
    io.BackendFlags = ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_GetClipboardTextFn = [](ImGuiContext*) { return Window::clipboard(); };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { Window::set_clipboard(text); };
    apply_theme(ImGui::GetStyle());

    // A program that was built or moved without its font makes do with Dear ImGui's own.
    const auto font = std::filesystem::read_symlink("/proc/self/exe").replace_filename("bindery-windows.ttf");
    std::error_code absent;
    if (std::filesystem::is_regular_file(font, absent)) {
        io.Fonts->AddFontFromFileTTF(font.c_str());
    } else {
        ImGui::GetStyle().FontScaleMain = 0.8F;
        io.Fonts->AddFontDefaultVector();
    }
}

Gui::~Gui() {
    ImGui::DestroyContext();
}

void Gui::begin_frame(Size pixels, float scale, double now) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = ImVec2(pixels.width, pixels.height) / scale;
    io.DisplayFramebufferScale = {scale, scale};
    io.DeltaTime = std::max(static_cast<float>(now - std::exchange(now_, now)), 1e-5F);
    scale_ = scale;
    ImGui::NewFrame();
}

void Gui::feed(const Input& input) const {
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Ctrl, input.control);
    io.AddKeyEvent(ImGuiMod_Shift, input.shift);
    switch (input.type) {
        case Input::Type::Move:
            io.AddMousePosEvent(input.position.x / scale_, input.position.y / scale_);
            break;
        case Input::Type::Leave:
            io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
            break;
        case Input::Type::Press:
        case Input::Type::Release:
            io.AddMouseButtonEvent(static_cast<int>(input.button), input.type == Input::Type::Press);
            break;
        case Input::Type::Wheel:
            io.AddMouseWheelEvent(0.0F, input.wheel);
            break;
        case Input::Type::KeyDown:
            // The system repeats keys. Dear ImGui would too, if a slow frame made one seem held.
            if (const ImGuiKey key = gui_key(input); key != ImGuiKey_None) {
                io.AddKeyEvent(key, true);
                io.AddKeyEvent(key, false);
            }
            break;
        default:
            break;
    }
}

void Gui::feed_text(uint32_t character) {
    ImGui::GetIO().AddInputCharacter(character);
}

bool Gui::has_pointer() {
    return ImGui::GetIO().WantCaptureMouse;
}

bool Gui::has_keyboard() {
    return ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

}  // namespace bindery::app
