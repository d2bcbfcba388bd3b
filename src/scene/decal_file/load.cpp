#include "asset/gltf/container.h"
#include "asset/gltf/resources.h"
#include "asset/json/document.h"
#include "scene/checks.h"
#include "scene/decal_file/format.h"
#include "scene/paint/paint_images.h"

namespace bindery {
namespace scene::decal_file {
namespace {

using asset::Json;

template <glm::length_t Length, class Scalar>
void read(Json value, glm::vec<Length, Scalar>& vector) {
    glm::vec<Length, double> numbers;
    value.numbers({&numbers.x, Length});
    vector = numbers;
}

void read(Json value, float& number) {
    number = static_cast<float>(value.number());
}

void read(Json value, std::string& words) {
    words = value.string();
}

void read_if_there(Json value, auto& field) {
    if (value) {
        read(value, field);
    }
}

Decal read_decal(Json json, uint32_t /*index*/) {
    if (!json.is(asset::Token::Kind::Object)) {
        json.expected("an object");
    }
    Decal decal;
    read(json["image"], decal.image);
    read_if_there(json["normalMap"], decal.normal_map);
    read_if_there(json["roughnessMap"], decal.roughness_map);
    read(json["position"], decal.position);
    read(json["direction"], decal.direction);
    read_if_there(json["up"], decal.up);
    if (const Json fov = json["fov"]) {
        if (fov.number() <= 0.0 || fov.number() >= 180.0) {
            fov.expected("degrees above 0 and below 180");
        }
        decal.fov = to_radians(fov.number());
    } else if (!json["size"]) {
        json.fail(R"(found neither "size" nor "fov", expected one of them)");
    }
    read_if_there(json["size"], decal.size);
    read_if_there(json["depth"], decal.depth);
    read_if_there(json["color"], decal.color);
    read_if_there(json["roughness"], decal.roughness);
    try {
        check_decal(decal);
    } catch (const Error& error) {
        json.fail("{}", error.cause());
    }
    return decal;
}

/// Turns the file's paths into absolute ones, and makes sure that a scene will accept each image.
class ImageResolver {
public:
    explicit ImageResolver(const asset::Resources& resources) : resources_(resources) {}

    void resolve(std::string& name, size_t decal, std::string_view key) {
        const auto [entry, is_new] = resolved_.try_emplace(name, name);
        if (is_new) {
            try {
                entry->second = check(name);
            } catch (const Error& error) {
                const bool blames_caller =
                    error.code() == ErrorCode::InvalidArgument || error.code() == ErrorCode::NotFound;
                throw Error(blames_caller ? ErrorCode::Malformed : error.code(), error.what(),
                            text("/decals/{}/{}", decal, key));
            }
        }
        name = entry->second;
    }

private:
    std::string check(const std::string& name) {
        std::string found = is_generated_image(name) ? name : resources_.confine(name, name, {}).string();
        images_.release(images_.acquire(found));
        return found;
    }

    const asset::Resources& resources_;
    std::unordered_map<std::string, std::string> resolved_{{"", ""}};
    DrawState scratch_;
    PaintImages images_{scratch_};
};

DecalFile read_file(const Bytes& bytes, const asset::Resources& resources) {
    const asset::Document document(
        asset::open_json(bytes, ErrorCode::Malformed, "a decal file: a JSON object in UTF-8"), asset::Numbers::Exact);
    const Json root = document.root();
    if (root["version"].is(asset::Token::Kind::Number) && root["version"].number() > version) {
        root["version"].fail("found version {}, expected {}; the file needs a later Bindery", root["version"].number(),
                             version);
    }
    root["version"].choice({version});
    if (!root["decals"]) {
        root["decals"].expected("an array");
    }
    const asset::List list = document.list("decals");
    if (list.size() > max_decals) {
        throw Error(ErrorCode::LimitExceeded, text("found {} decals, expected at most {}", list.size(), max_decals),
                    "/decals");
    }
    DecalFile file{.decals = list.map(read_decal)};
    read_if_there(root["model"], file.model);
    ImageResolver names(resources);
    for (size_t i = 0; i < file.decals.size(); ++i) {
        for (const auto& [key, name] : image_keys) {
            names.resolve(file.decals[i].*name, i, key);
        }
    }
    return file;
}

}  // namespace
}  // namespace scene::decal_file

DecalFile DecalFile::load(const std::filesystem::path& path, const std::filesystem::path& asset_root) {
    const Bytes bytes = map_file(path);
    try {
        const std::filesystem::path folder = asset::real_folder(scene::decal_file::folder_of(path));
        const asset::Resources resources(folder, asset_root.empty() ? folder : asset::real_folder(asset_root));
        return scene::decal_file::read_file(bytes, resources);
    } catch (const Error& error) {
        throw error.in_file(path.string());
    }
}

}  // namespace bindery
