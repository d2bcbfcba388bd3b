find_package(TBB REQUIRED)

bindery_library(base bytes_posix.cpp error.cpp file.cpp parallel.cpp range_allocator.cpp text.cpp)
target_link_libraries(bindery_base PRIVATE TBB::tbb)
