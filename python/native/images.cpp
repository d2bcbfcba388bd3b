// Pictures, panoramas and matrices as arrays.

#include <cstring>
#include <glm/gtc/type_ptr.hpp>

#include "module.h"

namespace bindery::python {
namespace {

std::string shape_of(const AnyArray& array) {
    std::string shape;
    for (size_t i = 0; i < array.ndim(); ++i) {
        shape += (i > 0 ? ", " : "") + std::to_string(array.shape(i));
    }
    return "(" + shape + ")";
}

/// An empty array may have sides of any length, and a broadcast one may be of any size.
bool has_usable_sides(const AnyArray& array) {
    constexpr size_t longest = 32768;
    return std::min(array.shape(0), array.shape(1)) > 0 && std::max(array.shape(0), array.shape(1)) <= longest;
}

using Panorama = nb::ndarray<const float, nb::c_contig, nb::device::cpu>;

Environment to_environment(const Panorama& array) {
    if (array.ndim() != 3 || array.shape(2) != 3 || !has_usable_sides(AnyArray(array))) {
        refuse("the panorama's shape is " + shape_of(AnyArray(array)) +
               "; expected (height, width, 3), with 1 to 32768 pixels a side");
    }
    const nb::gil_scoped_release released;
    return Environment::panorama({.width = static_cast<uint32_t>(array.shape(1)),
                                  .height = static_cast<uint32_t>(array.shape(0)),
                                  .pixels = {array.data(), array.data() + array.size()}});
}

void save_floats(const Path& path, const nb::ndarray<const float, nb::ndim<3>, nb::c_contig, nb::device::cpu>& array) {
    const size_t channels = array.shape(2);
    const ExrLayout layout = channels == 1   ? ExrLayout::Depth
                             : channels == 2 ? ExrLayout::Flow
                             : channels == 3 ? ExrLayout::Vector
                                             : ExrLayout::Radiance;
    save_exr(path, array.shape(1), array.shape(0), std::span(array.data(), array.size()), layout);
}

void save_ids(const Path& path, const nb::ndarray<const uint32_t, nb::ndim<3>, nb::c_contig, nb::device::cpu>& array) {
    save_exr(path, array.shape(1), array.shape(0), std::span(array.data(), array.size()));
}

/// Saves one view's outputs as the command does, and returns their paths.
std::vector<Path> save_outputs(const Path& path, const nb::dict& outputs, uint32_t width, uint32_t height,
                               const std::string& aov_format, int quality, bool fast) {
    const OutputArrays arrays(outputs);
    const SaveOptions options{quality, fast,
                              request_with("aov-format", aov_format, "aov_format").output.save.aov_format};
    const RenderResult result = RenderResult::copy_of(arrays.spans, {width, height});
    warn(result.aovs.warnings(options.aov_format));
    const nb::gil_scoped_release released;
    FileTransaction transaction;
    std::vector<Path> paths;
    const bool has_picture = !arrays.spans.color.empty() || !arrays.spans.radiance.empty();
    for (const std::vector<OutputFile> files = result.files(path, options);
         const OutputFile& file : std::span(files).subspan(has_picture ? 0 : 1)) {
        transaction.add(file);
        paths.push_back(file.path);
    }
    transaction.commit();
    return paths;
}

void bind_environment(nb::module_& module) {
    nb::class_<Environment>(module, "Environment",
                            "Light from an equirectangular panorama. Its top row is +Y and its centre is +X.")
        .def(
            "__init__",
            [](Environment* self, const Path& path) {
                new (self) Environment(Environment::panorama(HdrImage::load(path)));
            },
            "path"_a, ReleasesGil(), "From a .hdr or .exr file.")
        .def(
            "__init__", [](Environment* self, const Panorama& array) { new (self) Environment(to_environment(array)); },
            "pixels"_a, nb::sig("def __init__(self, pixels: numpy.typing.NDArray[typing.Any]) -> None"),
            "From linear RGB of shape (height, width, 3).")
        .def(
            "__reduce__",
            [](const Environment& self) {
                const HdrImage& image = *self.image();
                return nb::make_tuple(
                    nb::type<Environment>(),
                    nb::make_tuple(to_array(std::vector(image.pixels), {image.height, image.width, 3})));
            },
            nb::sig("def __reduce__(self) -> tuple[typing.Any, ...]"));
}

}  // namespace

Array<uint8_t> to_array(Image&& image) {
    return to_array(std::move(image.pixels), {image.height, image.width, 4});
}

Array<double> to_array(const DMat4& matrix) {
    const DMat4 rows = glm::transpose(matrix);
    return to_array(std::vector(glm::value_ptr(rows), glm::value_ptr(rows) + 16), {4, 4});
}

DMat4 to_matrix(const double* rows) {
    return glm::transpose(glm::make_mat4(rows));
}

OutputArrays::OutputArrays(const nb::dict& by_name) {
    const auto take = [&]<class Scalar>(const char* name, size_t, std::span<Scalar>& span) {
        if (by_name.contains(name)) {
            const auto array = nb::cast<nb::ndarray<Scalar, nb::c_contig, nb::device::cpu>>(by_name[name], false);
            span = {array.data(), array.size()};
            owners.emplace_back(array);
        }
    };
    for_each_output(take, spans);
}

Image to_image(const AnyArray& array) {
    if (array.dtype() != nb::dtype<uint8_t>()) {
        refuse("the image's type is not uint8; expected bytes from 0 to 255");
    }
    const size_t channels = array.ndim() == 2 ? 1 : array.ndim() == 3 ? array.shape(2) : 0;
    if ((channels != 1 && channels != 3 && channels != 4) || !has_usable_sides(array)) {
        refuse("the image's shape is " + shape_of(array) +
               "; expected (height, width), or that with 1, 3 or 4 channels, and 1 to 32768 pixels a side");
    }
    Image image{.width = static_cast<uint32_t>(array.shape(1)), .height = static_cast<uint32_t>(array.shape(0))};
    image.pixels.resize(size_t{4} * image.width * image.height);
    const int64_t across = array.stride(1);
    const int64_t step = channels == 1 ? 0 : array.stride(2);
    uint8_t* to = image.pixels.data();
    for (int64_t y = 0; y < image.height; ++y, to += size_t{4} * image.width) {
        const uint8_t* row = static_cast<const uint8_t*>(array.data()) + y * array.stride(0);
        if (channels == 4 && across == 4 && step == 1) {
            std::memcpy(to, row, size_t{4} * image.width);
            continue;
        }
        for (int64_t x = 0; x < image.width; ++x) {
            for (int64_t channel = 0; channel < 4; ++channel) {
                to[4 * x + channel] = channel < 3 || channels == 4 ? row[x * across + channel * step] : 255;
            }
        }
    }
    return image;
}

void bind_images(nb::module_& module) {
    bind_environment(module);
    module.def(
        "load_image", [](const Path& path) { return to_array(without_gil([&] { return Image::load(path); })); },
        "path"_a, "Reads PNG, JPEG, WebP, AVIF or KTX2, as RGBA of shape (height, width, 4).");
    module.def(
        "save_image",
        [](const Path& path, const AnyArray& pixels, int quality, bool fast) {
            to_image(pixels).save(path, {quality, fast});
        },
        "path"_a, "pixels"_a, "quality"_a, "fast"_a, ReleasesGil());
    module.def(
        "encode_image",
        [](const AnyArray& pixels, const std::string& format, int quality, bool fast) {
            const std::vector<uint8_t> file =
                without_gil([&] { return to_image(pixels).encode(format, {quality, fast}); });
            return nb::bytes(file.data(), file.size());
        },
        "pixels"_a, "format"_a, "quality"_a, "fast"_a);
    module.def(
        "save_outputs", save_outputs, "path"_a, "outputs"_a, "width"_a, "height"_a, "aov_format"_a, "quality"_a,
        "fast"_a,
        nb::sig(
            "def save_outputs(path: str | os.PathLike[str], outputs: dict[str, typing.Any], width: int, height: int, "
            "aov_format: str, quality: int, fast: bool) -> list[pathlib.Path]"));
    module.def("save_exr", save_floats, "path"_a, "pixels"_a, ReleasesGil());
    module.def("save_exr", save_ids, "path"_a, "pixels"_a, ReleasesGil());
    module.def(
        "draw_emoji", [](const std::string& text) { return to_array(without_gil([&] { return draw_emoji(text); })); },
        "characters"_a, "One emoji of Noto Color Emoji, as RGBA.");
    module.def(
        "list_emoji",
        [] {
            nb::typed<nb::dict, nb::str, nb::str> names;
            for (const Emoji& emoji : list_emoji()) {
                names[write(emoji.characters)] = write(emoji.name);
            }
            return names;
        },
        "The English name of each emoji that can be drawn, by its characters.");
}

}  // namespace bindery::python
