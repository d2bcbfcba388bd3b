find_package(libdeflate REQUIRED)
find_package(libjpeg-turbo REQUIRED)

bindery_library(image decoder.cpp image.cpp image_source.cpp jpeg.cpp png_decode.cpp png_encode.cpp radiance.cpp)
target_link_libraries(bindery_image
    PUBLIC bindery::base
    PRIVATE libdeflate::libdeflate_shared libjpeg-turbo::jpeg)

# At -O2, GCC vectorises no loop of unknown length, and these files are little else.
set_source_files_properties(png_decode.cpp png_encode.cpp PROPERTIES
    COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>)
