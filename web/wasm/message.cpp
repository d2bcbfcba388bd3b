#include "message.h"

namespace bindery::web {

Arguments::Arguments(const char* json) {
    if (json_.Parse<rapidjson::kParseFullPrecisionFlag>(json).HasParseError() || !json_.IsObject()) {
        throw Error(ErrorCode::InvalidArgument, "the arguments are not an object");
    }
}

const rapidjson::Value& Arguments::value(const char* key) const {
    static const rapidjson::Value absent;
    const auto member = json_.FindMember(key);
    return member == json_.MemberEnd() ? absent : member->value;
}

void Arguments::refuse(const char* key, std::string_view expected) const {
    rapidjson::StringBuffer found;
    rapidjson::Writer writer(found);
    value(key).Accept(writer);
    throw Error(ErrorCode::InvalidArgument,
                std::string(key) + ": found " + found.GetString() + ", expected " + std::string(expected));
}

bool Arguments::has(const char* key) const {
    return !value(key).IsNull();
}

bool Arguments::flag(const char* key) const {
    if (!value(key).IsBool()) {
        refuse(key, "true or false");
    }
    return value(key).GetBool();
}

double Arguments::number(const char* key) const {
    if (!value(key).IsNumber()) {
        refuse(key, "a finite number");
    }
    return value(key).GetDouble();
}

uint32_t Arguments::index(const char* key) const {
    if (!value(key).IsUint()) {
        refuse(key, "a whole number from 0");
    }
    return value(key).GetUint();
}

std::optional<uint32_t> Arguments::optional_index(const char* key) const {
    return has(key) ? std::optional(index(key)) : std::nullopt;
}

std::string Arguments::text(const char* key) const {
    if (!value(key).IsString()) {
        refuse(key, "a string");
    }
    return {value(key).GetString(), value(key).GetStringLength()};
}

void Arguments::read_numbers(const char* key, std::span<double> numbers) const {
    const rapidjson::Value& list = value(key);
    for (rapidjson::SizeType i = 0; i < numbers.size(); ++i) {
        if (!list.IsArray() || list.Size() != numbers.size() || !list[i].IsNumber()) {
            refuse(key, std::to_string(numbers.size()) + " finite numbers");
        }
        numbers[i] = list[i].GetDouble();
    }
}

}  // namespace bindery::web
