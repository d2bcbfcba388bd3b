#include "module.h"

namespace bindery::python {
namespace {

/// ErrorCode lists the faults of the input, then the caller's, then the device's.
const char* exception_for(ErrorCode code) {
    if (code < ErrorCode::InvalidArgument) {
        return "bindery.errors.InputError";
    }
    if (code >= ErrorCode::NoDevice) {
        return "bindery.errors.DeviceError";
    }
    return code == ErrorCode::NotFound ? "bindery.errors.NotFoundError" : "bindery.errors.ArgumentError";
}

void translate(const std::exception_ptr& thrown, void*) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        const nb::object type = nb::steal(import_class(exception_for(error.code())));
        const char* advice = error.code() == ErrorCode::NoDevice ? "; `bindery doctor` says how to get a driver" : "";
        const nb::object exception = type(write(std::string(error_name(error.code()))), write(error.cause() + advice),
                                          write(error.pointer()), write(error.file()));
        PyErr_SetObject(type.ptr(), exception.ptr());
    }
}

}  // namespace

void warn(const std::vector<Warning>& warnings) {
    for (const Warning& warning : warnings) {
        nb::module_::import_("bindery.errors").attr("warn")(write(warning));
    }
}

}  // namespace bindery::python

NB_MODULE(_native, module) {
    using namespace bindery::python;
    // What is still alive at exit, such as the renderer behind `bindery.render`, is no leak.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate);
    module.def("version", [] { return BINDERY_VERSION; });
    bind_images(module);
    bind_scene(module);
    bind_settings(module);
    bind_cameras(module);
    bind_labels(module);
    bind_renderer(module);
}
