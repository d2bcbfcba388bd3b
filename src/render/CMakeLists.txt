file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(other_shaders "^table/")
# The browser's module has no layers, and no 64-bit atomics.
if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "/render/layer/|_posix\\.cpp$")
    set(other_shaders "^(table/|layer/|raster/visibility_64|raster/find_contested)")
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
