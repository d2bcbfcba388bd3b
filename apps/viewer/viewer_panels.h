#pragma once

#include "common/text.h"
#include "shell/shell.h"
#include "viewer/node_panel.h"
#include "viewer/settings_panel.h"
#include "viewer/viewer.h"

namespace bindery::app {

class ViewerPanels final : public Panels {
public:
    explicit ViewerPanels(Viewer& viewer) : viewer_(viewer) {}

    ui::Rect draw(Host& host) override;
    bool draw_dialogs(Host&) override { return false; }
    bool shortcut(const Input& key) override;
    std::span<const Control> controls() const override;
    std::vector<std::string> extensions() const override {
        return around_model_extensions({".json"}, {".hdr", ".exr"});
    }

private:
    void draw_status(const Host& host, const ui::Rect& area);
    void draw_toolbar(Host& host);
    void draw_timeline();

    Viewer& viewer_;
    NodePanel nodes_;
    MaterialPanel materials_;
    SettingsTab tab_ = SettingsTab::View;
};

}  // namespace bindery::app
