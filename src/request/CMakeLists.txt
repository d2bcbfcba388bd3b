bindery_library(request
    color_by.cpp job_camera.cpp job_path.cpp job_views.cpp part_patterns.cpp parts.cpp render_job.cpp section.cpp stage.cpp)
set_target_properties(bindery_request PROPERTIES UNITY_BUILD ON)
target_link_libraries(bindery_request PUBLIC bindery::render)
# A browser neither waits for a frame nor saves files.
if(NOT EMSCRIPTEN)
    target_sources(bindery_request PRIVATE annotations.cpp data_set.cpp job_output.cpp lettering.cpp)
    find_package(Freetype REQUIRED)
    target_link_libraries(bindery_request PRIVATE Freetype::Freetype)
    find_package(RapidJSON REQUIRED)
    target_include_directories(bindery_request SYSTEM PRIVATE ${RapidJSON_INCLUDE_DIRS})
    find_file(BINDERY_UI_FONT IBMPlexSans-Text.ttf PATH_SUFFIXES fonts REQUIRED)
    set_source_files_properties(lettering.cpp PROPERTIES
        COMPILE_DEFINITIONS "BINDERY_UI_FONT=\"${BINDERY_UI_FONT}\"" OBJECT_DEPENDS ${BINDERY_UI_FONT})
endif()
