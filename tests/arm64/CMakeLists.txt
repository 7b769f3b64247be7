# The runtime and its tests, cross-compiled. ANIMC_PROGRAM is an animc that runs on this machine.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_BUILD_TYPE Release)
project(animc_arm64 LANGUAGES C CXX)

set(ANIMC_BUILD_COMPILER OFF)
set(ANIMC_STRICT ON)
add_subdirectory(../.. animc)
find_package(PkgConfig REQUIRED)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng zlib)

# The examples' tests start programs of this machine's, and so say nothing about ARM64.
file(GLOB sources CONFIGURE_DEPENDS ../runtime/*_test.cpp ../support/*_files.cpp)
list(FILTER sources EXCLUDE REGEX examples_test)
add_executable(runtime_tests ${sources} ../support/main.cpp ../support/workspace.cpp)
animc_configure(runtime_tests)
target_link_libraries(runtime_tests PRIVATE animpack PkgConfig::png)
target_compile_definitions(runtime_tests PRIVATE FMT_HEADER_ONLY ANIMC_PROGRAM="${ANIMC_PROGRAM}"
                                                 ANIMC_SOURCE_DIR="${animc_SOURCE_DIR}")
target_compile_options(runtime_tests PRIVATE -O0)
target_precompile_headers(runtime_tests PRIVATE ../support/catch.hpp <nlohmann/json.hpp> <fmt/format.h>)
set_source_files_properties(../support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
