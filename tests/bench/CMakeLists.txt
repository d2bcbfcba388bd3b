# Python comes from the PATH when the test runs; `./run test` puts .env/bin there.
if(TARGET bindery)
    add_test(NAME benchmark COMMAND python -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(benchmark PROPERTIES
        ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/bench;BINDERY=$<TARGET_FILE:bindery>")
endif()
