find_package(glm REQUIRED)

bindery_library(scene
    bounds_cache.cpp box_tree.cpp camera.cpp checks.cpp clip.cpp hierarchy.cpp hierarchy_files.cpp hierarchy_flags.cpp
    matching.cpp names.cpp object_list.cpp placed_model.cpp pose.cpp sampling.cpp shared_poses.cpp resource_pool.cpp
    text_index.cpp scene.cpp scene_contents.cpp scene_elements.cpp scene_models.cpp scene_nodes.cpp scene_paint.cpp scene_space.cpp
    editable.cpp intrinsics.cpp object_edits.cpp scene_meshes.cpp scene_objects.cpp temporary_pose.cpp
    bvh/bottom_level.cpp bvh/build.cpp bvh/decal_volumes.cpp bvh/queries.cpp bvh/spatial_index.cpp bvh/top_level.cpp
    decal_file/load.cpp decal_file/parse.cpp decal_file/save.cpp
    framing/drawn_parts.cpp framing/strays.cpp framing/subject.cpp framing/surroundings.cpp framing/vertices.cpp
    paint/decal_stack.cpp paint/emitter_list.cpp paint/paint_images.cpp paint/splash.cpp)
target_link_libraries(bindery_scene PUBLIC bindery::asset bindery::emoji glm::glm-header-only)

# These run for every moving node of every frame. GCC vectorises them only when it need not keep errno and traps.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set_source_files_properties(bounds_cache.cpp clip.cpp hierarchy.cpp sampling.cpp bvh/build.cpp PROPERTIES
        COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")
endif()

# Most of the time for each of these small files would go into parsing the same headers.
set_target_properties(bindery_scene PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(
    pose.cpp bvh/bottom_level.cpp bvh/decal_volumes.cpp bvh/queries.cpp bvh/spatial_index.cpp bvh/top_level.cpp
    PROPERTIES UNITY_GROUP bvh)
set_source_files_properties(
    decal_file/load.cpp decal_file/parse.cpp decal_file/save.cpp
    paint/decal_stack.cpp paint/emitter_list.cpp paint/paint_images.cpp paint/splash.cpp
    PROPERTIES UNITY_GROUP paint)
set_source_files_properties(
    framing/drawn_parts.cpp framing/strays.cpp framing/subject.cpp framing/surroundings.cpp framing/vertices.cpp
    PROPERTIES UNITY_GROUP framing)
set_source_files_properties(
    box_tree.cpp camera.cpp checks.cpp matching.cpp names.cpp object_list.cpp shared_poses.cpp resource_pool.cpp text_index.cpp
    editable.cpp intrinsics.cpp object_edits.cpp
    PROPERTIES UNITY_GROUP parts)
set_source_files_properties(
    hierarchy_files.cpp hierarchy_flags.cpp placed_model.cpp
    scene.cpp scene_contents.cpp scene_elements.cpp scene_models.cpp scene_nodes.cpp scene_paint.cpp scene_space.cpp
    scene_meshes.cpp scene_objects.cpp temporary_pose.cpp
    PROPERTIES UNITY_GROUP calls)
