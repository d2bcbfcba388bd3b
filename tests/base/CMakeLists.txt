bindery_test(base SOURCES base_test.cpp browser_format_test.cpp ${PROJECT_SOURCE_DIR}/src/base/web/format.cpp)
