# The programs that convert other formats to glTF. Each is a child process of whatever calls `load`.

add_library(bindery_importer OBJECT main.cpp)
bindery_configure(bindery_importer)
target_include_directories(bindery_importer PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bindery_importer PUBLIC bindery::asset)
add_custom_target(importers)

# bindery_importer(NAME COMPONENT SOURCES ... LIBRARIES ...) makes the program bindery-import-NAME.
function(bindery_importer name component)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;LIBRARIES")
    set(target bindery-import-${name})
    add_executable(${target} ${arg_SOURCES})
    bindery_configure(${target})
    # The libraries do the work, and their headers are most of the time to compile.
    target_compile_options(${target} PRIVATE -O1)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    target_link_libraries(${target} PRIVATE bindery_importer ${arg_LIBRARIES})
    target_link_options(${target} PRIVATE LINKER:--as-needed)
    add_dependencies(importers ${target})
    if(NOT BINDERY_PACKAGE)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
        set(component render)
    endif()
    install(TARGETS ${target} DESTINATION bin COMPONENT ${component})
endfunction()

find_package(assimp 6 REQUIRED)
bindery_importer(assimp render
    SOURCES assimp/importer.cpp assimp/materials.cpp assimp/meshes.cpp assimp/motion.cpp assimp/textures.cpp
    LIBRARIES assimp::assimp)
find_package(pugixml REQUIRED)
bindery_importer(3mf render SOURCES 3mf/importer.cpp 3mf/properties.cpp LIBRARIES pugixml::pugixml)

# The rest is optional. Open CASCADE's own package file asks for libraries that only its viewer needs.
find_path(OpenCASCADE_INCLUDE_DIR STEPCAFControl_Reader.hxx PATH_SUFFIXES opencascade)
find_path(IfcOpenShell_INCLUDE_DIR ifcgeom/Iterator.h)
if(NOT OpenCASCADE_INCLUDE_DIR)
    return()
endif()
foreach(toolkit TKernel TKMath TKG3d TKBRep TKTopAlgo TKMesh TKCDF TKLCAF TKXCAF TKXSBase TKDESTEP TKDEIGES)
    find_library(OpenCASCADE_${toolkit} ${toolkit} REQUIRED)
    list(APPEND toolkits ${OpenCASCADE_${toolkit}})
endforeach()
bindery_importer(occt cad SOURCES occt/assembly.cpp occt/importer.cpp LIBRARIES ${toolkits})
target_include_directories(bindery-import-occt SYSTEM PRIVATE ${OpenCASCADE_INCLUDE_DIR})

if(NOT IfcOpenShell_INCLUDE_DIR)
    return()
endif()
# conda-forge's static libraries lack the geometry kernel. Its Python module has the whole C++ library, and needs
# libpython only to load: no interpreter runs.
file(GLOB modules ${IfcOpenShell_INCLUDE_DIR}/../lib/python3.??/site-packages/ifcopenshell/_ifcopenshell_wrapper*.so)
file(GLOB python_library ${IfcOpenShell_INCLUDE_DIR}/../lib/libpython3.??.so)
file(REAL_PATH "${modules}" module)
cmake_path(GET module PARENT_PATH module_folder)
cmake_path(GET module FILENAME module_name)
bindery_importer(ifc cad SOURCES ifc/elements.cpp ifc/importer.cpp ifc/properties.cpp
    LIBRARIES -l:${module_name} ${toolkits} -Wl,--no-as-needed ${python_library} -Wl,--as-needed)
target_link_directories(bindery-import-ifc PRIVATE ${module_folder})
# The package also lacks one header, which the kernel's own reach by a relative path.
set(kernels ${CMAKE_CURRENT_BINARY_DIR}/ifcgeom/kernels)
file(CONFIGURE OUTPUT ${kernels}/ifc_geomlibrary_api.h CONTENT "#define IFC_GEOMLIBRARY_API\n")
file(MAKE_DIRECTORY ${kernels}/opencascade)
target_include_directories(bindery-import-ifc SYSTEM PRIVATE ${kernels}/opencascade
    ${IfcOpenShell_INCLUDE_DIR} ${IfcOpenShell_INCLUDE_DIR}/eigen3 ${OpenCASCADE_INCLUDE_DIR})
