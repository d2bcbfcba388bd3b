find_package(draco REQUIRED)
find_package(libdeflate REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(miniz REQUIRED)
find_package(RapidJSON REQUIRED)
# Emscripten's std::from_chars reads no floating point.
find_path(FastFloat_INCLUDE_DIR fast_float/fast_float.h REQUIRED)

bindery_library(asset
    convert.cpp
    extras.cpp
    geometry.cpp
    load.cpp
    properties.cpp
    warning_log.cpp
    files/archive.cpp
    files/disk.cpp
    files/model_file.cpp
    files/zip.cpp
    gltf/accessor_view.cpp
    gltf/accessors.cpp
    gltf/animations.cpp
    gltf/budget.cpp
    gltf/buffers.cpp
    gltf/cesium_rtc.cpp
    gltf/container.cpp
    gltf/draco.cpp
    gltf/extensions.cpp
    gltf/fields.cpp
    gltf/hierarchy.cpp
    gltf/images.cpp
    gltf/index_lists.cpp
    gltf/instances.cpp
    gltf/materials.cpp
    gltf/meshes.cpp
    gltf/meshopt.cpp
    gltf/nodes.cpp
    gltf/primitive.cpp
    gltf/resources.cpp
    gltf/root.cpp
    import/channel_posix.cpp
    import/conversion_cache_posix.cpp
    import/format.cpp
    import/gltf_writer.cpp
    import/importer_posix.cpp
    import/importer_process_posix.cpp
    import/mesh_data.cpp
    import/ply.cpp
    import/ply_table.cpp
    import/polygon.cpp
    import/smooth_normals.cpp
    import/stl.cpp
    import/weld.cpp
    import/words.cpp
    json/document.cpp
    json/json.cpp
    json/members.cpp
    json/outline.cpp)
target_include_directories(bindery_asset SYSTEM PRIVATE ${RapidJSON_INCLUDE_DIRS} ${FastFloat_INCLUDE_DIR})
target_link_libraries(bindery_asset
    PUBLIC bindery::base bindery::image
    PRIVATE draco::draco libdeflate::libdeflate_shared meshoptimizer::meshoptimizer miniz::miniz ${CMAKE_DL_LIBS})

# A package's importers lie beside its libraries. Static libraries end up in any program, and so know where theirs are.
if(BINDERY_PACKAGE)
    set(importers [[BINDERY_CAD_ADVICE="`pip install bindery_cad-*.whl` adds it to the wheel, and `tar xf bindery-cad-*.tar.gz` to the archive"]])
else()
    set(importers [[BINDERY_CAD_ADVICE="`./run cad` installs it"]]
        "BINDERY_IMPORTER_FOLDERS=\"${PROJECT_BINARY_DIR}/bin\",\"${CMAKE_INSTALL_PREFIX}/bin\"")
endif()
set_source_files_properties(import/importer_process_posix.cpp PROPERTIES COMPILE_DEFINITIONS "${importers}")

# Most of a load is spent in RapidJSON's reader, which gains a tenth from further inlining.
set_source_files_properties(json/document.cpp PROPERTIES
    COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>)

# Most of the time for each of these files would go into parsing the same headers.
set_target_properties(bindery_asset PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 11)
