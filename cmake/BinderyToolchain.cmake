# Installs the compiler and the libraries that `./run` uses, and builds with them. Give this file to `cmake --toolchain`,
# or include it before project().

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH _bindery_root)
execute_process(COMMAND ${_bindery_root}/run environment COMMAND_ERROR_IS_FATAL ANY)
set(BINDERY_ENVIRONMENT ${_bindery_root}/.env)

set(CMAKE_C_COMPILER ${BINDERY_ENVIRONMENT}/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${BINDERY_ENVIRONMENT}/bin/x86_64-conda-linux-gnu-g++)
list(PREPEND CMAKE_PREFIX_PATH ${BINDERY_ENVIRONMENT})
set(Python3_EXECUTABLE ${BINDERY_ENVIRONMENT}/bin/python)
# The linker looks for what shared libraries need only under its system root, unless it is told.
set(CMAKE_EXE_LINKER_FLAGS_INIT "\"-Wl,-rpath-link,${BINDERY_ENVIRONMENT}/lib\"")
