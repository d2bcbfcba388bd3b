#include "gpu/vulkan_setup.h"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>

namespace bindery::gpu::platform {
namespace {

/// The environment is the process's, and the only way to name a driver to the loader through WebGPU.
std::mutex& environment_mutex() {
    static std::mutex mutex;
    return mutex;
}

constexpr const char* driver_variable = "VK_DRIVER_FILES";

/// NVIDIA's Vulkan driver opens libEGL by name, even without a display, and offers no GPU where it is missing, as in
/// many containers. A package carries one for that case, beside this library.
void provide_egl() {
    constexpr int flags = RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE;
    if (BINDERY_IS_PACKAGE && dlopen("libEGL.so.1", flags) == nullptr) {
        dlopen("$ORIGIN/egl/libEGL.so.1", flags);
    }
}

}  // namespace

VulkanSetup::VulkanSetup() : lock_(environment_mutex()) {
    provide_egl();
    // WebGPU opens the loader by name, which ignores this program's run path but finds one that is already open.
    for (const char* path : {"libvulkan.so.1", BINDERY_VULKAN_LOADER}) {
        if (loader_ == nullptr) {
            loader_ = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
        }
    }
}

VulkanSetup::~VulkanSetup() {
    if (chosen_) {
        unsetenv(driver_variable);
    }
    if (loader_ != nullptr) {
        dlclose(loader_);
    }
}

bool VulkanSetup::choose_bundled_driver() {
    for (const char* variable : {driver_variable, "VK_ICD_FILENAMES", "VK_ADD_DRIVER_FILES"}) {
        if (std::getenv(variable) != nullptr) {
            return false;
        }
    }
    chosen_ = access(BINDERY_CPU_DRIVER, R_OK) == 0 && setenv(driver_variable, BINDERY_CPU_DRIVER, 0) == 0;
    return chosen_;
}

}  // namespace bindery::gpu::platform
