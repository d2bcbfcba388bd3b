// The files of COCO (cocodataset.org, "Data Format") and BOP (bop_toolkit, "Format of BOP datasets").

#include <bindery/labels.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <glm/mat3x3.hpp>

#include "asset/image/png.h"
#include "base/bytes.h"
#include "base/text.h"

namespace bindery {
namespace {

using Json = rapidjson::Writer<rapidjson::StringBuffer>;

constexpr double millimetres = 1000;

void write(Json& json, const std::string& words) {
    json.String(words.data(), words.size());
}
void write(Json& json, std::integral auto number) {
    json.Int64(static_cast<int64_t>(number));
}
void write(Json& json, double number) {
    json.Double(std::isfinite(number) ? number : 0.0);
}
/// An object, whose members it writes.
void write(Json& json, const std::invocable auto& members) {
    json.StartObject();
    members();
    json.EndObject();
}
template <std::ranges::range List>
    requires std::is_arithmetic_v<std::ranges::range_value_t<List>> && (!std::is_same_v<List, std::string>)
void write(Json& json, const List& numbers) {
    json.StartArray();
    for (const auto number : numbers) {
        write(json, number);
    }
    json.EndArray();
}

void set(Json& json, const std::string& key, const auto& value) {
    write(json, key);
    write(json, value);
}

/// A list of objects. `members(i)` writes those of each.
void set_each(Json& json, const std::string& key, size_t count, const auto& members) {
    write(json, key);
    json.StartArray();
    for (size_t i = 0; i < count; ++i) {
        write(json, [&] { members(i); });
    }
    json.EndArray();
}

std::string document(const std::function<void(Json&)>& members) {
    rapidjson::StringBuffer buffer;
    Json json(buffer);
    write(json, [&] { members(json); });
    return {buffer.GetString(), buffer.GetSize()};
}

OutputFile text_file(const char* name, std::string content) {
    return {name, [content = std::move(content)](const std::filesystem::path& path) { save_file(path, content); }};
}

std::array<double, 9> by_rows(const glm::dmat3& m) {
    return {m[0][0], m[1][0], m[2][0], m[0][1], m[1][1], m[2][1], m[0][2], m[1][2], m[2][2]};
}

std::array<double, 3> translation_in_millimetres(const DMat4& matrix) {
    return {millimetres * matrix[3].x, millimetres * matrix[3].y, millimetres * matrix[3].z};
}

std::array<int32_t, 4> numbers_of(const PixelBox& box) {
    return {box.x, box.y, box.width, box.height};
}

void write_bop_camera(Json& json, const LabelledView& view) {
    const Intrinsics lens = view.camera.lens.intrinsics(view.size);
    set(json, "cam_K", std::array{lens.fx, 0.0, lens.cx, 0.0, lens.fy, lens.cy, 0.0, 0.0, 1.0});
    set(json, "depth_scale", 1.0);
    set(json, "cam_R_w2c", by_rows(glm::dmat3(view.camera.extrinsics())));
    set(json, "cam_t_w2c", translation_in_millimetres(view.camera.extrinsics()));
    if (view.camera.lens.is_distorted()) {
        set(json, "cam_distortion", lens.distortion);
    }
}

// BOP's poses are rigid, so a scale goes beside the rotation. A mirrored node has a negative one.
void write_bop_pose(Json& json, const ObjectLabel& label, size_t category) {
    const glm::dmat3 axes(label.pose);
    const DVec3 scale = DVec3(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])) *
                        (glm::determinant(axes) < 0 ? -1.0 : 1.0);
    set(json, "obj_id", category);
    set(json, "cam_R_m2c", by_rows({axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z}));
    set(json, "cam_t_m2c", translation_in_millimetres(label.pose));
    if (glm::distance(scale, DVec3(1.0)) > 1e-5) {
        set(json, "obj_scale", std::array{scale.x, scale.y, scale.z});
    }
}

uint64_t pixels_in_picture(const Silhouette& silhouette) {
    uint64_t pixels = 0;
    for (size_t run = 1; run < silhouette.runs.size(); run += 2) {
        pixels += silhouette.runs[run];
    }
    return pixels;
}

void write_bop_visibility(Json& json, const ObjectLabel& label) {
    const bool is_visible = label.visible.pixels > 0;
    const PixelBox absent{-1, -1, -1, -1};
    set(json, "bbox_obj", numbers_of(label.whole.box));
    set(json, "bbox_visib", numbers_of(is_visible ? label.visible.box : absent));
    set(json, "px_count_all", label.whole.pixels);
    set(json, "px_count_valid", pixels_in_picture(label.whole));
    set(json, "px_count_visib", label.visible.pixels);
    set(json, "visib_fract", label.visible_share());
}

/// COCO's text for runs. From the fourth on, each is the difference from the run two before. That is cut into groups of
/// five bits, lowest first, with a sixth that says whether more follow.
std::string compressed(std::span<const uint32_t> runs) {
    std::string letters;
    for (size_t i = 0; i < runs.size(); ++i) {
        int64_t rest = int64_t{runs[i]} - (i > 2 ? runs[i - 2] : 0);
        for (bool has_more = true; has_more;) {
            const int64_t bits = rest & 31;
            rest >>= 5;
            has_more = rest != (bits < 16 ? 0 : -1);
            letters += static_cast<char>('0' + bits + (has_more ? 32 : 0));
        }
    }
    return letters;
}

OutputFile mask_file(std::string path, const Silhouette& silhouette, Size size) {
    return {std::move(path), [silhouette, size](const std::filesystem::path& name) {
                const std::vector<uint8_t> file = asset::png::encode_mask(size, silhouette.mask(size));
                write_file_atomically(name, std::as_bytes(std::span(file)));
            }};
}

}  // namespace

std::vector<uint8_t> Silhouette::mask(Size size) const {
    std::vector<uint8_t> mask(size.pixels());
    size_t index = 0;
    for (size_t run = 0; run < runs.size(); index += runs[run++]) {
        if (index + runs[run] > mask.size()) {
            fail(ErrorCode::InvalidArgument, "the silhouette is not of a picture of {}x{}", size.width, size.height);
        }
        for (size_t inside = index; run % 2 == 1 && inside < index + runs[run]; ++inside) {
            mask[inside % size.height * size.width + inside / size.height] = 255;
        }
    }
    return mask;
}

DataSet::DataSet(LabelFormats formats, std::vector<std::string> categories)
    : formats_(formats), categories_(std::move(categories)) {}

std::string DataSet::picture_path(size_t view) {
    return text("rgb/{:06}.png", view);
}

std::string DataSet::depth_path(size_t view) {
    return text("depth/{:06}.png", view);
}

std::vector<OutputFile> DataSet::add(const std::string& picture, LabelledView view) {
    if (formats_.bop && view.camera.lens.orthographic) {
        fail(ErrorCode::InvalidArgument, "BOP has no orthographic cameras");
    }
    std::vector<OutputFile> masks;
    std::vector<size_t> ids;
    for (ObjectLabel& label : view.objects) {
        const std::string name = label.name.empty() ? text("object {}", label.object) : label.name;
        auto category = std::ranges::find(categories_, name);
        category = category == categories_.end() ? categories_.insert(category, name) : category;
        if (formats_.bop) {
            const std::string file = text("{:06}_{:06}.png", entries_.size(), ids.size());
            masks.push_back(mask_file("mask/" + file, label.whole, view.size));
            masks.push_back(mask_file("mask_visib/" + file, label.visible, view.size));
        }
        ids.push_back(category - categories_.begin() + 1);
    }
    entries_.push_back({picture, std::move(view), std::move(ids)});
    return masks;
}

std::string DataSet::coco() const {
    std::vector<std::pair<size_t, size_t>> annotations;
    for (size_t view = 0; view < entries_.size(); ++view) {
        for (size_t object = 0; object < entries_[view].categories.size(); ++object) {
            if (entries_[view].view.objects[object].visible.pixels > 0) {
                annotations.emplace_back(view, object);
            }
        }
    }
    return document([&](Json& json) {
        set(json, "info", [&] { set(json, "version", std::string("1")); });
        set_each(json, "categories", categories_.size(), [&](size_t i) {
            set(json, "id", i + 1);
            set(json, "name", categories_[i]);
        });
        set_each(json, "images", entries_.size(), [&](size_t i) {
            set(json, "id", i);
            set(json, "file_name", entries_[i].picture);
            set(json, "width", entries_[i].view.size.width);
            set(json, "height", entries_[i].view.size.height);
        });
        set_each(json, "annotations", annotations.size(), [&](size_t i) {
            const Entry& entry = entries_[annotations[i].first];
            const ObjectLabel& label = entry.view.objects[annotations[i].second];
            set(json, "id", i + 1);
            set(json, "image_id", annotations[i].first);
            set(json, "category_id", entry.categories[annotations[i].second]);
            set(json, "iscrowd", 0);
            set(json, "area", label.visible.pixels);
            set(json, "bbox", numbers_of(label.visible.box));
            set(json, "segmentation", [&] {
                set(json, "size", std::array{entry.view.size.height, entry.view.size.width});
                set(json, "counts", compressed(label.visible.runs));
            });
            set(json, "object", label.object);
            set(json, "amodal_bbox", numbers_of(label.whole.box));
            set(json, "visible_share", label.visible_share());
        });
    });
}

std::vector<OutputFile> DataSet::bop() const {
    const auto by_view = [&](const char* name, const auto& write_view) {
        return text_file(name, document([&](Json& json) {
                             for (size_t view = 0; view < entries_.size(); ++view) {
                                 write_view(json, std::to_string(view), entries_[view]);
                             }
                         }));
    };
    const auto cameras = [](Json& json, const std::string& key, const Entry& entry) {
        set(json, key, [&] { write_bop_camera(json, entry.view); });
    };
    const auto poses = [](Json& json, const std::string& key, const Entry& entry) {
        set_each(json, key, entry.categories.size(),
                 [&](size_t i) { write_bop_pose(json, entry.view.objects[i], entry.categories[i]); });
    };
    const auto visibilities = [](Json& json, const std::string& key, const Entry& entry) {
        set_each(json, key, entry.categories.size(),
                 [&](size_t i) { write_bop_visibility(json, entry.view.objects[i]); });
    };
    const std::string names = document([&](Json& json) {
        set(json, "version", 1);
        set(json, "names", [&] {
            for (size_t i = 0; i < categories_.size(); ++i) {
                set(json, std::to_string(i + 1), categories_[i]);
            }
        });
    });
    return {by_view("scene_camera.json", cameras), by_view("scene_gt.json", poses),
            by_view("scene_gt_info.json", visibilities), text_file("categories.json", names)};
}

std::vector<OutputFile> DataSet::files() const {
    std::vector<OutputFile> files = formats_.bop ? bop() : std::vector<OutputFile>();
    if (formats_.coco) {
        files.push_back(text_file("coco.json", coco()));
    }
    return files;
}

}  // namespace bindery
