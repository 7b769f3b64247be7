find_package(PkgConfig REQUIRED)
pkg_check_modules(animpack_zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

find_path(ANIMC_SIMDE_INCLUDE_DIR simde/x86/sse2.h REQUIRED)

add_library(animpack
  playback/combat.cpp
  playback/course.cpp
  playback/events.cpp
  playback/frames.cpp
  playback/keys.cpp
  playback/moveset.cpp
  playback/omf_combat.cpp
  playback/omf_look.cpp
  playback/omf_player.cpp
  playback/player.cpp
  playback/skeleton.cpp
  reader/block.cpp
  reader/open.cpp
  reader/pack.cpp
  reader/system.cpp
  reader/unfilter.cpp
  reader/verify.cpp
  reader/views.cpp)
add_library(animc::animpack ALIAS animpack)
animc_configure(animpack)
target_include_directories(animpack PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(animpack SYSTEM PRIVATE "${ANIMC_SIMDE_INCLUDE_DIR}")
target_link_libraries(animpack PRIVATE PkgConfig::animpack_zstd m)
target_compile_options(animpack PRIVATE -fno-exceptions -fno-rtti)
set_target_properties(animpack PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                          VISIBILITY_INLINES_HIDDEN ON)
if(BUILD_SHARED_LIBS)
  set_target_properties(animpack PROPERTIES VERSION ${PROJECT_VERSION}
                                            SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(animpack PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  endif()
endif()
