#pragma once

// What views show of each object, and the files that say so; see docs/datasets.md.

#include <bindery/camera.h>
#include <bindery/file.h>

#include <string>
#include <vector>

namespace bindery {

/// Whole pixels, from the picture's top left.
struct PixelBox {
    int32_t x = 0;
    int32_t y = 0;
    int32_t width = 0;
    int32_t height = 0;

    bool operator==(const PixelBox&) const = default;
};

/// The pixels whose centres an object covers.
struct Silhouette {
    PixelBox box;
    uint64_t pixels = 0;
    /// Those within the picture, as COCO encodes them: down each column in turn, the lengths of the runs outside and
    /// inside.
    std::vector<uint32_t> runs;

    /// 255 inside and 0 outside, top row first. `size` is the picture's.
    std::vector<uint8_t> mask(Size size) const;
};

struct ObjectLabel {
    uint32_t object = 0;
    std::string name;  ///< That of the object's node.
    Silhouette visible;
    /// With nothing else in the scene, and followed past each edge of the picture for as far as the picture is large.
    /// Under a distorted lens it ends at the edges.
    Silhouette whole;
    DMat4 pose{1.0};  ///< From the node's space to the camera's as OpenCV has it, with the node's scale.

    double visible_share() const { return static_cast<double>(visible.pixels) / static_cast<double>(whole.pixels); }
};

struct LabelledView {
    Camera camera;
    Size size;
    std::vector<ObjectLabel> objects;  ///< Those that would show if nothing hid them, by their ids.
};

struct LabelFormats {
    bool coco = false;
    bool bop = false;

    bool any() const { return coco || bop; }
    bool operator==(const LabelFormats&) const = default;
};

/// Gathers labelled views, and gives their files. All paths are relative to the data set's folder.
class DataSet {
public:
    /// An object's name is its category. These have the ids from 1 on, and any other gets the next one.
    explicit DataSet(LabelFormats formats, std::vector<std::string> categories = {});

    /// `picture` is the path of the view's own file. Returns the masks that BOP has for it.
    std::vector<OutputFile> add(const std::string& picture, LabelledView view);
    /// coco.json; and for BOP, scene_camera.json, scene_gt.json, scene_gt_info.json and categories.json.
    std::vector<OutputFile> files() const;

    /// Where BOP has a view's picture, and its depths as AovFormat::Png16.
    static std::string picture_path(size_t view);
    static std::string depth_path(size_t view);

private:
    struct Entry {
        std::string picture;
        LabelledView view;
        std::vector<size_t> categories;  ///< The id for each object.
    };

    std::string coco() const;
    std::vector<OutputFile> bop() const;

    LabelFormats formats_;
    std::vector<std::string> categories_;
    std::vector<Entry> entries_;
};

}  // namespace bindery
