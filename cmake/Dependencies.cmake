find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)


# Each shared library adds about 0.1 ms to every run, which a hook or a no-op build feels.
if(ANIMC_STATIC_DEPENDENCIES)
  list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
  set(Boost_USE_STATIC_LIBS ON)
  find_package(Boost CONFIG QUIET COMPONENTS program_options)
  unset(Boost_USE_STATIC_LIBS)
endif()
if(NOT TARGET Boost::program_options)
  find_package(Boost CONFIG REQUIRED COMPONENTS program_options)
endif()

# Through pkg-config, because the CMake packages of these name only their shared libraries, or do not exist.
pkg_check_modules(animc_zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(animc_yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(animc_json REQUIRED IMPORTED_TARGET RapidJSON)
pkg_check_modules(animc_pugixml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(animc_xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(animc_deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(animc_stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(animc_png REQUIRED IMPORTED_TARGET libpng zlib)
