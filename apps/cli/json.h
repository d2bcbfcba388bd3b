#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <string>

#include "output.h"

namespace bindery::cli {

/// Escapes all that is not ASCII, so that no control character reaches a terminal.
using JsonWriter = rapidjson::Writer<rapidjson::StringBuffer, rapidjson::UTF8<>, rapidjson::ASCII<>>;

inline void write_string(JsonWriter& json, std::string_view text) {
    json.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
}

inline void write_member(JsonWriter& json, const char* key, std::string_view text) {
    json.Key(key);
    write_string(json, text);
}

inline void write_member(JsonWriter& json, const char* key, uint64_t count) {
    json.Key(key);
    json.Uint64(count);
}

/// Prints, on one line, the object whose members `fill(json)` writes.
template <class Fill>
void print_object(const Fill& fill) {
    rapidjson::StringBuffer buffer;
    JsonWriter json(buffer);
    json.StartObject();
    fill(json);
    json.EndObject();
    print(std::string(buffer.GetString(), buffer.GetSize()) + "\n");
}

}  // namespace bindery::cli
