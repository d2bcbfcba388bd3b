add_executable(kit_benchmark kit_benchmark.cpp)
bindery_configure(kit_benchmark)
target_link_libraries(kit_benchmark PRIVATE bindery::gpu)

# It times the brute-force twin that the tests keep.
if(BINDERY_BUILD_TESTS)
    add_executable(paint_benchmark paint_benchmark.cpp)
    bindery_configure(paint_benchmark)
    target_link_libraries(paint_benchmark PRIVATE bindery_app_common bindery_every_decal)
endif()

add_executable(edit_benchmark edit_benchmark.cpp)
bindery_configure(edit_benchmark)
target_link_libraries(edit_benchmark PRIVATE bindery::render)

add_executable(interface_benchmark interfaces.cpp)
bindery_configure(interface_benchmark)
target_link_libraries(interface_benchmark PRIVATE bindery::render)
