#pragma once

// A command from JavaScript is a name and a JSON object, and its answer is another object.

#include <bindery/error.h>
#include <bindery/settings.h>
#include <rapidjson/document.h>

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "common/choices.h"
#include "common/json.h"

namespace bindery::web {

using app::JsonWriter;

/// Each reader throws ErrorCode::InvalidArgument, naming the key, if its value is absent or of another kind.
class Arguments {
public:
    /// `object` must outlive it.
    explicit Arguments(const rapidjson::Value& object) : json_(&object) {}

    /// Null counts as absent.
    bool has(const char* key) const;
    /// Whether it is there, if only as null.
    bool mentions(const char* key) const;
    bool is_text(const char* key) const { return value(key).IsString(); }
    bool flag(const char* key) const;
    double number(const char* key) const;
    uint32_t index(const char* key) const;
    std::optional<uint32_t> optional_index(const char* key) const;
    std::string text(const char* key) const;
    /// Numbers beyond 0 and 255 count as those.
    std::array<uint8_t, 3> color(const char* key) const;
    Arguments object(const char* key) const;
    /// Null and absence are the default.
    SettingValue setting_value(const char* key, const Setting& setting) const;
    /// The settings of these groups that it has a value for, by their names in JavaScript.
    Settings settings(std::initializer_list<SettingGroup> groups) const;
    std::vector<std::string> keys() const;
    /// Gives `use` each item of a list, under the list's key.
    void for_each(const char* key, const std::function<void(const Arguments&)>& use) const;

    template <glm::length_t Length>
    glm::vec<Length, double> vector(const char* key) const {
        glm::vec<Length, double> numbers;
        read_numbers(key, {&numbers.x, Length});
        return numbers;
    }

    template <class T, size_t Count>
    T choice(const char* key, const std::array<app::Choice<T>, Count>& choices) const {
        std::string words;
        for (const app::Choice<T>& choice : choices) {
            if (value(key).IsString() && text(key) == choice.word) {
                return choice.value;
            }
            words += (words.empty() ? "one of " : ", ") + std::string(choice.word);
        }
        refuse(key, words);
    }

    [[noreturn]] void refuse(const char* key, std::string_view expected) const;

private:
    const rapidjson::Value& value(const char* key) const;
    void read_numbers(const char* key, std::span<double> numbers) const;

    const rapidjson::Value* json_;
    bool is_item_ = false;  ///< `json_` is the value of every key.
};

/// Tells JavaScript where they are, for as long as the image lasts.
inline void describe_pixels(const Image& image, JsonWriter& out) {
    out.set("width", image.width);
    out.set("height", image.height);
    out.set("address", reinterpret_cast<uintptr_t>(image.pixels.data()));
}

/// Throws unless the text is a JSON object.
rapidjson::Document parse_arguments(const char* json);

using Commands = std::map<std::string_view, std::function<void(const Arguments&, JsonWriter&)>>;

}  // namespace bindery::web
