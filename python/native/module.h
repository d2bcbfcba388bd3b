#pragma once

// What the parts of the extension module share.

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <mutex>

#include "convert.h"

namespace bindery::python {

using namespace nb::literals;
using Path = std::filesystem::path;
using ReleasesGil = nb::call_guard<nb::gil_scoped_release>;

auto without_gil(const auto& work) {
    const nb::gil_scoped_release released;
    return work();
}

/// Lets Ctrl-C end a long trace.
inline void raise_if_interrupted() {
    const nb::gil_scoped_acquire acquired;
    if (PyErr_CheckSignals() != 0) {
        throw nb::python_error();
    }
}

/// With the GIL released, any thread may call at any time, and a scene is for one at a time. Lock it only after the GIL
/// is released, and after a device's lock.
struct SharedScene {
    explicit SharedScene(Scene made) : scene(std::move(made)) {}

    Scene scene;
    std::recursive_mutex mutex;  ///< A call for many views may call back into Python.
};

template <class Scalar>
using Array = nb::ndarray<nb::numpy, Scalar>;
using AnyArray = nb::ndarray<nb::ro, nb::device::cpu>;

/// The array takes over the vector's memory.
template <class Scalar>
Array<Scalar> to_array(std::vector<Scalar>&& values, std::initializer_list<size_t> shape) {
    auto owned = std::make_unique<std::vector<Scalar>>(std::move(values));
    const nb::capsule owner(owned.get(), [](void* held) noexcept { delete static_cast<std::vector<Scalar>*>(held); });
    return {owned.release()->data(), shape, owner};
}

Array<uint8_t> to_array(Image&& image);
Array<double> to_array(const DMat4& matrix);
/// From sixteen numbers, row by row.
DMat4 to_matrix(const double* rows);
/// From grey, RGB or RGBA bytes with any strides.
Image to_image(const AnyArray& array);

using Outputs = nb::typed<nb::dict, nb::str, nb::ndarray<nb::numpy>>;

/// The arrays of a dictionary, by the names of outputs. Python has made them contiguous, writable and of the right
/// types.
struct OutputArrays {
    explicit OutputArrays(const nb::dict& by_name);

    ViewArrays spans;
    std::vector<nb::ndarray<>> owners;
};

/// Passes them to Python's `warnings`, which may raise. The caller holds the GIL.
void warn(const std::vector<Warning>& warnings);

/// From a dictionary whose keys are the settings' names, with "_" for "-". A message calls a setting by that key.
Settings to_settings(const nb::dict& values);
/// The request that has this one setting.
Request request_with(const char* name, const std::string& word, const char* shown_name);

void bind_settings(nb::module_& module);
void bind_images(nb::module_& module);
void bind_scene(nb::module_& module);
void bind_cameras(nb::module_& module);
void bind_labels(nb::module_& module);
void bind_renderer(nb::module_& module);

}  // namespace bindery::python
