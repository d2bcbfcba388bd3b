// Settings files. docs/settings.md is their specification.

#include <bindery/file.h>
#include <bindery/settings.h>

#include <algorithm>

#include "asset/gltf/container.h"
#include "asset/json/document.h"
#include "settings/text.h"

namespace bindery {
namespace {

constexpr int settings_version = 1;
constexpr uint64_t max_settings_bytes = 64 << 20;

/// A keyframe may be written as an object, whose members are those of its text.
std::string keyframe_text(asset::Json object) {
    std::string words;
    for (const asset::Json member : object.members()) {
        words += text(" {}=", member.key());
        if (member.is(asset::Token::Kind::Array)) {
            DVec3 point;
            member.numbers(std::span(&point.x, 3));
            words += settings::point_text(point);
        } else {
            words += settings::number_text(member.number());
        }
    }
    return words.erase(0, 1);
}

SettingValue value_of(asset::Json json, const Setting& setting) {
    using enum asset::Token::Kind;
    if (!json.is(Array)) {
        return json.is(Boolean)  ? SettingValue(json.boolean(false))
               : json.is(Number) ? SettingValue(json.number())
               : json            ? SettingValue(std::string(json.string()))
                                 : SettingValue();
    }
    if (!setting.is_list() && setting.type.kind != SettingType::Kind::WordSet) {
        std::vector<double> numbers(json.elements().size());
        json.numbers(numbers);
        return numbers;
    }
    std::vector<std::string> items;
    for (const asset::Json item : json.elements()) {
        const bool is_keyframe = setting.type.kind == SettingType::Kind::Keyframes && item.is(Object);
        items.push_back(is_keyframe ? keyframe_text(item) : std::string(item.string()));
    }
    return items;
}

Settings read_settings(asset::Json root) {
    const asset::Json version = root["version"];
    if (version.is(asset::Token::Kind::Number) && version.number() > settings_version) {
        version.fail("found version {}, expected {}; the file needs a later Bindery", version.number(),
                     settings_version);
    }
    version.choice({settings_version});
    if (!root["settings"].is(asset::Token::Kind::Object)) {
        root["settings"].expected("an object of settings");
    }
    Settings found;
    for (const asset::Json member : root["settings"].members()) {
        const auto setting = std::ranges::find(Setting::all(), member.key(), &Setting::name);
        if (setting == Setting::all().end()) {
            member.fail("there is no setting {}; expected an option's name, without its dashes",
                        asset::quote(member.key()));
        }
        const std::optional<SettingValue> value = setting->parse(value_of(member, *setting));
        if (!value) {
            member.expected(setting->expected());
        }
        found.erase(setting->name);
        const size_t others = found.values().size();
        found.set(setting->name, *value);
        if (found.values().size() <= others) {
            member.fail("cannot go with one of the settings before it; expected one way to place the camera");
        }
    }
    return found;
}

std::string json_string(const std::string& words) {
    if (asset::valid_utf8(words) != words) {
        fail(ErrorCode::InvalidArgument, "{} is not UTF-8, so a settings file cannot hold it", asset::quote(words));
    }
    return asset::json_string(words);
}

std::string json_of(const Setting& setting, const SettingValue& value) {
    using enum SettingType::Kind;
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? "true" : "false";
    }
    if (const auto* items = std::get_if<std::vector<std::string>>(&value)) {
        std::string list;
        for (const std::string& item : *items) {
            list += (list.empty() ? "" : ", ") + json_string(item);
        }
        return "[" + list + "]";
    }
    const std::vector<std::string> texts = setting.texts(value);
    if (texts.empty() || std::holds_alternative<double>(value)) {
        return texts.empty() ? "null" : texts[0];
    }
    const SettingType::Kind kind = setting.type.kind;
    return kind == Point || kind == Direction || kind == Angles ? "[" + texts[0] + "]" : json_string(texts[0]);
}

std::string_view settings_text(const Bytes& bytes) {
    if (bytes.span.size() > max_settings_bytes) {
        fail(ErrorCode::LimitExceeded, "expected a settings file of at most {} MB", max_settings_bytes >> 20U);
    }
    return asset::open_json(bytes, ErrorCode::Malformed, "a settings file: a JSON object in UTF-8");
}

}  // namespace

Settings Settings::load(const std::filesystem::path& path) {
    const Bytes bytes = read_bytes(path, {.max_bytes = max_settings_bytes + 1});
    try {
        Settings found = read_settings(asset::Document(settings_text(bytes), asset::Numbers::Exact).root());
        found.change_paths([&](const std::filesystem::path& named) { return path.parent_path() / named; });
        return found;
    } catch (const Error& error) {
        throw error.in_file(path.string());
    }
}

bool Settings::is_settings_file(const std::filesystem::path& path) {
    try {
        const Bytes bytes = read_bytes(path, {.max_bytes = max_settings_bytes + 1});
        const asset::Document document(settings_text(bytes));
        return document.root()["settings"] && !document.root()["decals"];
    } catch (const Error&) {
        return false;
    }
}

std::string Settings::json() const {
    std::string members;
    for (const auto& [setting, value] : values_) {
        if (setting->details.is_saved) {
            members += text("{}\n    \"{}\": {}", members.empty() ? "" : ",", setting->name, json_of(*setting, value));
        }
    }
    return text("{{\n  \"version\": {},\n  \"settings\": {{{}\n  }}\n}}\n", settings_version, members);
}

void Settings::save(const std::filesystem::path& path) const {
    Settings portable = *this;
    portable.change_paths([&](const std::filesystem::path& named) {
        // The last name stays: if it is a link, the files that go with it are looked for beside the link.
        const std::filesystem::path whole = resolved_path(named.parent_path()) / named.filename();
        return whole.lexically_proximate(resolved_path(path.parent_path()));
    });
    save_file(path, portable.json());
}

}  // namespace bindery
