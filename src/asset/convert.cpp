// Packs a model, as glTF, into one GLB file. All that it does not need to touch is copied as it is.

#include <rapidjson/document.h>
#include <rapidjson/writer.h>

#include <glm/gtc/quaternion.hpp>
#include <utility>

#include "asset/image/image_source.h"
#include "asset/image/png.h"
#include "asset/load.h"
#include "base/rounding.h"

namespace bindery {
namespace asset {
namespace {

using rapidjson::Value;

/// Null unless `object` is an object with this member.
Value* member_of(Value* object, const char* name) {
    if (object == nullptr || !object->IsObject()) {
        return nullptr;
    }
    const auto found = object->FindMember(name);
    return found == object->MemberEnd() || found->value.IsNull() ? nullptr : &found->value;
}

std::span<Value> items_of(Value* array) {
    return array != nullptr && array->IsArray() ? std::span(array->Begin(), array->End()) : std::span<Value>();
}

uint64_t integer_of(const Value* number) {
    return number != nullptr && number->IsNumber() && number->GetDouble() >= 0 && number->GetDouble() < 0x1p53
               ? static_cast<uint64_t>(number->GetDouble())
               : 0;
}

/// Empty for a format that glTF and its extensions do not know.
std::string_view media_type_of(std::string_view image) {
    struct Signature {
        size_t offset;
        std::string_view bytes;
        std::string_view type;
    };
    for (const Signature& signature : {Signature{0, "\x89PNG", "image/png"},
                                       {0, "\xFF\xD8", "image/jpeg"},
                                       {8, "WEBP", "image/webp"},
                                       {4, "ftypavif", "image/avif"},
                                       {1, "KTX 20", "image/ktx2"}}) {
        if (image.substr(std::min(signature.offset, image.size())).starts_with(signature.bytes)) {
            return signature.type;
        }
    }
    return {};
}

class GlbPacker {
public:
    explicit GlbPacker(ModelFile& file) : file_(file) {
        const std::string_view json = file.gltf().json;
        constexpr unsigned flags =
            rapidjson::kParseFullPrecisionFlag | rapidjson::kParseIterativeFlag | rapidjson::kParseStopWhenDoneFlag;
        if (document_.Parse<flags>(json.data(), json.size()).HasParseError()) {
            fail(ErrorCode::Malformed, "found JSON that breaks its rules at byte {}, expected a valid file to convert",
                 document_.GetErrorOffset());
        }
        merge_buffers();
        embed_images();
    }

    /// Hangs each scene's roots from a node that turns them.
    void turn_upright(const DVec3& up) {
        const glm::dquat turn(glm::normalize(up), DVec3(0, 1, 0));
        for (Value& scene : items_of(member_of(&document_, "scenes"))) {
            if (Value* roots = member_of(&scene, "nodes"); !items_of(roots).empty() && turn.w < 1) {
                Value rotation(rapidjson::kArrayType);
                for (const double part : {turn.x, turn.y, turn.z, turn.w}) {
                    rotation.PushBack(part, memory());
                }
                Value node(rapidjson::kObjectType);
                node.AddMember("rotation", rotation, memory()).AddMember("children", *roots, memory());
                roots->SetArray().PushBack(append("nodes", node), memory());
            }
        }
    }

    std::vector<std::byte> finish() {
        if (size_ > 0) {
            set(list("buffers")[0], "byteLength", Value(size_));
        } else {
            document_.RemoveMember("buffers");
        }
        rapidjson::StringBuffer json;
        rapidjson::Writer writer(json);
        document_.Accept(writer);
        const uint64_t json_size = align_up(json.GetSize(), size_t{4});
        const uint64_t total = 20 + json_size + (size_ > 0 ? 8 + size_ : 0);
        if (total > UINT32_MAX) {
            fail(ErrorCode::LimitExceeded, "found {} bytes of glTF, expected at most the {} that a GLB file holds",
                 total, UINT32_MAX);
        }
        std::vector<std::byte> glb;
        glb.reserve(total);
        const auto add = [&](std::span<const std::byte> bytes, char padding = 0) {
            glb.insert(glb.end(), bytes.begin(), bytes.end());
            glb.resize(align_up(glb.size(), size_t{4}), static_cast<std::byte>(padding));
        };
        const auto add_words = [&](std::initializer_list<uint64_t> words) {
            add(std::as_bytes(std::span<const uint32_t>(std::vector<uint32_t>(words.begin(), words.end()))));
        };
        add_words({read_as<uint32_t>("glTF"), 2, total, json_size, read_as<uint32_t>("JSON")});
        add(std::as_bytes(std::span(json.GetString(), json.GetSize())), ' ');
        if (size_ > 0) {
            add_words({size_, read_as<uint32_t>("BIN")});
        }
        for (const Bytes& part : parts_) {
            add(part.span);
        }
        return glb;
    }

private:
    rapidjson::Document::AllocatorType& memory() { return document_.GetAllocator(); }

    void set(Value& object, const char* name, Value value) {
        object.RemoveMember(name);
        object.AddMember(rapidjson::StringRef(name), value, memory());
    }

    Value& list(const char* name) {
        if (items_of(member_of(&document_, name)).empty()) {
            set(document_, name, Value(rapidjson::kArrayType));
        }
        return document_[name];
    }

    uint32_t append(const char* name, Value& entry) { return list(name).PushBack(entry, memory()).Size() - 1; }

    /// Returns its offset in the binary chunk.
    uint64_t add_part(const Bytes& bytes) {
        parts_.push_back(bytes);
        return std::exchange(size_, size_ + align_up(bytes.span.size(), size_t{4}));
    }

    /// All data goes to buffer 0. A buffer without any, which meshopt compression decodes into, stays.
    void merge_buffers() {
        Value merged(rapidjson::kArrayType);
        merged.PushBack(Value(rapidjson::kObjectType), memory());
        std::vector<std::pair<uint64_t, uint64_t>> places;
        for (Value& buffer : items_of(member_of(&document_, "buffers"))) {
            const Value* uri = member_of(&buffer, "uri");
            const std::optional<Bytes>& chunk = file_.gltf().binary;
            const Bytes data = uri != nullptr && uri->IsString() ? file_.resources().read_if_present(uri->GetString())
                               : places.empty() && chunk         ? *chunk
                                                                 : Bytes();
            if (data.span.empty()) {
                places.emplace_back(merged.Size(), 0);
                merged.PushBack(buffer, memory());
            } else {
                places.emplace_back(0, add_part(data));
            }
        }
        set(document_, "buffers", std::move(merged));
        for (Value& view : items_of(member_of(&document_, "bufferViews"))) {
            Value* extensions = member_of(&view, "extensions");
            for (Value* range : {&view, member_of(extensions, "EXT_meshopt_compression"),
                                 member_of(extensions, "KHR_meshopt_compression")}) {
                if (const Value* buffer = member_of(range, "buffer");
                    buffer != nullptr && integer_of(buffer) < places.size()) {
                    const auto [index, offset] = places[integer_of(buffer)];
                    set(*range, "byteOffset", Value(offset + integer_of(member_of(range, "byteOffset"))));
                    set(*range, "buffer", Value(index));
                }
            }
        }
    }

    /// Empty for an image in a glTF file's own buffer, which stays there.
    Bytes content_of(Value& image) {
        if (const Value* uri = member_of(&image, "uri"); uri != nullptr && uri->IsString()) {
            return file_.resources().read_if_present(uri->GetString());
        }
        const std::optional<Bytes>& chunk = file_.gltf().binary;
        if (file_.format() != Format::Ply || !chunk) {
            return {};
        }
        Value& view = list("bufferViews")[integer_of(member_of(&image, "bufferView"))];
        const Bytes content =
            chunk->slice(integer_of(member_of(&view, "byteOffset")), integer_of(member_of(&view, "byteLength")));
        return media_type_of(as_text(content.span)).empty() ? content : Bytes();
    }

    /// One that cannot be read keeps its URI.
    void embed_images() {
        for (Value& image : items_of(member_of(&document_, "images"))) {
            Bytes content = content_of(image);
            try {
                if (!content.span.empty() && media_type_of(as_text(content.span)).empty()) {
                    content = Bytes::own(png::encode(ImageSource(content, {}, {}, ImageUse::Texture).decode()));
                }
            } catch (const Error&) {
                continue;  // Loading has warned of it.
            }
            if (!content.span.empty()) {
                Value view(rapidjson::kObjectType);
                view.AddMember("buffer", 0, memory()).AddMember("byteOffset", add_part(content), memory());
                view.AddMember("byteLength", uint64_t{content.span.size()}, memory());
                const std::string_view type = media_type_of(as_text(content.span));
                image.RemoveMember("uri");
                set(image, "mimeType", Value(type.data(), type.size()));
                set(image, "bufferView", Value(append("bufferViews", view)));
            }
        }
    }

    ModelFile& file_;
    rapidjson::Document document_;
    std::vector<Bytes> parts_;
    uint64_t size_ = 0;
};

}  // namespace
}  // namespace asset

std::vector<Warning> convert(const std::filesystem::path& model, const std::filesystem::path& glb,
                             const LoadOptions& options, const DVec3& up) {
    if (!(glm::length(up) > 0) || !std::isfinite(glm::length(up))) {
        fail(ErrorCode::InvalidArgument, "found an up vector without a direction");
    }
    std::vector<std::byte> content;
    const Asset loaded = asset::load_model(asset::read_model_file(model), model, options, [&](asset::ModelFile& file) {
        asset::GlbPacker packer(file);
        packer.turn_upright(up);
        content = packer.finish();
    });
    write_file_atomically(glb, content);
    return loaded.info().warnings;
}

}  // namespace bindery
