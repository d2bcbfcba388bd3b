add_library(batch_faults MODULE faults.cpp)
bindery_configure(batch_faults)
target_link_libraries(batch_faults PRIVATE ${CMAKE_DL_LIBS})

# Python comes from the PATH when the test runs; `./run test` puts .env/bin there.
add_test(NAME batch COMMAND python -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(batch PROPERTIES
    ENVIRONMENT "BINDERY=$<TARGET_FILE:bindery>;BINDERY_FAULTS=$<TARGET_FILE:batch_faults>")
