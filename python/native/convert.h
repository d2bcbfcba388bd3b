#pragma once

// Turns the library's structs into the Python package's dataclasses, and back.

#include <bindery/bindery.h>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "records.h"
#include "words.h"

namespace bindery::python {

namespace nb = nanobind;

template <class T>
concept HasRecord = requires { Record<T>::name; };

template <class T>
concept HasWords = requires(T value) { words(value); };

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
inline constexpr bool is_glm_vector = std::is_same_v<T, Quat>;  // as (x, y, z, w)
template <glm::length_t Length, class Scalar>
inline constexpr bool is_glm_vector<glm::vec<Length, Scalar>> = true;

[[noreturn]] inline void refuse(std::string cause) {
    throw Error(ErrorCode::InvalidArgument, std::move(cause));
}

/// The class with this dotted name, which lives as long as the process.
inline nb::handle import_class(std::string_view name) {
    const std::string module(name.substr(0, name.rfind('.')));
    const std::string member(name.substr(module.size() + 1));
    return nb::object(nb::module_::import_(module.c_str()).attr(member.c_str())).release();
}

template <HasRecord T>
nb::handle class_of() {
    // The GIL guards this. An initialiser would hold the lock of a static while the import gave the GIL away.
    static PyObject* found = nullptr;
    if (found == nullptr) {
        found = import_class(Record<T>::name.text).ptr();
    }
    return found;
}

template <HasWords T>
T from_word(const std::string& word) {
    for (const auto& choice : words(T{})) {
        if (word == choice.word) {
            return choice.value;
        }
    }
    throw nb::cast_error();
}

/// Bytes that are not UTF-8, as a file's name may have, come through as `os.fsdecode` gives them.
inline nb::str to_text(const std::string& text) {
    return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape"));
}

inline std::string from_text(nb::handle text) {
    const auto bytes = nb::steal<nb::bytes>(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape"));
    if (!bytes.is_valid()) {
        nb::raise_python_error();
    }
    return {bytes.c_str(), bytes.size()};
}

/// From the contiguous array of the same scalars that `MeshPart` has made.
template <class Element>
void copy_array(nb::handle source, std::vector<Element>& elements) {
    const auto array = nb::cast<nb::ndarray<nb::ro>>(source);
    elements.resize(array.nbytes() / sizeof(Element));
    std::copy_n(static_cast<const Element*>(array.data()), elements.size(), elements.begin());
}

/// The other way round. An attribute that is absent is None.
template <class Element>
    requires is_glm_vector<Element> || std::is_same_v<Element, uint32_t>
nb::object to_rows(const std::vector<Element>& elements) {
    using Scalar = std::conditional_t<is_glm_vector<Element>, float, uint32_t>;
    constexpr size_t scalar_bytes = 4;
    const std::array shape{elements.size(), sizeof(Element) / scalar_bytes};
    const nb::ndarray<nb::numpy, Scalar> rows(reinterpret_cast<Scalar*>(const_cast<Element*>(elements.data())),
                                              is_glm_vector<Element> ? 2 : 1, shape.data());
    return elements.empty() ? nb::none() : nb::cast(rows, nb::rv_policy::copy);
}

void read_look(nb::handle source, Look& look);

/// For a literal. Making a string for each lookup would be most of the time that a thousand cameras take.
inline nb::handle interned(const char* name) {
    static std::unordered_map<const char*, PyObject*> strings;  // the GIL guards it
    PyObject*& found = strings[name];
    if (found == nullptr) {
        found = PyUnicode_InternFromString(name);
    }
    return found;
}

/// None leaves `value` as it is.
template <class T>
void read(nb::handle source, T& value) {
    if (source.is_none()) {
        return;
    }
    if constexpr (HasRecord<T>) {
        Record<T>::visit(value, [&](const char* name, auto& field) { read(source.attr(interned(name)), field); });
        if constexpr (std::is_same_v<T, Look>) {
            read_look(source, value);
        }
    } else if constexpr (HasWords<T>) {
        value = from_word<T>(from_text(source));
    } else if constexpr (is_glm_vector<T>) {
        if (std::cmp_not_equal(nb::len(source), T::length())) {
            throw nb::cast_error();
        }
        for (int i = 0; i < T::length(); ++i) {
            value[i] = nb::cast<typename T::value_type>(source[i]);
        }
    } else if constexpr (is_a<T, std::optional>) {
        read(source, value.emplace());
    } else if constexpr (is_a<T, std::vector>) {
        if constexpr (HasRecord<typename T::value_type>) {
            for (const nb::handle item : source) {
                read(item, value.emplace_back());
            }
        } else {
            copy_array(source, value);
        }
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = from_text(source);
    } else {
        value = nb::cast<T>(source);
    }
}

/// An id that names nothing is None.
template <class T>
nb::object write(const T& value) {
    if constexpr (HasRecord<T>) {
        if constexpr (is_a<T, Id>) {
            if (!value) {
                return nb::none();
            }
        }
        nb::dict fields;
        Record<T>::visit(value, [&](const char* name, const auto& field) { fields[name] = write(field); });
        return class_of<T>()(**fields);
    } else if constexpr (HasWords<T>) {
        return nb::str(app::word_for(value, words(value)));
    } else if constexpr (is_glm_vector<T>) {
        nb::list numbers;
        for (int i = 0; i < T::length(); ++i) {
            numbers.append(value[i]);
        }
        return numbers;
    } else if constexpr (is_a<T, std::optional>) {
        return value ? write(*value) : nb::none();
    } else if constexpr (requires { to_rows(value); }) {
        return to_rows(value);
    } else if constexpr (is_a<T, std::vector>) {
        nb::list items;
        for (const auto& item : value) {
            items.append(write(item));
        }
        return items;
    } else if constexpr (std::is_same_v<T, std::string>) {
        return to_text(value);
    } else {
        return nb::cast(value);
    }
}

/// What nanobind asks of a type caster, in terms of `read` and `write`.
template <class T>
bool try_read(nb::handle source, T& value) noexcept {
    try {
        if constexpr (HasRecord<T>) {
            if (!nb::isinstance(source, class_of<T>())) {
                return false;
            }
        }
        read(source, value);
        return true;
    } catch (const std::exception&) {
        return false;
    }
}

template <class T>
nb::handle try_write(const T& value) noexcept {
    try {
        return write(value).release();
    } catch (nb::python_error& error) {
        error.restore();
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_RuntimeError, error.what());
    }
    return {};
}

}  // namespace bindery::python

namespace nanobind::detail {

template <bindery::python::HasRecord T>
struct type_caster<T> {
    NB_TYPE_CASTER(T, bindery::python::Record<T>::name)

    bool from_python(handle source, uint8_t, cleanup_list*) noexcept {
        return bindery::python::try_read(source, value);
    }
    static handle from_cpp(const T& source, rv_policy, cleanup_list*) noexcept {
        return bindery::python::try_write(source);
    }
};

template <>
struct type_caster<bindery::DVec3> {
    NB_TYPE_CASTER(bindery::DVec3, const_name("bindery._value.Vec3"))

    bool from_python(handle source, uint8_t, cleanup_list*) noexcept {
        return bindery::python::try_read(source, value);
    }
};

}  // namespace nanobind::detail
