#pragma once

#include "viewer/material_panel.h"
#include "viewer/viewer.h"

namespace bindery::app {

enum class SettingsTab { View, Section, Light, Model };

/// The sidebar with the camera, the drawing style, the section, the light and the models.
void draw_settings(Viewer& viewer, Host& host, SettingsTab& tab, MaterialPanel& materials);

/// For the entry of a file's that has no name.
std::string name_or_number(const std::string& name, const char* kind, size_t index);

}  // namespace bindery::app
