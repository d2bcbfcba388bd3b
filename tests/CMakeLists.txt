find_package(GTest REQUIRED)

# bindery_test(NAME SOURCES ... LIBRARIES ...) makes the program NAME_tests, which ctest runs as one test.
function(bindery_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name}_tests ${arg_SOURCES})
    bindery_configure(${name}_tests)
    target_compile_options(${name}_tests PRIVATE -O0) # compiles three times faster; the libraries stay optimised
    set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON) # GoogleTest's headers are most of the work
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name}_tests PRIVATE bindery_test_support GTest::gtest_main ${arg_LIBRARIES})
    add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

add_library(bindery_test_support STATIC support/files.cpp)
bindery_configure(bindery_test_support)
target_link_libraries(bindery_test_support PUBLIC GTest::gtest bindery::base)
target_compile_definitions(bindery_test_support PRIVATE BINDERY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

set(areas base gpu image asset scene settings render trace cli batch formats apps tools bench)
if(BINDERY_BUILD_PYTHON)
    list(APPEND areas python)
endif()
foreach(area ${areas})
    add_subdirectory(${area})
endforeach()
