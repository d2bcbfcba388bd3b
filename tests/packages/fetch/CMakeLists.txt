# An outside project that fetches Bindery from the git address URL, as docs/packages.md shows.
cmake_minimum_required(VERSION 3.25)

include(FetchContent)
FetchContent_Populate(bindery GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
include(${bindery_SOURCE_DIR}/cmake/BinderyToolchain.cmake)

project(outside LANGUAGES CXX)
add_subdirectory(${bindery_SOURCE_DIR} ${bindery_BINARY_DIR})
add_executable(outside ${MAIN})
target_link_libraries(outside PRIVATE bindery::bindery)
