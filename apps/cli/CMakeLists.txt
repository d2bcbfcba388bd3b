find_package(CLI11 REQUIRED)
find_package(RapidJSON REQUIRED)
find_package(Threads REQUIRED)

add_executable(bindery
    arguments.cpp bench.cpp doctor.cpp info.cpp main.cpp output.cpp render.cpp shot.cpp values.cpp
    showcase/patterns.cpp showcase/shapes.cpp showcase/showcase.cpp showcase/surface.cpp)
bindery_configure(bindery)
target_include_directories(bindery PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(bindery SYSTEM PRIVATE ${RapidJSON_INCLUDE_DIRS})
target_compile_definitions(bindery PRIVATE BINDERY_VERSION="${PROJECT_VERSION}")
target_link_libraries(bindery PRIVATE bindery::render CLI11::CLI11 Threads::Threads)

# Optimising CLI11 triples the time to compile it, to save a millisecond a run.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
