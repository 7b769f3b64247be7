add_library(animc_formats STATIC
  aseprite/annotations.cpp
  aseprite/bitmaps.cpp
  aseprite/blend.cpp
  aseprite/cels.cpp
  aseprite/document.cpp
  aseprite/layers.cpp
  aseprite/painter.cpp
  aseprite/palette.cpp
  aseprite/picture.cpp
  aseprite/sheet.cpp
  common/encoding.cpp
  common/glob.cpp
  common/json.cpp
  common/json_scanner.cpp
  common/length.cpp
  common/text.cpp
  common/uri.cpp
  common/yaml.cpp
  common/yaml_tree.cpp
  gltf/accessors.cpp
  gltf/document.cpp
  kandria/lisp.cpp
  kandria/sprite_data.cpp
  native/anim_yaml.cpp
  native/bank.cpp
  native/combat.cpp
  native/motion.cpp
  native/sprites.cpp
  omf/animation_string.cpp
  omf/game_file.cpp
  omf/string_list.cpp
  oni/binary.cpp
  oni/binary_animation.cpp
  oni/collada.cpp
  oni/collada_library.cpp
  oni/enums.cpp
  oni/instances.cpp
  oni/xml.cpp
  oni/xml_animation.cpp
  oni/xml_element.cpp
  png/png.cpp
  renderware/anm.cpp
  renderware/dff.cpp
  renderware/ifp.cpp)
animc_configure(animc_formats)
add_dependencies(animc_formats animc_tables)
target_include_directories(animc_formats PUBLIC "${animc_BINARY_DIR}")
target_link_libraries(animc_formats
  PUBLIC fmt::fmt
  PRIVATE Boost::headers PkgConfig::animc_deflate PkgConfig::animc_json PkgConfig::animc_png
          PkgConfig::animc_pugixml PkgConfig::animc_yaml)

# RapidJSON 1.1 adds to a null pointer when it first grows its stack, which clang's UBSan would stop at.
set_source_files_properties(common/json.cpp common/json_scanner.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
