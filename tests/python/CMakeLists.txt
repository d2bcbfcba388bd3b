find_package(Python3 REQUIRED)

add_test(NAME python COMMAND ${Python3_EXECUTABLE} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;BINDERY=$<TARGET_FILE:bindery>")
