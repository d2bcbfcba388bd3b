add_executable(kit_benchmark kit_benchmark.cpp)
bindery_configure(kit_benchmark)
target_link_libraries(kit_benchmark PRIVATE bindery::gpu)
