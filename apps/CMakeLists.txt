find_package(CLI11 REQUIRED)
find_package(libdeflate REQUIRED)
find_package(RapidJSON REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

# The programs see the public API alone. Their files are short and share heavy headers, so each target compiles as one.
function(bindery_app_target target)
    bindery_configure(${target})
    target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

add_library(bindery_app_common STATIC
    common/stage.cpp common/text.cpp common/view.cpp
    scenes/daylight.cpp scenes/gallery.cpp scenes/patterns.cpp scenes/plant.cpp scenes/shapes.cpp scenes/showcase.cpp
    scenes/surface.cpp)
bindery_app_target(bindery_app_common)
target_link_libraries(bindery_app_common PUBLIC bindery::request Threads::Threads)

# The viewer and Graffiti without a window or a widget.
add_library(bindery_app_logic STATIC
    common/marks.cpp graffiti/brush.cpp graffiti/document.cpp graffiti/game.cpp graffiti/graffiti.cpp
    graffiti/paintballs.cpp graffiti/painting.cpp graffiti/recovery.cpp graffiti/walker.cpp
    viewer/inspector.cpp viewer/measurement.cpp viewer/navigator.cpp viewer/navigator_orbit.cpp viewer/outline.cpp
    viewer/saved_view.cpp viewer/scene_editor.cpp viewer/scene_editor_request.cpp
    viewer/section_editor.cpp viewer/section_handles.cpp viewer/snapping.cpp viewer/viewer.cpp viewer/viewer_input.cpp
    viewer/viewer_settings.cpp)
bindery_app_target(bindery_app_logic)
target_include_directories(bindery_app_logic SYSTEM PRIVATE ${RapidJSON_INCLUDE_DIRS})
target_link_libraries(bindery_app_logic PUBLIC bindery_app_common)

# What the command's parts share.
add_library(bindery_app_console STATIC
    console/input_files.cpp console/job_renderer.cpp console/output.cpp console/progress_bar.cpp console/signals.cpp
    console/warnings.cpp)
bindery_app_target(bindery_app_console)
target_include_directories(bindery_app_console SYSTEM PRIVATE ${RapidJSON_INCLUDE_DIRS})
target_link_libraries(bindery_app_console PUBLIC bindery_app_common)

add_executable(bindery
    batch/batch.cpp batch/camera_file.cpp batch/channel.cpp batch/checksum.cpp batch/colmap.cpp batch/fingerprint.cpp batch/inputs.cpp
    batch/model_list.cpp batch/model_renderer.cpp batch/progress.cpp batch/publish.cpp batch/record.cpp
    batch/results_file.cpp batch/scheduler.cpp batch/service.cpp batch/transforms.cpp batch/transforms_reader.cpp
    batch/worker.cpp batch/workspace.cpp
    cli/arguments.cpp cli/bench.cpp cli/convert.cpp cli/doctor.cpp cli/info.cpp cli/launch.cpp cli/main.cpp cli/render.cpp
    cli/saving.cpp cli/sequence.cpp cli/settings.cpp cli/video.cpp)
bindery_app_target(bindery)
target_include_directories(bindery SYSTEM PRIVATE ${RapidJSON_INCLUDE_DIRS})
target_compile_definitions(bindery PRIVATE BINDERY_VERSION="${PROJECT_VERSION}")
target_link_libraries(bindery PRIVATE bindery_app_console CLI11::CLI11 libdeflate::libdeflate_shared TBB::tbb ${CMAKE_DL_LIBS})
add_dependencies(bindery importers)
# Optimising CLI11 triples the time to compile it, to save a millisecond a run.
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

if(NOT BINDERY_BUILD_WINDOWS)
    return()
endif()

find_package(glfw3 3.4 REQUIRED)
# Dear ImGui's own package file asks for the headers of every back end that it was built with.
find_path(ImGui_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(ImGui_LIBRARY imgui REQUIRED)
configure_file(${BINDERY_UI_FONT} ${PROJECT_BINARY_DIR}/bin/bindery-windows.ttf COPYONLY)

# Loaded only when a window is wanted, so that `bindery` starts on a server that has no X libraries.
add_library(bindery_windows MODULE
    cli/windows.cpp common/viewport.cpp graffiti/graffiti_panels.cpp
    viewer/material_panel.cpp viewer/node_panel.cpp viewer/settings_panel.cpp viewer/view_cube.cpp viewer/viewer_panels.cpp
    shell/file_dialog.cpp shell/gui.cpp shell/overlays.cpp shell/painter.cpp shell/setting_controls.cpp
    shell/shell.cpp shell/stats_panel.cpp shell/widgets.cpp shell/window.cpp)
bindery_app_target(bindery_windows)
set_target_properties(bindery_windows PROPERTIES
    PREFIX "" OUTPUT_NAME bindery-windows LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(bindery_windows SYSTEM PRIVATE ${ImGui_INCLUDE_DIR})
target_compile_definitions(bindery_windows PRIVATE IMGUI_DEFINE_MATH_OPERATORS)
target_link_libraries(bindery_windows PRIVATE bindery_app_logic bindery_app_console glfw ${ImGui_LIBRARY} ${CMAKE_DL_LIBS})
target_link_options(bindery_windows PRIVATE LINKER:--no-undefined)
bindery_embed_shaders(bindery_windows FUNCTION bindery::app::shell_shaders DIRECTORY shell)
add_dependencies(bindery bindery_windows)
