// Labels, and the folder that they are saved in.

#include "module.h"

namespace bindery::python {
namespace {

/// Masks need the size of their picture.
struct Label {
    ObjectLabel label;
    Size size;
};

std::tuple<int32_t, int32_t, int32_t, int32_t> tuple_of(const PixelBox& box) {
    return {box.x, box.y, box.width, box.height};
}

nb::ndarray<nb::numpy, bool> mask_of(const Silhouette& silhouette, Size size) {
    std::vector<uint8_t> mask = silhouette.mask(size);
    std::ranges::replace(mask, 255, 1);
    Array<uint8_t> bytes = to_array(std::move(mask), {size.height, size.width});
    return {bytes.data(), {size.height, size.width}, bytes.cast()};
}

class DataSetFolder {
public:
    DataSetFolder(Path folder, bool coco, bool bop, std::vector<std::string> categories)
        : folder_(std::move(folder)), data_({coco, bop}, std::move(categories)) {}

    /// Threads may call it together: the GIL guards all but the writing.
    void add(const LabelledView& view, const nb::dict& outputs) {
        const OutputArrays arrays(outputs);
        const RenderResult drawn =
            RenderResult::copy_of({.color = arrays.spans.color, .depth = arrays.spans.depth}, view.size);
        warn(drawn.aovs.warnings(AovFormat::Png16));
        std::vector<OutputFile> files = data_.add(DataSet::picture_path(count_), view);
        std::ranges::move(drawn.files(DataSet::picture_path(count_), {.aov_format = AovFormat::Png16}),
                          std::back_inserter(files));
        if (!drawn.aovs.depth.empty()) {
            files.back().path = DataSet::depth_path(count_);
        }
        ++count_;
        write_all(files);
    }

    void finish() const { write_all(data_.files()); }

private:
    void write_all(std::span<const OutputFile> files) const {
        const nb::gil_scoped_release released;
        for (const OutputFile& file : files) {
            std::error_code failure;  // writing then names the cause
            create_directories((folder_ / file.path).parent_path(), failure);
            file.write(folder_ / file.path);
        }
    }

    Path folder_;
    DataSet data_;
    size_t count_ = 0;
};

}  // namespace

void bind_labels(nb::module_& module) {
    nb::class_<Label>(
        module, "ObjectLabel",
        "What one view shows of an object. A box is (x, y, width, height) in whole pixels.\n\n"
        "The whole silhouette is that of the object alone. Its box and its count of pixels follow it past "
        "the picture's edges.")
        .def_prop_ro("object", [](const Label& self) { return self.label.object; })
        .def_prop_ro("name", [](const Label& self) { return to_text(self.label.name); })
        .def_prop_ro("visible_box", [](const Label& self) { return tuple_of(self.label.visible.box); })
        .def_prop_ro("whole_box", [](const Label& self) { return tuple_of(self.label.whole.box); })
        .def_prop_ro("visible_pixels", [](const Label& self) { return self.label.visible.pixels; })
        .def_prop_ro("whole_pixels", [](const Label& self) { return self.label.whole.pixels; })
        .def_prop_ro("visible_share", [](const Label& self) { return self.label.visible_share(); })
        .def("visible_mask", [](const Label& self) { return mask_of(self.label.visible, self.size); })
        .def("whole_mask", [](const Label& self) { return mask_of(self.label.whole, self.size); })
        .def_prop_ro(
            "pose", [](const Label& self) { return to_array(self.label.pose); }, nb::rv_policy::move,
            "From its node's space to the camera's as OpenCV has it, 4x4, with the node's scale.");

    nb::class_<LabelledView>(module, "LabelledView", "The objects that a view would show if nothing hid them.")
        .def_prop_ro("camera", [](const LabelledView& self) { return self.camera; })
        .def_prop_ro("size", [](const LabelledView& self) { return std::pair(self.size.width, self.size.height); })
        .def_prop_ro("objects", [](const LabelledView& self) {
            std::vector<Label> labels;
            labels.reserve(self.objects.size());
            for (const ObjectLabel& label : self.objects) {
                labels.push_back({label, self.size});
            }
            return labels;
        });

    nb::class_<DataSetFolder>(module, "DataSetFolder")
        .def(nb::init<Path, bool, bool, std::vector<std::string>>(), "folder"_a, "coco"_a, "bop"_a, "categories"_a)
        .def("add", &DataSetFolder::add, "view"_a, "outputs"_a,
             nb::sig("def add(self, view: LabelledView, outputs: dict[str, typing.Any]) -> None"))
        .def("finish", &DataSetFolder::finish);
}

}  // namespace bindery::python
