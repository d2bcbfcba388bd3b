bindery_library(settings cuts.cpp file.cpp keyframes.cpp setting.cpp settings.cpp table.cpp text.cpp)
set_target_properties(bindery_settings PROPERTIES UNITY_BUILD ON)
# A Request holds the options of a device, so it needs the kit's headers.
target_link_libraries(bindery_settings PUBLIC bindery::scene bindery::gpu)
if(NOT EMSCRIPTEN)
    find_package(RapidJSON REQUIRED)
    target_include_directories(bindery_settings SYSTEM PRIVATE ${RapidJSON_INCLUDE_DIRS} ${FastFloat_INCLUDE_DIR})
endif()
