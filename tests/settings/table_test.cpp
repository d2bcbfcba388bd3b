#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <set>

#include "settings/values.h"

namespace bindery::test {
namespace {

Request request_with(std::initializer_list<std::pair<const char*, std::string>> texts) {
    Settings settings;
    for (const auto& [name, text] : texts) {
        settings.set(name, text);
    }
    return settings.applied_to({});
}

TEST(SettingsTable, NamesAreDistinctAndReferToEachOther) {
    std::set<std::string_view> names;
    std::set<std::string_view> members;
    for (const Setting& setting : Setting::all()) {
        EXPECT_TRUE(names.insert(setting.name).second) << setting.name;
        EXPECT_TRUE(members.insert(setting.field.member).second) << setting.name;
        EXPECT_EQ(setting.has_effect({.look = {.ambient_occlusion = {false}}}), setting.details.needs.empty())
            << setting.name;
        const std::string_view excludes = setting.details.excludes;
        const auto is_excluded = [&](const Setting& other) {
            return ("|" + std::string(excludes) + "|").find("|" + std::string(other.name) + "|") != std::string::npos;
        };
        EXPECT_EQ(std::ranges::count_if(Setting::all(), is_excluded),
                  excludes.empty() ? 0 : std::ranges::count(excludes, '|') + 1)
            << setting.name;
    }
}

TEST(SettingsTable, EachValueComesBackAndChangesNoOtherSetting) {
    std::mt19937 random(17);
    for (int round = 0; round < 20; ++round) {
        for (const Setting& setting : Setting::all()) {
            const std::string text = random_text(setting, random);
            const SettingValue value = setting.checked(text, setting.name);
            Request request;
            setting.set(request, value);
            for (const Setting& other : Setting::all()) {
                EXPECT_EQ(other.get(request), &other == &setting ? value : other.default_value())
                    << setting.name << " " << text;
            }
            EXPECT_EQ(setting.parse(setting.texts(value).at(0)), value) << setting.name << " " << text;
            setting.set(request, {});
            EXPECT_EQ(setting.get(request), setting.default_value()) << setting.name;
        }
    }
}

TEST(SettingsTable, WordsAndUnitsReachTheirFields) {
    const Request request = request_with({{"tonemap", "agx"},
                                          {"view", "bottom"},
                                          {"frame", "all"},
                                          {"format", "jpg"},
                                          {"aov", "id,normal"},
                                          {"aov-format", "npy"},
                                          {"compression", "fast"},
                                          {"binding", "pooled"},
                                          {"table", "arrays"},
                                          {"raster", "hardware"},
                                          {"msaa", "1"},
                                          {"limits", "core"},
                                          {"layout", "sphere"},
                                          {"background", "sky"},
                                          {"crease-angle", "90"},
                                          {"texture-budget", "1.5"},
                                          {"fill", "50%"},
                                          {"env", "none"}});
    EXPECT_EQ(request.look.tone_map, ToneMap::Agx);
    EXPECT_EQ(request.camera.view, NamedView::Bottom);
    EXPECT_TRUE(request.camera.frames_everything);
    EXPECT_EQ(request.output.format, ImageFormat::Jpeg);
    EXPECT_EQ(request.output.aovs, (AovSet{.normal = true, .id = true}));
    EXPECT_EQ(request.output.save.aov_format, AovFormat::Npy);
    EXPECT_TRUE(request.output.save.fast);
    EXPECT_EQ(request.renderer.binding, Binding::Pooled);
    EXPECT_EQ(request.renderer.table, TableBackend::Arrays);
    EXPECT_EQ(request.renderer.raster, Raster::Hardware);
    EXPECT_EQ(request.renderer.samples, 1U);
    EXPECT_EQ(request.device.limits, gpu::LimitSet::Core);
    EXPECT_EQ(request.views.layout, ViewLayout::Sphere);
    EXPECT_EQ(request.look.background, Background::Sky);
    EXPECT_FLOAT_EQ(request.look.edges.crease_angle, std::numbers::pi_v<float> / 2);
    EXPECT_EQ(request.renderer.texture_budget, 3U << 19U);
    EXPECT_EQ(request.camera.framing.fill, 0.5F);
    EXPECT_FALSE(request.look.environment.shines());
}

TEST(SettingsTable, NoValueOfAnyTypeCrashesOrPassesItsRange) {
    const std::vector<SettingValue> values{true,
                                           -1e300,
                                           NAN,
                                           0.5,
                                           1e30,
                                           "",
                                           "|",
                                           "nan",
                                           "#",
                                           "1,2",
                                           std::string(1, '\0'),
                                           std::vector<double>{},
                                           std::vector<double>{1, 2, 1e300},
                                           std::vector<double>{256, 0, 0},
                                           std::vector<std::string>{},
                                           std::vector<std::string>{""},
                                           std::vector<std::string>{"auto"}};
    for (const Setting& setting : Setting::all()) {
        for (const SettingValue& value : values) {
            if (const std::optional<SettingValue> parsed = setting.parse(value)) {
                Request request;
                setting.set(request, *parsed);
                EXPECT_NO_THROW(check_ranges(request.look)) << setting.name;
            }
        }
    }
}

TEST(SettingsTable, TheApiHasTheSameRanges) {
    EXPECT_NO_THROW(
        check_ranges({.ambient_occlusion = {.radius = 1e-6F}, .edges = {.crease_angle = std::numbers::pi_v<float>}}));
    for (const Look& look :
         {Look{.exposure = 0.0F}, Look{.ambient_occlusion = {.radius = 0}}, Look{.edges = {.width = 8.01F}},
          Look{.edges = {.crease_angle = 3.15F}}, Look{.ghost_opacity = NAN}}) {
        EXPECT_THROW(check_ranges(look), Error);
    }
}

TEST(Settings, ALaterCameraReplacesAnEarlierOneAndListsAddUp) {
    Settings earlier;
    Settings later;
    earlier.set("eye", "1,2,3");
    earlier.set("target", "0,0,0");
    earlier.set("hide", "Roof");
    earlier.set("edges", true);
    later.set("view", "top");
    later.set("hide", "Wall");
    later.set("edges", false);
    earlier.merge(later);
    EXPECT_EQ(earlier.arguments(),
              (std::vector<std::string>{"--hide=Roof", "--hide=Wall", "--view=top", "--no-edges"}));
}

}  // namespace
}  // namespace bindery::test
