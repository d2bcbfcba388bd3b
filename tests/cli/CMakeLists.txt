find_package(RapidJSON REQUIRED)

bindery_test(cli
    SOURCES drawing_test.cpp paint_test.cpp parts_test.cpp program.cpp refusal_test.cpp report_test.cpp
            settings_test.cpp video_test.cpp
    LIBRARIES bindery::scene)
target_include_directories(cli_tests SYSTEM PRIVATE ${RapidJSON_INCLUDE_DIRS})
target_compile_definitions(cli_tests PRIVATE BINDERY_PROGRAM="$<TARGET_FILE:bindery>")
add_dependencies(cli_tests bindery)

# The first example in docs/library.md is a whole program. Building and running it keeps it true.
set(manual ${PROJECT_SOURCE_DIR}/docs/library.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} text)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${text}")
file(GENERATE OUTPUT library_example.cpp CONTENT "${CMAKE_MATCH_1}")
add_executable(library_example ${CMAKE_CURRENT_BINARY_DIR}/library_example.cpp)
bindery_configure(library_example)
target_link_libraries(library_example PRIVATE bindery::bindery)
add_test(NAME library_example COMMAND library_example)
