find_package(PkgConfig REQUIRED)
pkg_check_modules(animpack_zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

find_path(ANIMC_SIMDE_INCLUDE_DIR simde/x86/sse2.h REQUIRED)

function(animpack_configure target)
  animc_configure(${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_include_directories(${target} SYSTEM PRIVATE "${ANIMC_SIMDE_INCLUDE_DIR}")
  target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti -Wno-psabi)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# The compiler bakes keys too, and a shared animpack exports only its C API.
add_library(animpack_baker OBJECT format/baked_keys.cpp motion/bake.cpp)
animpack_configure(animpack_baker)
target_include_directories(animpack_baker SYSTEM INTERFACE "${ANIMC_SIMDE_INCLUDE_DIR}")

add_library(animpack
  $<TARGET_OBJECTS:animpack_baker>
  motion/binding.cpp
  motion/keys.cpp
  motion/pose.cpp
  motion/sampler.cpp
  playback/combat.cpp
  playback/course.cpp
  playback/events.cpp
  playback/frames.cpp
  playback/moveset.cpp
  playback/omf_combat.cpp
  playback/omf_look.cpp
  playback/omf_player.cpp
  playback/player.cpp
  reader/block.cpp
  reader/open.cpp
  reader/pack.cpp
  reader/system.cpp
  reader/unfilter.cpp
  reader/verify.cpp
  reader/views.cpp)
add_library(animc::animpack ALIAS animpack)
animpack_configure(animpack)
target_link_libraries(animpack PRIVATE PkgConfig::animpack_zstd m)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  add_library(animpack_avx2 OBJECT motion/sampler.cpp)
  animpack_configure(animpack_avx2)
  target_compile_options(animpack_avx2 PRIVATE -mavx2)
  target_compile_definitions(animpack_avx2 PRIVATE ANIMPACK_IS_AVX2_SAMPLER)
  target_compile_definitions(animpack PRIVATE ANIMPACK_HAS_AVX2_SAMPLER)
  target_sources(animpack PRIVATE $<TARGET_OBJECTS:animpack_avx2>)
endif()
if(BUILD_SHARED_LIBS)
  set_target_properties(animpack PROPERTIES VERSION ${PROJECT_VERSION}
                                            SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(animpack PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  endif()
endif()
