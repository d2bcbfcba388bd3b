# The importers and `convert`, through the command. It shares the batch tests' support.py.
add_test(NAME formats COMMAND python -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(formats PROPERTIES ENVIRONMENT
    "BINDERY=$<TARGET_FILE:bindery>;BINDERY_FAULTS=$<TARGET_FILE:batch_faults>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/batch")
