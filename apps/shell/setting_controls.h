#pragma once

#include <bindery/settings.h>

#include "shell/shell.h"

namespace bindery::app {

/// Draws a control for each setting of the group that has a label, and an effect on `shown`. Returns what the user
/// changed.
Settings draw_setting_controls(SettingGroup group, const Request& shown, Host& host,
                               const std::filesystem::path& panorama = {});

}  // namespace bindery::app
