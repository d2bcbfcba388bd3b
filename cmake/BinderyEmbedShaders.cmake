# bindery_embed_shaders(TARGET FUNCTION ns::name DIRECTORY dir [PREFIX text] [EXCLUDE regex])
#
# Compiles every .wgsl file under `dir` into TARGET. Declare the result yourself, as
#     namespace ns { std::span<const bindery::gpu::ShaderFile> name(); }
# A file's name is PREFIX followed by its path from `dir`. Paths that match EXCLUDE are left out.
# If the variable BINDERY_STRIP_SHADERS is true, so are comments, indents and most spaces; lines keep their numbers.
function(bindery_embed_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "FUNCTION;DIRECTORY;PREFIX;EXCLUDE" "")
    cmake_path(ABSOLUTE_PATH arg_DIRECTORY NORMALIZE)
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${arg_DIRECTORY} ${arg_DIRECTORY}/*.wgsl)
    if(arg_EXCLUDE)
        list(FILTER names EXCLUDE REGEX "${arg_EXCLUDE}")
    endif()
    list(TRANSFORM names PREPEND ${arg_DIRECTORY}/ OUTPUT_VARIABLE paths)
    string(MAKE_C_IDENTIFIER ${target}_${arg_FUNCTION} stem)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${stem}.cpp)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DFUNCTION=${arg_FUNCTION} -DDIRECTORY=${arg_DIRECTORY} -DPREFIX=${arg_PREFIX}
                "-DNAMES=${names}" -DSTRIP=${BINDERY_STRIP_SHADERS} -DOUTPUT=${output}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        COMMENT "Embedding the shaders of ${target}"
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()

# The build step above runs this file as a script.
if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
    set(entries "")
    foreach(name IN LISTS NAMES)
        file(READ ${DIRECTORY}/${name} text)
        if(STRIP)
            string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
            string(REGEX REPLACE "\n +" "\n" text "${text}")
            string(REGEX REPLACE "([,:;]) " "\\1" text "${text}")
            string(REGEX REPLACE "([^>]) ([-+*=!]?=|[+*{]) ?" "\\1\\2" text "${text}")
            string(REGEX REPLACE " (->|/|&&|\\|\\||\\||%|\\^) " "\\1" text "${text}")
            string(REGEX REPLACE "(if|for|while) \\(" "\\1(" text "${text}")
        endif()
        string(APPEND entries "        {\"${PREFIX}${name}\", R\"wgsl(${text})wgsl\"sv},\n")
    endforeach()
    string(REGEX MATCH "^(.*)::(.*)$" qualified ${FUNCTION})
    file(WRITE ${OUTPUT} "// Generated from WGSL files by bindery_embed_shaders.
#include <bindery/gpu/shader.h>

namespace ${CMAKE_MATCH_1} {

std::span<const bindery::gpu::ShaderFile> ${CMAKE_MATCH_2}() {
    using namespace std::literals;  // Measuring the strings would exceed Clang's limit on constant evaluation.
    static constexpr bindery::gpu::ShaderFile files[] = {
${entries}    };
    return files;
}

}
")
endif()
