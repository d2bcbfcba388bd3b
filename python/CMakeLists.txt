# The extension module. With links to the Python files beside it, this folder of the build tree can go on PYTHONPATH.

if(NOT DEFINED Python_EXECUTABLE)
    set(Python_EXECUTABLE ${Python3_EXECUTABLE})
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
# nanobind is with the Python that runs the build's own scripts, which need not be the one that is built for.
find_package(Python3 REQUIRED)
find_package(nanobind CONFIG REQUIRED HINTS ${Python3_SITELIB}/nanobind/cmake)

# From Python 3.12 on, one module serves all later versions.
nanobind_add_module(bindery_python STABLE_ABI NB_SUPPRESS_WARNINGS
    native/cameras.cpp native/edits.cpp native/images.cpp native/labels.cpp native/module.cpp native/parts.cpp
    native/renderer.cpp native/scene.cpp native/settings.cpp)
bindery_configure(bindery_python)
set(package ${CMAKE_CURRENT_BINARY_DIR}/bindery)
set_target_properties(bindery_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package} UNITY_BUILD ON
    UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(bindery_python PRIVATE BINDERY_VERSION="${PROJECT_VERSION}")
target_include_directories(bindery_python PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(bindery_python PRIVATE bindery::bindery)

# Debian's pyconfig.h includes a file from /usr/include, where a compiler with its own system root does not look.
if(Python_INCLUDE_DIRS MATCHES "^/usr/include/")
    get_target_property(libraries bindery_python LINK_LIBRARIES)
    list(FILTER libraries INCLUDE REGEX "^nanobind")
    target_compile_options(${libraries} PUBLIC -idirafter/usr/include)
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/bindery bindery/*.py bindery/*.pyi)
file(MAKE_DIRECTORY ${package})
foreach(name IN LISTS sources)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/bindery/${name} ${package}/${name} SYMBOLIC)
endforeach()
