add_executable(animc_fuzz main.cpp packs.cpp sources.cpp stored.cpp ../support/every_call.cpp)
animc_configure(animc_fuzz)
target_link_libraries(animc_fuzz PRIVATE animc_pipeline PkgConfig::animc_png)
target_link_options(animc_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(animc_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${animc_BINARY_DIR}")

# RapidJSON 1.1 adds to a null pointer when it first grows its stack.
set_source_files_properties("${animc_SOURCE_DIR}/formats/common/json.cpp"
                            "${animc_SOURCE_DIR}/formats/common/json_scanner.cpp" TARGET_DIRECTORY animc_formats
                            PROPERTIES COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
