find_package(Freetype REQUIRED)
find_package(harfbuzz REQUIRED)
find_package(Python3 REQUIRED)
find_file(BINDERY_EMOJI_FONT NotoColorEmoji.ttf
    PATHS /usr/share/fonts PATH_SUFFIXES fonts truetype/noto noto REQUIRED
    DOC "Noto Color Emoji, in its bitmap (CBDT) form")

set(names ${CMAKE_CURRENT_BINARY_DIR}/names.txt)
add_custom_command(OUTPUT ${names}
    COMMAND Python3::Interpreter -E ${PROJECT_SOURCE_DIR}/tools/write_emoji_names.py ${names}
    DEPENDS ${PROJECT_SOURCE_DIR}/tools/write_emoji_names.py
    COMMENT "Writing the names of emoji"
    VERBATIM)

bindery_library(emoji embedded.cpp emoji.cpp font.cpp)
target_link_libraries(bindery_emoji PUBLIC bindery::asset PRIVATE Freetype::Freetype harfbuzz::harfbuzz)
set_source_files_properties(embedded.cpp PROPERTIES
    COMPILE_DEFINITIONS "BINDERY_EMOJI_FONT=\"${BINDERY_EMOJI_FONT}\";BINDERY_EMOJI_NAMES=\"${names}\""
    OBJECT_DEPENDS "${BINDERY_EMOJI_FONT};${names}")
