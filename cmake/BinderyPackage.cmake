# What the wheel and the archive install besides the library. pyproject.toml and tools/package/release.py list the
# components, with `wheel` or `archive` last, as those gather the libraries that the rest needs.

install(TARGETS bindery COMPONENT command)
if(BINDERY_BUILD_WINDOWS)
    install(TARGETS bindery_windows LIBRARY DESTINATION bin COMPONENT command)
    install(FILES ${PROJECT_BINARY_DIR}/bin/bindery-windows.ttf DESTINATION bin COMPONENT command)
endif()

install(TARGETS bindery_python LIBRARY DESTINATION . COMPONENT wheel)
install(FILES python/bindery_command.py DESTINATION .. COMPONENT wheel)

install(DIRECTORY ${BINDERY_ENVIRONMENT}/include/glm TYPE INCLUDE COMPONENT archive)
install(FILES ${WebGPU_INCLUDE_DIR}/webgpu.h ${WebGPU_INCLUDE_DIR}/wgpu.h TYPE INCLUDE COMPONENT archive)

if(BINDERY_PACKAGE_LAVAPIPE)
    set(bundle_options --lavapipe)
endif()
# The optional importers are programs of their own, so they have their own copies of the libraries, in cad/.
install(TARGETS bindery_base bindery_image bindery_asset LIBRARY COMPONENT cad)
foreach(kind wheel archive cad)
    install(CODE "execute_process(
        COMMAND [[${Python3_EXECUTABLE}]] -BE [[${PROJECT_SOURCE_DIR}/tools/package/bundle.py]] ${kind}
                \"\${CMAKE_INSTALL_PREFIX}\" [[${BINDERY_ENVIRONMENT}]] [[${WebGPU_LIBRARY}]] ${bundle_options}
        COMMAND_ERROR_IS_FATAL ANY)" COMPONENT ${kind})
endforeach()
