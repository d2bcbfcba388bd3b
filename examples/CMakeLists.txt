# This folder also builds by itself, against an installed Bindery:
#     cmake -S examples -B out -DCMAKE_PREFIX_PATH=PREFIX && cmake --build out
cmake_minimum_required(VERSION 3.25)
project(bindery_examples LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
    find_package(bindery REQUIRED)
endif()

add_library(example_canvas STATIC canvas.cpp)
target_link_libraries(example_canvas PUBLIC bindery::gpu)
bindery_embed_shaders(example_canvas FUNCTION example::shader_files DIRECTORY shaders)

foreach(name bindless heterogeneous particles)
    add_executable(example_${name} ${name}.cpp)
    target_link_libraries(example_${name} PRIVATE example_canvas)
endforeach()

# The binding kit can be installed without the renderer.
if(TARGET bindery::bindery)
    add_executable(example_embedded embedded.cpp)
    target_link_libraries(example_embedded PRIVATE bindery::bindery)
endif()
