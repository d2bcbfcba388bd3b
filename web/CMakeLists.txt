# The WebAssembly modules. tools/web.sh configures this with Emscripten, and web/build.mjs makes the site of the result.

set(src ${PROJECT_SOURCE_DIR}/src)
set(apps ${PROJECT_SOURCE_DIR}/apps)
set(host_sources wasm/host.cpp wasm/message.cpp wasm/screen.cpp)
file(GLOB web_sources CONFIGURE_DEPENDS ${src}/*/web/*.cpp)

if(NOT EMSCRIPTEN)
    # Never built. It puts the files that only a browser uses in compile_commands.json, for clang-tidy and editors.
    add_library(bindery_web_files OBJECT EXCLUDE_FROM_ALL ${host_sources} ${web_sources}
        wasm/example_canvas.cpp wasm/graffiti_commands.cpp wasm/viewer_camera.cpp wasm/viewer_commands.cpp
        wasm/viewer_inspection.cpp wasm/viewer_look.cpp wasm/viewer_parts.cpp)
    bindery_configure(bindery_web_files)
    target_include_directories(bindery_web_files PRIVATE ${src} ${PROJECT_SOURCE_DIR}/examples)
    target_link_libraries(bindery_web_files PRIVATE bindery_app_logic)
    set_target_properties(bindery_web_files PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    return()
endif()

find_program(BINDERY_PYTHON python REQUIRED)
find_program(BINDERY_NODE node REQUIRED)
set(WebGPU_INCLUDE_DIR "" CACHE PATH "Holds the standard webgpu.h")
set(BINDERY_HEADERS "" CACHE PATH "Holds glm, RapidJSON, fast_float and fmt")
include(BinderyEmbedShaders)
set(BINDERY_STRIP_SHADERS ON)

# Sizes are 64 bits wide on their way to a 32-bit size_t, and memory bounds them long before that matters.
add_compile_options(-Oz -flto -fwasm-exceptions -msimd128 -Wno-c++11-narrowing "SHELL:-idirafter \"${BINDERY_HEADERS}\"")
include_directories(SYSTEM ${WebGPU_INCLUDE_DIR})
# fmt without locales and the tables that only make it faster.
add_compile_definitions(FMT_OPTIMIZE_SIZE=2)

# sources(OUT FOLDER PATTERN... [WITHOUT NAME...]) finds a folder's files, but for those that a browser replaces.
function(sources out folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "WITHOUT")
    list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ${folder}/)
    list(TRANSFORM arg_WITHOUT PREPEND ${folder}/)
    file(GLOB found CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
    list(REMOVE_ITEM found ${arg_WITHOUT})
    set(${out} ${found} PARENT_SCOPE)
endfunction()

sources(base ${src}/base *.cpp web/*.cpp WITHOUT leased_mapping_posix.cpp parallel.cpp read_posix.cpp write_posix.cpp)
bindery_library(base ${base})
target_compile_definitions(bindery_base PRIVATE FMT_HEADER_ONLY)

sources(gpu ${src}/gpu *.cpp standard/*.cpp table/*.cpp upload/*.cpp web/*.cpp
    WITHOUT mapping_budget.cpp native_adapters.cpp surface.cpp vulkan_setup.cpp)
bindery_library(gpu ${gpu} ${CMAKE_CURRENT_BINARY_DIR}/layout_check.cpp)
target_link_libraries(bindery_gpu PUBLIC bindery::base)
# Binding arrays are wgpu-native's alone.
bindery_embed_shaders(bindery_gpu
    FUNCTION bindery::gpu::table_shader_files DIRECTORY ${PROJECT_SOURCE_DIR}/shaders/table PREFIX table/
    EXCLUDE "^(binding_arrays|native|heterogeneous|storage)")

# All else is compiled to be small. Each texel passes through the first of these; each token of a file, and each node of
# an animation or a ray, through the second.
sources(images ${src}/asset/image decoder.cpp image.cpp image_source.cpp orientation.cpp png_decode.cpp radiance.cpp
    resize.cpp tga.cpp)
bindery_library(texels ${images} ${src}/asset/web/compression.cpp ${src}/asset/web/images.cpp ${src}/asset/web/inflate.cpp)
target_compile_options(bindery_texels PRIVATE -O2)
sources(hot ${src} asset/geometry.cpp asset/image/ktx2/*.cpp asset/json/*.cpp scene/bounds_cache.cpp scene/bvh/build.cpp
    scene/bvh/bottom_level.cpp scene/clip.cpp scene/hierarchy.cpp scene/sampling.cpp asset/import/*.cpp)
list(FILTER hot EXCLUDE REGEX "_posix\\.cpp$")
bindery_library(hot ${hot})
target_compile_options(bindery_hot PRIVATE -Os)
set_source_files_properties(${src}/gpu/upload/mipmaps.cpp PROPERTIES COMPILE_OPTIONS -O3)

sources(asset ${src}/asset *.cpp files/*.cpp gltf/*.cpp web/*.cpp
    WITHOUT convert.cpp files/zip.cpp gltf/draco.cpp gltf/meshopt.cpp web/compression.cpp web/images.cpp web/inflate.cpp)
sources(scene ${src}/scene *.cpp */*.cpp)
list(REMOVE_ITEM asset ${hot})
list(REMOVE_ITEM scene ${hot})
bindery_library(asset ${asset} ${src}/emoji/emoji.cpp ${src}/emoji/web/font.cpp)
bindery_library(scene ${scene})
target_link_libraries(bindery_scene PUBLIC bindery::asset bindery::hot bindery::texels bindery::base)
foreach(library settings render request)
    add_subdirectory(${src}/${library} ${library})
endforeach()

sources(stages ${apps} common/*.cpp scenes/*.cpp)
bindery_library(host ${stages} ${host_sources})
bindery_embed_shaders(bindery_host FUNCTION bindery::web::screen_shaders DIRECTORY wasm)
target_include_directories(bindery_host PUBLIC ${apps})
target_link_libraries(bindery_host PUBLIC bindery::request)

# A module for each, so that a page with a viewer does not fetch Graffiti.
foreach(program viewer graffiti)
    sources(logic ${PROJECT_SOURCE_DIR} apps/${program}/*.cpp web/wasm/${program}_*.cpp)
    list(FILTER logic EXCLUDE REGEX "(_panels?|view_cube)\\.cpp$")
    add_executable(${program} ${logic})
    target_link_libraries(${program} PRIVATE bindery_host)
    target_link_options(${program} PRIVATE --no-entry -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,wasmTable
        -sEXPORTED_FUNCTIONS=_bindery_start_${program},_bindery_command,_malloc,_free)
endforeach()

add_executable(bindless ${PROJECT_SOURCE_DIR}/examples/bindless.cpp wasm/example_canvas.cpp)
bindery_embed_shaders(bindless FUNCTION example::shader_files DIRECTORY ${PROJECT_SOURCE_DIR}/examples/shaders)
target_include_directories(bindless PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(bindless PRIVATE bindery::gpu)
target_link_options(bindless PRIVATE -sEXPORTED_FUNCTIONS=_main,_malloc,_free -sINVOKE_RUN=0 -sFILESYSTEM=0
    -sEXPORTED_RUNTIME_METHODS=callMain,wasmTable)

set(imports ${CMAKE_CURRENT_BINARY_DIR}/imports.js)
foreach(program viewer graffiti bindless)
    bindery_configure(${program})
    target_include_directories(${program} PRIVATE ${src})
    # Without exports.js, -Oz renames the imports that web/src/wasm/module.js fills in. The names of functions
    # stay, for web/build.mjs and for profilers.
    target_link_options(${program} PRIVATE -Oz -lexports.js --profiling-funcs -fwasm-exceptions -Wno-version-check
        "SHELL:--js-library \"${imports}\"" -sEXPORT_ES6 -sENVIRONMENT=web,worker -sALLOW_MEMORY_GROWTH
        -sSTACK_SIZE=2MB)
    set_target_properties(${program} PROPERTIES LINK_DEPENDS ${imports})
endforeach()

get_property(libraries GLOBAL PROPERTY BINDERY_LIBRARIES)
list(TRANSFORM libraries PREPEND bindery_)
# Parsing headers is most of the time for each file.
set_target_properties(viewer graffiti bindless ${libraries} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE OFF)
# The names of types are otherwise kept for every std::function. Errors need them, in `base` and `host`.
list(REMOVE_ITEM libraries bindery_base bindery_host)
foreach(library ${libraries})
    target_compile_options(${library} PRIVATE -fno-rtti)
endforeach()

set(headers ${WebGPU_INCLUDE_DIR}/webgpu.h ${src}/gpu/standard/resource_table_api.h ${src}/base/web/browser.h)
add_custom_command(OUTPUT layout.json layout_check.cpp ${imports}
    COMMAND ${BINDERY_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/read_headers.mjs ${headers}
    DEPENDS read_headers.mjs ${headers}
    COMMENT "Reading WebGPU's structs and functions from webgpu.h"
    VERBATIM)
add_custom_command(OUTPUT emoji.txt
    COMMAND ${BINDERY_PYTHON} ${PROJECT_SOURCE_DIR}/tools/write_emoji_names.py emoji.txt
    DEPENDS ${PROJECT_SOURCE_DIR}/tools/write_emoji_names.py
    VERBATIM)
add_custom_target(emoji_names ALL DEPENDS emoji.txt)
