find_package(RapidJSON REQUIRED)

add_library(bindery_test_stage STATIC stage.cpp)
bindery_configure(bindery_test_stage)
target_include_directories(bindery_test_stage PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bindery_test_stage PUBLIC bindery::render GTest::gtest)

add_library(bindery_every_decal STATIC)
bindery_configure(bindery_every_decal)
bindery_embed_shaders(bindery_every_decal FUNCTION bindery::test::every_decal_shaders DIRECTORY every_decal PREFIX paint/)
target_include_directories(bindery_every_decal PUBLIC . $<TARGET_PROPERTY:bindery_render,INCLUDE_DIRECTORIES>)
target_link_libraries(bindery_every_decal PUBLIC bindery::render)

# Several programs, so that ctest can run them side by side.
bindery_test(raster
    SOURCES blend_test.cpp capacity_test.cpp coverage_test.cpp geometry_test.cpp renderer_test.cpp
    LIBRARIES bindery_test_stage)
bindery_test(rasterisers SOURCES rasterisers_test.cpp LIBRARIES bindery_test_stage)
target_include_directories(rasterisers_tests PRIVATE $<TARGET_PROPERTY:bindery_render,INCLUDE_DIRECTORIES>)
bindery_test(shading
    SOURCES exposure_test.cpp light_test.cpp material_rules_test.cpp public_data_test.cpp shading_test.cpp
    LIBRARIES bindery_test_stage)
target_include_directories(shading_tests SYSTEM PRIVATE ${RapidJSON_INCLUDE_DIRS})
bindery_test(surfaces SOURCES coplanar_test.cpp cutout_test.cpp display_color_test.cpp LIBRARIES bindery_test_stage)
bindery_test(paint SOURCES aov_test.cpp decal_test.cpp particle_test.cpp LIBRARIES bindery_test_stage bindery_every_decal)
bindery_test(models SOURCES models_test.cpp removal_test.cpp shared_pose_test.cpp texture_budget_test.cpp LIBRARIES bindery_test_stage)
target_compile_definitions(models_tests PRIVATE BINDERY_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
target_link_options(models_tests PRIVATE LINKER:--wrap=wgpuDeviceCreateTexture)
bindery_test(cad SOURCES layer_test.cpp marks_test.cpp drawing_test.cpp section_test.cpp style_test.cpp LIBRARIES bindery_test_stage)
# The example makes its own device, so it finds only the drivers that it is told of.
cmake_path(GET BINDERY_VULKAN_LOADER PARENT_PATH loader_folder)
set(drivers "LD_LIBRARY_PATH='${loader_folder}' VK_ADD_DRIVER_FILES='${BINDERY_CPU_DRIVER}'")
target_compile_definitions(cad_tests PRIVATE
    BINDERY_WEBGPU="${BINDERY_WEBGPU}" BINDERY_EMBEDDED_EXAMPLE="${drivers} '$<TARGET_FILE:example_embedded>'")
add_dependencies(cad_tests example_embedded)

bindery_test(views SOURCES update_test.cpp views_test.cpp LIBRARIES bindery_test_stage)
bindery_test(sibling SOURCES sibling_test.cpp LIBRARIES bindery_test_stage)

bindery_test(bvh SOURCES bvh_test.cpp LIBRARIES bindery_test_stage)
target_include_directories(bvh_tests PRIVATE $<TARGET_PROPERTY:bindery_render,INCLUDE_DIRECTORIES>)
bindery_embed_shaders(bvh_tests FUNCTION bindery::test::bvh_test_shaders DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/shaders)

add_executable(portable_shaders portable_shaders.cpp)
bindery_configure(portable_shaders)
target_include_directories(portable_shaders PRIVATE
    ${PROJECT_SOURCE_DIR}/tests $<TARGET_PROPERTY:bindery_render,INCLUDE_DIRECTORIES>)
target_link_libraries(portable_shaders PRIVATE bindery_test_stage)

set(folder ${CMAKE_CURRENT_BINARY_DIR}/portable)
add_test(NAME write_portable_shaders COMMAND portable_shaders ${folder})
add_test(NAME tint_compiles_portable_shaders COMMAND node ${PROJECT_SOURCE_DIR}/tools/check_shaders.mjs ${folder})
set_tests_properties(write_portable_shaders PROPERTIES FIXTURES_SETUP portable_shaders)
set_tests_properties(tint_compiles_portable_shaders PROPERTIES FIXTURES_REQUIRED portable_shaders)
