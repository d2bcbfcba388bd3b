#include "module.h"

namespace bindery::python {
namespace {

const char* exception_for(ErrorCode code) {
    switch (code) {
        case ErrorCode::Io:
        case ErrorCode::NotGltf:
        case ErrorCode::Malformed:
        case ErrorCode::UnsupportedExtension:
        case ErrorCode::ForbiddenUri:
        case ErrorCode::LimitExceeded:
            return "bindery.errors.InputError";
        case ErrorCode::InvalidArgument:
            return "bindery.errors.ArgumentError";
        case ErrorCode::NotFound:
            return "bindery.errors.NotFoundError";
        case ErrorCode::NoDevice:
        case ErrorCode::DeviceLost:
        case ErrorCode::Unsupported:
        case ErrorCode::OutOfMemory:
        case ErrorCode::Validation:
            break;
    }
    return "bindery.errors.DeviceError";
}

void translate(const std::exception_ptr& thrown, void*) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        const nb::object type = nb::steal(import_class(exception_for(error.code())));
        const char* advice = error.code() == ErrorCode::NoDevice ? "; `bindery doctor` says how to get a driver" : "";
        const nb::object exception =
            type(write(error.code()), write(error.cause() + advice), write(error.pointer()), write(error.file()));
        PyErr_SetObject(type.ptr(), exception.ptr());
    }
}

}  // namespace
}  // namespace bindery::python

NB_MODULE(_native, module) {
    using namespace bindery::python;
    // What is still alive at exit, such as the renderer behind `bindery.render`, is no leak.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate);
    module.def("version", [] { return BINDERY_VERSION; });
    bind_images(module);
    bind_scene(module);
    bind_renderer(module);
}
