// `bindery settings`, from which tools/write_settings.py makes the Python and TypeScript types and the docs' table.

#include "commands.h"
#include "common/json.h"
#include "console/output.h"
#include "setting_help.h"

namespace bindery::app {
namespace {

/// By SettingType::Kind.
constexpr auto kind_names =
    std::to_array<const char*>({"flag", "switch", "integer", "number", "word", "words", "color", "point", "direction",
                                "angles", "size", "name", "path", "patterns", "part-colors", "cuts", "keyframes"});

void write_setting(JsonWriter& json, const Setting& setting) {
    const SettingDetails& details = setting.details;
    const std::string_view heading = group_headings.at(static_cast<size_t>(setting.group));
    const std::vector<std::string> standard = setting.texts(setting.default_value());
    json.set("name", setting.name);
    json.set("group", heading.substr(0, heading.find(" (")));
    json.set("kind", kind_names.at(static_cast<size_t>(setting.type.kind)));
    json.set("unit", setting.type.unit);
    json.set("words", setting.type.words);
    json.set("placeholder", placeholder_of(setting.type));
    json.set("expected", setting.expected());
    json.set("default", standard.empty() || !setting.parse(standard[0]) ? "" : standard[0]);
    json.set("help", setting.help);
    json.set("needs", details.needs);
    json.set("excludes", details.excludes);
    json.set("member", setting.field.member);
    json.set("property", setting.property());
    json.set("attribute", details.attribute.empty() ? setting.name : details.attribute);
    json.set("label", details.label);
    json.set("off", details.off);
    json.set("sliderMin", setting.slider_range()[0]);
    json.set("sliderMax", setting.slider_range()[1]);
}

}  // namespace

void run_settings() {
    JsonWriter json;
    json.set("version", 1);
    json.set_each("settings", Setting::all(), [&](const Setting& setting) { write_setting(json, setting); });
    print(json.finish());
}

}  // namespace bindery::app
