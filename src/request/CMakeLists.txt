bindery_library(request
    job_camera.cpp job_path.cpp job_views.cpp part_patterns.cpp parts.cpp render_job.cpp section.cpp stage.cpp)
set_target_properties(bindery_request PROPERTIES UNITY_BUILD ON)
target_link_libraries(bindery_request PUBLIC bindery::render)
# A browser neither waits for a frame nor saves files.
if(NOT EMSCRIPTEN)
    target_sources(bindery_request PRIVATE job_output.cpp)
endif()
