# The settings that all of Bindery's own targets share.

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# mold does not escape spaces in its dependency files, so under such a path every build would link again.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

# In its depend mode, ccache does not run the preprocessor a second time, so an empty cache costs next to nothing.
find_program(ccache_program ccache NO_CACHE)
if(ccache_program AND PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_DEPEND=1 ${ccache_program})
endif()

# The files of a unity build are missing from compile_commands.json, so clang-tidy and editors would guess their flags.
# This lists them through a twin of the target that is never built.
function(bindery_list_unity_sources target)
    get_target_property(unity ${target} UNITY_BUILD)
    if(NOT unity OR NOT CMAKE_EXPORT_COMPILE_COMMANDS)
        return()
    endif()
    add_library(${target}_files OBJECT EXCLUDE_FROM_ALL)
    get_target_property(sources ${target} SOURCES)
    get_target_property(mode ${target} UNITY_BUILD_MODE)
    foreach(source IN LISTS sources)
        # A file with settings of its own, or outside every group, is compiled alone and so is listed already.
        get_source_file_property(options ${source} COMPILE_OPTIONS)
        get_source_file_property(definitions ${source} COMPILE_DEFINITIONS)
        get_source_file_property(group ${source} UNITY_GROUP)
        if(NOT options AND NOT definitions AND (group OR NOT mode STREQUAL "GROUP"))
            target_sources(${target}_files PRIVATE ${source})
        endif()
    endforeach()
    foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS CXX_EXTENSIONS INCLUDE_DIRECTORIES
            LINK_LIBRARIES)
        get_property(value TARGET ${target} PROPERTY ${property})
        set_property(TARGET ${target}_files PROPERTY ${property} ${value})
    endforeach()
endfunction()

# Headers are parsed and templates instantiated once, which takes the least processor time, but any edit compiles it all.
option(BINDERY_SINGLE_UNITY "Compile each of the large libraries as one file" OFF)
function(bindery_join_unity_files target)
    if(BINDERY_SINGLE_UNITY AND target MATCHES "^bindery_(asset|scene|render)$")
        set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
    endif()
endfunction()

function(bindery_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden
        COMPILE_WARNING_AS_ERROR ${BINDERY_WERROR}
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Designated initialisers leave fields at their defaults on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    endif()
    # At the end of the folder, when the target has all its settings. EVAL binds the name now.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL bindery_join_unity_files ${target})")
    cmake_language(EVAL CODE "cmake_language(DEFER CALL bindery_list_unity_sources ${target})")
endfunction()

# bindery_library(NAME SOURCE...) makes the library bindery_NAME, known to users as bindery::NAME. It is static unless
# BUILD_SHARED_LIBS is on.
function(bindery_library name)
    add_library(bindery_${name} ${ARGN})
    add_library(bindery::${name} ALIAS bindery_${name})
    set_target_properties(bindery_${name} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY BINDERY_LIBRARIES ${name})
    bindery_configure(bindery_${name})
    if(BUILD_SHARED_LIBS)
        # The libraries call each other's insides, so all is exported. Their own calls stay direct and can be inlined.
        set_target_properties(bindery_${name} PROPERTIES CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN ON)
        target_compile_options(bindery_${name} PRIVATE -fno-semantic-interposition)
        target_link_options(bindery_${name} PRIVATE LINKER:-Bsymbolic-functions,--no-undefined)
    endif()
    target_include_directories(bindery_${name}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()
