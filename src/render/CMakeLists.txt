file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(other_shaders "^table/")
# The browser's module has no layers, no calls for many views, and no 64-bit atomics.
if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "/render/(layer|views)/|_posix\\.cpp$")
    set(other_shaders "^(table/|layer/|multiview/|shade/flow|raster/visibility_64|raster/find_contested)")
else()
    list(FILTER sources EXCLUDE REGEX "_web\\.cpp$")
endif()
bindery_library(render ${sources})
target_link_libraries(bindery_render PUBLIC bindery::gpu bindery::scene bindery::settings)
bindery_embed_shaders(bindery_render
    FUNCTION bindery::render::embedded_shaders DIRECTORY ${PROJECT_SOURCE_DIR}/shaders EXCLUDE ${other_shaders})

file(GLOB shared_wgsl CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/shared/*.wgsl)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${generated}/wgsl.h
    COMMAND ${CMAKE_COMMAND} "-DINPUTS=${shared_wgsl}" -DOUTPUT=${generated}/wgsl.h
            -P ${PROJECT_SOURCE_DIR}/cmake/WgslToCpp.cmake
    DEPENDS ${shared_wgsl} ${PROJECT_SOURCE_DIR}/cmake/WgslToCpp.cmake
    COMMENT "Writing the shaders' structs as C++"
    VERBATIM)
target_sources(bindery_render PRIVATE ${generated}/wgsl.h)
target_include_directories(bindery_render PRIVATE ${generated})

# Most of the time for each of these small files would go into parsing the same headers.
set_target_properties(bindery_render PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)

# The denoiser's weights come from Open Image Denoise's library, which nothing links. A browser fetches them apart.
find_program(BINDERY_PYTHON NAMES python3 python REQUIRED)
find_file(BINDERY_DENOISER_LIBRARY libOpenImageDenoise_core.so.2.5.1
    HINTS ${BINDERY_HEADERS}/.. PATH_SUFFIXES lib lib64 NO_CMAKE_FIND_ROOT_PATH REQUIRED
    DOC "The core library of Open Image Denoise 2.5")
set(weights ${PROJECT_BINARY_DIR}/denoiser.bin)
add_custom_command(OUTPUT ${weights}
    COMMAND ${BINDERY_PYTHON} -E ${PROJECT_SOURCE_DIR}/tools/write_denoiser_weights.py ${BINDERY_DENOISER_LIBRARY} ${weights}
    DEPENDS ${PROJECT_SOURCE_DIR}/tools/write_denoiser_weights.py
    COMMENT "Writing the denoiser's weights"
    VERBATIM)
target_sources(bindery_render PRIVATE ${weights})
set_source_files_properties(denoise/weights_posix.cpp PROPERTIES
    COMPILE_DEFINITIONS "BINDERY_DENOISER_WEIGHTS=\"${weights}\"" OBJECT_DEPENDS ${weights})
