#pragma once

// Each setting is described once, in src/settings/table.cpp. The command's options, settings files, the Python and
// TypeScript types, the element's attributes, the viewers' controls and the reference in the docs all come from there.

#include <bindery/request.h>

#include <functional>
#include <map>
#include <span>
#include <variant>

namespace bindery {

/// As in JSON. `std::monostate` stands for the default. A number is in its setting's unit, so angles are in degrees.
using SettingValue =
    std::variant<std::monostate, bool, double, std::string, std::vector<double>, std::vector<std::string>>;

enum class SettingGroup {
    Loading,
    Model,
    Pose,
    Parts,
    Camera,
    Framing,
    Picture,
    Light,
    Drawing,
    Section,
    Tracing,
    Files,
    Sequence,
    Views,
    Device
};

/// The values that a setting takes.
struct SettingType {
    enum class Kind {
        Flag,    ///< A boolean that the command line sets without a value.
        Switch,  ///< A boolean that is written "on" or "off".
        Integer,
        Number,
        Word,     ///< One of `words`.
        WordSet,  ///< Several of them.
        Color,    ///< Three sRGB bytes, written #rrggbb.
        Point,
        Direction,
        Angles,  ///< An azimuth, and an elevation within the range.
        Size,
        Name,
        Path,
        // Lists of text, to which each use of a command-line option adds an item.
        Patterns,
        PartColors,
        Cuts,
        Keyframes,
    };

    Kind kind;
    std::string_view unit;  ///< In capitals, as the help shows it.
    double min = 0.0;
    double max = 0.0;
    /// With "|" between them, in the order of the field's enumerators. Any kind may take some besides its own values.
    std::string_view words;
};

struct Setting;

/// Where a setting is kept in a Request, which also gives its default.
struct SettingField {
    std::string_view member;  ///< Such as "look.edges.width".
    SettingValue (*get)(const Setting&, const Request&) = nullptr;
    void (*set)(const Setting&, Request&, const SettingValue&) = nullptr;
};

struct SettingDetails {
    std::string_view label;  ///< Of its control in the viewers. Without one, it has none.
    /// A slider's range, where that is narrower than the setting's own.
    std::array<double, 2> slider{};
    std::string_view off;  ///< With this name for the default, the control is a menu of powers of two.
    /// These two are names with "|" between them.
    std::string_view needs;      ///< It does nothing unless one of these is on, or given.
    std::string_view excludes;   ///< It cannot go with these.
    std::string_view property;   ///< Its name in JavaScript's objects, if that is not its own in camel case.
    std::string_view attribute;  ///< Its name on the element, if that is not its own.
    bool is_saved = true;        ///< False if it is about one run: then files and fingerprints leave it out.
};

struct Setting {
    std::string_view name;
    SettingGroup group;
    SettingField field;
    SettingType type;
    std::string_view help;
    SettingDetails details;

    static std::span<const Setting> all();
    /// Throws ErrorCode::InvalidArgument if there is none of this name.
    static const Setting& find(std::string_view name);

    /// From text as a command line has it, or from a value of the right type, to the form that `get` gives. Returns
    /// nothing if the setting does not take it.
    std::optional<SettingValue> parse(const SettingValue& given) const;
    /// The same, but throws ErrorCode::InvalidArgument, in which the setting is called `shown_name`.
    SettingValue checked(const SettingValue& given, std::string_view shown_name) const;
    /// Such as "a number from 0.5 to 8".
    std::string expected() const;
    /// As a command line has it: one text, or one for each item of a list.
    std::vector<std::string> texts(const SettingValue& value) const;

    SettingValue get(const Request& request) const { return field.get(*this, request); }
    /// `value` is one that `parse` has returned.
    void set(Request& request, const SettingValue& value) const;
    SettingValue default_value() const;

    std::vector<std::string_view> words() const;
    /// For an enumerator of its field's type.
    std::string word(auto enumerator) const { return std::string(words().at(static_cast<size_t>(enumerator))); }
    std::string property() const;
    /// What one of its unit is in its field: for degrees, that angle in radians.
    double scale() const;
    std::array<double, 2> slider_range() const {
        return details.slider[1] > 0 ? details.slider : std::array{type.min, type.max};
    }
    bool is_list() const { return type.kind >= SettingType::Kind::Patterns; }
    bool has_effect(const Request& request) const;
    bool conflicts_with(const Setting& other) const;
};

/// Values for some of the settings, all valid.
class Settings {
public:
    using PathChange = std::function<std::filesystem::path(const std::filesystem::path&)>;

    /// Those in which `request` differs from `base`, and that have an effect.
    static Settings of(const Request& request, const Request& base = {});
    /// Reads a settings file. Errors name the file and the place in it.
    static Settings load(const std::filesystem::path& path);
    /// Whether the file is JSON with the key "settings". Never throws.
    static bool is_settings_file(const std::filesystem::path& path);

    /// It replaces an earlier value, and drops the settings that cannot go with it. Throws ErrorCode::InvalidArgument.
    void set(std::string_view name, const SettingValue& value);
    /// The same for each of `later`, but that a list is added to.
    void merge(const Settings& later);
    void erase(std::string_view name) { values_.erase(&Setting::find(name)); }
    void change_paths(const PathChange& change);

    bool contains(std::string_view name) const { return values_.contains(&Setting::find(name)); }
    bool contains(SettingGroup group) const;
    /// In the table's order.
    const std::map<const Setting*, SettingValue>& values() const { return values_; }

    /// Returns `request` with these values, and with the defaults of the settings that cannot go with them.
    Request applied_to(Request request) const;
    /// The text of a settings file.
    std::string json() const;
    /// Writes the file, with paths from its own folder.
    void save(const std::filesystem::path& path) const;
    /// As options for the command, one word each.
    std::vector<std::string> arguments() const;

private:
    /// Drops the settings that cannot go with this value.
    void displace(const Setting& setting, const SettingValue& value);

    std::map<const Setting*, SettingValue> values_;
};

/// Throws ErrorCode::InvalidArgument if a number is outside its setting's range. Renderers call it for each frame.
void check_ranges(const Look& look);

}  // namespace bindery
