find_package(draco REQUIRED)
find_package(libdeflate REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(RapidJSON REQUIRED)

bindery_test(asset
    SOURCES
        archive_test.cpp compression_test.cpp converter_test.cpp file_test.cpp fixtures.cpp geometry_test.cpp
        limits_test.cpp material_test.cpp missing_image_test.cpp node_test.cpp invariants.cpp public_data_test.cpp
        ply_test.cpp smooth_normals_test.cpp stl_test.cpp warning_test.cpp
    LIBRARIES bindery::asset draco::draco libdeflate::libdeflate_shared meshoptimizer::meshoptimizer)
target_include_directories(asset_tests SYSTEM PRIVATE ${RapidJSON_INCLUDE_DIRS})
