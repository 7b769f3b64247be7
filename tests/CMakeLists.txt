find_package(Catch2 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS support/*.cpp formats/*.cpp compiler/*.cpp pipeline/*.cpp runtime/*.cpp
                                                 docs/*.cpp)
add_executable(animc_tests ${test_sources})
animc_configure(animc_tests)
add_dependencies(animc_tests animc example_engine sparring_replay)
target_link_libraries(animc_tests PRIVATE animc_pipeline Catch2::Catch2 nlohmann_json::nlohmann_json Threads::Threads
                                          PkgConfig::animc_png glm::glm animpack_baker)
target_compile_definitions(animc_tests PRIVATE ANIMC_PROGRAM="$<TARGET_FILE:animc>"
                                               ANIMC_SOURCE_DIR="${animc_SOURCE_DIR}"
                                               ANIMC_BINARY_DIR="${animc_BINARY_DIR}")
# The tests spend their time in animc, so optimising them would only slow the build.
target_compile_options(animc_tests PRIVATE -O0)
target_precompile_headers(animc_tests PRIVATE support/catch.hpp <nlohmann/json.hpp>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

add_subdirectory(bench)
