# An outside project that links the whole of an installed Bindery. install_test.cmake builds it.
cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)

find_package(bindery 0.1 REQUIRED)
add_executable(outside ${MAIN})
target_link_libraries(outside PRIVATE bindery::bindery)
