bindery_test(gpu
    SOURCES
        allocations.cpp binding_test.cpp commands_test.cpp device_test.cpp kit_fixture.cpp shader_test.cpp
        table_sampling_test.cpp table_test.cpp upload_test.cpp
    LIBRARIES bindery::gpu)
bindery_embed_shaders(gpu_tests FUNCTION bindery::test::test_shader_files DIRECTORY shaders)
set_target_properties(gpu_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0) # GoogleTest is parsed once
