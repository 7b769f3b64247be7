add_library(animc_pipeline STATIC
  build/build.cpp
  build/compile_sources.cpp
  build/monitor.cpp
  build/object.cpp
  build/outputs.cpp
  build/project_files.cpp
  cache/cache.cpp
  cache/sealed_file.cpp
  cache/soundness.cpp
  cache/stamp.cpp
  cache/store.cpp
  cli/build_commands.cpp
  cli/check_command.cpp
  cli/command.cpp
  cli/diff_command.cpp
  cli/explain_command.cpp
  cli/extract_command.cpp
  cli/frames_command.cpp
  cli/init_command.cpp
  cli/pack_commands.cpp
  cli/report_command.cpp
  cli/source_options.cpp
  diagnostics/baseline.cpp
  diagnostics/finding.cpp
  diagnostics/fix.cpp
  diagnostics/locator.cpp
  diagnostics/render_machine.cpp
  diagnostics/render_text.cpp
  diff/describe_skeletal.cpp
  diff/describe_sprites.cpp
  diff/description.cpp
  diff/diff.cpp
  diff/movesets.cpp
  diff/pairing.cpp
  diff/poses.cpp
  extract/combat.cpp
  extract/curves.cpp
  extract/extract.cpp
  extract/glb.cpp
  extract/movesets.cpp
  extract/omf.cpp
  extract/paths.cpp
  extract/plan.cpp
  extract/skeletal.cpp
  extract/sprites.cpp
  extract/yaml_text.cpp
  inspect/dump_playback.cpp
  inspect/dump_skeletal.cpp
  inspect/dump_sprites.cpp
  inspect/frame_bar.cpp
  inspect/frame_data.cpp
  inspect/frame_notation.cpp
  inspect/frame_records.cpp
  inspect/frame_table.cpp
  inspect/labels.cpp
  inspect/pack_file.cpp
  inspect/pictures.cpp
  inspect/pose_meter.cpp
  inspect/spelling.cpp
  output/depfile.cpp
  output/escapes.cpp
  output/id_header.cpp
  output/json.cpp
  output/terminal.cpp
  project/discovery.cpp
  project/manifest.cpp
  project/project.cpp
  project/unmatched_globs.cpp
  report/bytes.cpp
  report/facts.cpp
  report/links.cpp
  report/page.cpp
  report/parts.cpp
  report/playback.cpp
  report/playback_json.cpp
  report/poses.cpp
  report/report.cpp
  report/rigs.cpp
  report/throws.cpp
  report/tiles.cpp
  system/jobserver.cpp
  system/process.cpp
  system/reading.cpp
  system/watcher.cpp
  system/workers.cpp
  system/writing.cpp)
animc_configure(animc_pipeline)
target_compile_definitions(animc_pipeline PUBLIC ANIMC_VERSION="${PROJECT_VERSION}")
# Caches and objects are sealed with it.
target_link_options(animc_pipeline INTERFACE LINKER:--build-id)
target_link_libraries(animc_pipeline
  PUBLIC animc_compiler PkgConfig::animc_zstd
  PRIVATE Boost::program_options glm::glm PkgConfig::animc_deflate PkgConfig::animc_xxhash Threads::Threads)

file(GLOB report_page CONFIGURE_DEPENDS report/page/*.html report/page/*.css report/page/*.js)
add_custom_command(
  OUTPUT report_page.inc
  COMMAND "${CMAKE_COMMAND}" -D "FILES=${report_page}" -D OUTPUT=report_page.inc
          -P "${animc_SOURCE_DIR}/cmake/Embed.cmake"
  DEPENDS ${report_page} "${animc_SOURCE_DIR}/cmake/Embed.cmake"
  VERBATIM)
target_sources(animc_pipeline PRIVATE report_page.inc)

add_executable(animc cli/main.cpp)
add_executable(animc::animc ALIAS animc)
animc_configure(animc)
target_link_libraries(animc PRIVATE animc_pipeline)
set_target_properties(animc PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${animc_BINARY_DIR}")

if(ANIMC_STATIC_DEPENDENCIES AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_sources(animc PRIVATE cli/static_fmt.cpp)
  set_source_files_properties(cli/static_fmt.cpp PROPERTIES COMPILE_OPTIONS "-fkeep-inline-functions;-ffunction-sections")
  # zstd comes first and whole, or the shared one that the runtime names would be chosen.
  target_link_options(animc PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections
                      LINKER:--whole-archive ${animc_zstd_LINK_LIBRARIES} LINKER:--no-whole-archive)
endif()
