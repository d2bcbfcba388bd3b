cmake_minimum_required(VERSION 3.25)
project(bindery VERSION 0.1.0 LANGUAGES CXX)

option(BINDERY_BUILD_TESTS "Build the tests" OFF)
option(BINDERY_WERROR "Treat warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(BinderyTargets)

add_subdirectory(src/base)
add_subdirectory(src/gpu)
add_subdirectory(src/asset/image)
add_subdirectory(src/asset)
add_subdirectory(src/scene)
add_subdirectory(src/render)
add_subdirectory(apps/cli)

if(BINDERY_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
