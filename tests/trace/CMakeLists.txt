bindery_test(trace
    SOURCES daylight_test.cpp ground_test.cpp lens_test.cpp light_transport_test.cpp lobes_test.cpp noise_test.cpp tracer_test.cpp
    LIBRARIES bindery_test_stage)
target_include_directories(trace_tests PRIVATE ../render $<TARGET_PROPERTY:bindery_render,INCLUDE_DIRECTORIES>)
bindery_embed_shaders(trace_tests FUNCTION bindery::test::lobe_test_shaders DIRECTORY shaders)
