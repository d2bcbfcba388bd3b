#pragma once

#include <bindery/emoji.h>

#include "graffiti/graffiti.h"
#include "shell/file_dialog.h"
#include "shell/shell.h"

namespace bindery::app {

class GraffitiPanels final : public Panels {
public:
    explicit GraffitiPanels(Graffiti& graffiti) : graffiti_(graffiti) {}

    ui::Rect draw(Host& host) override;
    bool draw_dialogs(Host& host) override;
    bool shortcut(const Input& key) override;
    std::span<const Control> controls() const override;
    std::vector<std::string> extensions() const override;

private:
    void draw_files(Host& host);
    void draw_modes(Host& host);
    void draw_dock(Host& host);
    void draw_stamps(Host& host);
    void draw_colors();
    void draw_picker(Host& host);
    void draw_questions();

    Graffiti& graffiti_;
    FileDialog save_dialog_{{".json"}, "graffiti.json"};
    bool picking_ = false;
    std::vector<Emoji> emoji_;
    std::vector<const Emoji*> found_;
    std::string words_;
};

}  // namespace bindery::app
