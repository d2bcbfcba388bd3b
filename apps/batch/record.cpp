#include "record.h"

#include <rapidjson/document.h>

#include "common/json.h"
#include "console/output.h"

namespace bindery::batch {
namespace {

constexpr int record_version = 1;
constexpr std::string_view record_start = R"({"version":)";

void write_timings(app::JsonWriter& json, const Timings& timings) {
    const auto rounded = [](double ms) { return std::round(100 * ms) / 100; };
    json.set("loadMs", rounded(timings.load_ms));
    json.set("firstViewMs", rounded(timings.first_view_ms));
    json.set("otherViewsMs", rounded(timings.other_views_ms));
    json.set("saveMs", rounded(timings.save_ms));
    json.set("totalMs", rounded(timings.total_ms));
}

[[noreturn]] void refuse_member(const char* key, const char* expected) {
    throw Error(ErrorCode::Malformed, std::string("expected ") + expected + " as \"" + key + "\"");
}

std::string text_of(const rapidjson::Value& value, const char* key) {
    if (!value.IsString()) {
        refuse_member(key, "text");
    }
    return {value.GetString(), value.GetStringLength()};
}

const rapidjson::Value& required_member(const rapidjson::Value& object, const char* key) {
    const auto found = object.FindMember(key);
    if (found == object.MemberEnd()) {
        refuse_member(key, "a value");
    }
    return found->value;
}

std::string read_text(const rapidjson::Value& object, const char* key) {
    return text_of(required_member(object, key), key);
}

std::string read_optional_text(const rapidjson::Value& object, const char* key) {
    return object.HasMember(key) ? read_text(object, key) : "";
}

rapidjson::Value::ConstArray read_array(const rapidjson::Value& object, const char* key) {
    const rapidjson::Value& list = required_member(object, key);
    if (!list.IsArray()) {
        refuse_member(key, "a list");
    }
    return list.GetArray();
}

std::vector<std::string> read_list(const rapidjson::Value& object, const char* key) {
    std::vector<std::string> texts;
    for (const rapidjson::Value& item : read_array(object, key)) {
        texts.push_back(text_of(item, key));
    }
    return texts;
}

std::vector<Warning> read_warnings(const rapidjson::Value& object) {
    std::vector<Warning> warnings;
    if (!object.HasMember("warnings")) {
        return warnings;
    }
    for (const rapidjson::Value& item : read_array(object, "warnings")) {
        if (!item.IsObject()) {
            refuse_member("warnings", "a list of objects");
        }
        warnings.push_back(
            {read_text(item, "code"), read_text(item, "cause"), read_text(item, "pointer"), read_text(item, "file")});
    }
    return warnings;
}

}  // namespace

Record Record::failure(const Job& job, std::string code, std::string error) {
    return {.input = job.input,
            .source = job.source,
            .folder = job.folder,
            .code = std::move(code),
            .error = std::move(error)};
}

std::optional<Record> Record::parse(std::string_view line) {
    rapidjson::Document json;
    json.Parse<rapidjson::kParseIterativeFlag>(line.data(), line.size());
    // After a power cut, a file can have its new length and zeros in place of what was appended.
    const std::string_view start = line.substr(0, std::min(line.find('\0'), record_start.size()));
    if ((json.HasParseError() || line.find('\0') != std::string_view::npos) && record_start.starts_with(start)) {
        return {};
    }
    if (json.HasParseError() || !json.IsObject()) {
        throw Error(ErrorCode::Malformed, "expected a JSON object");
    }
    if (required_member(json, "version") != record_version) {
        throw Error(ErrorCode::Malformed, "expected version 1; a later release may have written this");
    }
    Record record{.input = read_text(json, "input"),
                  .source = read_optional_text(json, "source"),
                  .folder = read_text(json, "folder")};
    if (read_text(json, "status") == "ok") {
        record.outputs = read_list(json, "outputs");
        record.files = read_list(json, "files");
        record.fingerprint = read_text(json, "fingerprint");
        record.warnings = read_warnings(json);
        record.source_checksum = read_optional_text(json, "sourceChecksum");
        record.outputs_checksum = read_optional_text(json, "outputsChecksum");
        record.program = read_optional_text(json, "program");
    } else {
        record.code = read_text(json, "code");
        record.error = read_text(json, "error");
    }
    return record;
}

std::string Record::line() const {
    app::JsonWriter json;
    json.set("version", record_version);
    json.set("input", input);
    json.set("status", is_ok() ? "ok" : "error");
    json.set("source", source);
    json.set("folder", folder);
    if (is_ok()) {
        json.set("outputs", outputs);
        app::write_warnings(json, warnings);
        json.set("exposure", app::shortest_decimal(exposure));
        json.set("raster", raster);
        json.set("timings", [&] { write_timings(json, timings); });
        json.set("files", files);
        json.set("fingerprint", fingerprint);
        json.set("sourceChecksum", source_checksum);
        json.set("outputsChecksum", outputs_checksum);
        json.set("program", program);
    } else {
        json.set("code", code);
        json.set("error", error);
    }
    return json.finish();
}

std::string code_word(ErrorCode code) {
    std::string word(code >= ErrorCode::NoDevice && code != ErrorCode::OutOfMemory ? "device" : error_name(code));
    std::ranges::replace(word, '_', '-');
    return word;
}

}  // namespace bindery::batch
