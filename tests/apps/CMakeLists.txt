bindery_test(apps SOURCES dynamic_resolution_test.cpp files_test.cpp game_test.cpp viewer_cad_test.cpp viewer_settings_test.cpp viewer_test.cpp
    viewer_tools_test.cpp
    LIBRARIES bindery_app_logic)

# Python and Xvfb come from the PATH when these run; `./run test` puts .env/bin there.
if(BINDERY_BUILD_WINDOWS)
    foreach(program viewer graffiti)
        add_test(NAME ${program}_window COMMAND python -B ${CMAKE_CURRENT_SOURCE_DIR}/${program}_window_test.py)
        set_tests_properties(${program}_window PROPERTIES ENVIRONMENT BINDERY_PROGRAM=$<TARGET_FILE:bindery>)
    endforeach()
endif()
