# The settings that all of Bindery's own targets share.

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# mold does not escape spaces in its dependency files, so under such a path every build would link again.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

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
endfunction()

# bindery_library(NAME SOURCE...) makes the static library bindery_NAME, known to users as bindery::NAME.
function(bindery_library name)
    add_library(bindery_${name} STATIC ${ARGN})
    add_library(bindery::${name} ALIAS bindery_${name})
    set_target_properties(bindery_${name} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY BINDERY_LIBRARIES ${name})
    bindery_configure(bindery_${name})
    target_include_directories(bindery_${name}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()
