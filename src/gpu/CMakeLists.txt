find_package(Threads REQUIRED)
find_package(WebGPU REQUIRED)
include(BinderyEmbedShaders)

bindery_library(gpu
    adapter_info.cpp device.cpp encoder.cpp errors.cpp group_pool.cpp groups.cpp layout_cache.cpp mapped_buffer.cpp
    mapping_budget.cpp pass.cpp pipelines.cpp posix/memory_limit.cpp readback.cpp resources.cpp shader_branches.cpp
    shader_library.cpp
    surface.cpp uniform_arena.cpp
    table/arrays_store.cpp table/atlas.cpp table/image_arrays.cpp table/records.cpp
    table/resource_table.cpp table/shelf_packer.cpp table/store.cpp table/tile_copier.cpp
    upload/image_editor.cpp upload/mipmaps.cpp upload/plan.cpp upload/staging_ring.cpp upload/upload.cpp)
set(standard_sources standard/calls.cpp standard/features.cpp standard/index_test.cpp standard/native_store.cpp)
if(BINDERY_WEBGPU STREQUAL "dawn")
    target_sources(bindery_gpu PRIVATE native_adapters.cpp vulkan_setup.cpp dawn/dawn.cpp ${standard_sources})
else()
    target_sources(bindery_gpu PRIVATE native_adapters.cpp vulkan_setup.cpp
        wgpu_native/adapters.cpp wgpu_native/calls.cpp wgpu_native/features.cpp wgpu_native/native_store.cpp)
endif()
target_link_libraries(bindery_gpu PUBLIC WebGPU::WebGPU bindery::base PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
bindery_embed_shaders(bindery_gpu
    FUNCTION bindery::gpu::table_shader_files DIRECTORY ${PROJECT_SOURCE_DIR}/shaders/table PREFIX table/)

# These files are short and share heavy headers, which they parse once when compiled together.
set_target_properties(bindery_gpu PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# The filters need the vectoriser.
set_source_files_properties(upload/mipmaps.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

# What to fall back on where the system has no Vulkan loader or no GPU.
find_file(BINDERY_VULKAN_LOADER libvulkan.so.1 PATH_SUFFIXES lib)
find_file(BINDERY_CPU_DRIVER lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json PATH_SUFFIXES share/vulkan/icd.d)
set_source_files_properties(vulkan_setup.cpp PROPERTIES COMPILE_DEFINITIONS
    "BINDERY_VULKAN_LOADER=\"${BINDERY_VULKAN_LOADER}\";BINDERY_CPU_DRIVER=\"${BINDERY_CPU_DRIVER}\"")
set_property(SOURCE vulkan_setup.cpp APPEND PROPERTY COMPILE_DEFINITIONS BINDERY_IS_PACKAGE=$<BOOL:${BINDERY_PACKAGE}>)
