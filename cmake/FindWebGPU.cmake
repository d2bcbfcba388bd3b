# Finds the implementation that BINDERY_WEBGPU names and defines the target WebGPU::WebGPU.
#
# wgpu-native: version 29. Set WebGPU_ROOT to an unpacked upstream release. Otherwise the copy in the PyPI wheel `wgpu` is
# taken from a prefix on CMAKE_PREFIX_PATH.
# dawn: whatever find_package(Dawn) finds. It must have the resource table.

set(BINDERY_WEBGPU wgpu-native CACHE STRING "The WebGPU implementation: wgpu-native or dawn")

if(BINDERY_WEBGPU STREQUAL "dawn")
    find_package(Dawn CONFIG REQUIRED GLOBAL HINTS ${WebGPU_HINTS})
    if(NOT TARGET WebGPU::WebGPU)
        add_library(WebGPU::WebGPU INTERFACE IMPORTED GLOBAL)
        # Bindery includes <webgpu.h>, which Dawn has as <webgpu/webgpu.h>.
        get_target_property(_webgpu_includes dawn::dawn_public_config INTERFACE_INCLUDE_DIRECTORIES)
        list(TRANSFORM _webgpu_includes APPEND /webgpu)
        set_target_properties(WebGPU::WebGPU PROPERTIES
            INTERFACE_LINK_LIBRARIES dawn::webgpu_dawn
            INTERFACE_INCLUDE_DIRECTORIES "${_webgpu_includes}")
    endif()
    set(WebGPU_FOUND TRUE)
    return()
elseif(NOT BINDERY_WEBGPU STREQUAL "wgpu-native")
    message(FATAL_ERROR "BINDERY_WEBGPU is \"${BINDERY_WEBGPU}\"; expected wgpu-native or dawn.")
endif()

set(_webgpu_hints ${WebGPU_HINTS})
foreach(_webgpu_prefix IN LISTS CMAKE_PREFIX_PATH)
    file(GLOB _webgpu_wheels ${_webgpu_prefix}/lib/python3.*/site-packages/wgpu/resources)
    list(REVERSE _webgpu_wheels) # conda links python3.1 to the real folder, which sorts after it
    list(APPEND _webgpu_hints ${_webgpu_wheels})
endforeach()

find_path(WebGPU_INCLUDE_DIR wgpu.h HINTS ${_webgpu_hints} PATH_SUFFIXES webgpu)
find_library(WebGPU_LIBRARY NAMES wgpu_native wgpu_native-release NAMES_PER_DIR HINTS ${_webgpu_hints})

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(WebGPU
    REQUIRED_VARS WebGPU_LIBRARY WebGPU_INCLUDE_DIR
    REASON_FAILURE_MESSAGE "Set WebGPU_ROOT to an unpacked release of wgpu-native 29.")

if(WebGPU_FOUND AND NOT TARGET WebGPU::WebGPU)
    add_library(WebGPU::WebGPU SHARED IMPORTED GLOBAL)
    # The library has no SONAME. Saying so makes programs record its name rather than its path on this machine.
    set_target_properties(WebGPU::WebGPU PROPERTIES
        IMPORTED_LOCATION ${WebGPU_LIBRARY}
        IMPORTED_NO_SONAME ON
        INTERFACE_INCLUDE_DIRECTORIES ${WebGPU_INCLUDE_DIR})
endif()
