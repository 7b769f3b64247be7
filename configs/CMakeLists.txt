add_executable(animc_generate_tables generate_tables.cpp)
animc_configure(animc_generate_tables)
target_link_libraries(animc_generate_tables PRIVATE PkgConfig::animc_yaml)

set(tables rule_ids.inc rules.inc omf_tags.inc oni_enums.inc gta_bones.inc profiles.inc)
add_custom_command(
  OUTPUT ${tables}
  COMMAND animc_generate_tables "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}"
  DEPENDS animc_generate_tables rules.yaml omf-tags.yaml oni-enums.yaml gta-bones.yaml profiles.yaml
  VERBATIM)
add_custom_target(animc_tables DEPENDS ${tables})
