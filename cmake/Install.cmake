# What `cmake --install` and CPack deliver. No installed file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(plugins "${PROJECT_SOURCE_DIR}/pipeline/plugins")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/animc")
set(generated "${PROJECT_BINARY_DIR}/install-files")
get_target_property(animpack_type animpack TYPE)

install(TARGETS animpack EXPORT animcTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY runtime/include/ TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

install(EXPORT animcTargets NAMESPACE animc:: DESTINATION "${package_folder}")
configure_file("${plugins}/cmake/animcConfig.cmake.in" "${generated}/animcConfig.cmake" @ONLY)
write_basic_package_version_file("${generated}/animcConfigVersion.cmake" COMPATIBILITY SameMinorVersion)
install(FILES "${generated}/animcConfig.cmake" "${generated}/animcConfigVersion.cmake"
              "${plugins}/cmake/AnimcAddPack.cmake"
        DESTINATION "${package_folder}")

file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(private "")
if(animpack_type STREQUAL "SHARED_LIBRARY")
  set(private .private)
endif()
configure_file("${plugins}/cmake/animpack.pc.in" "${generated}/animpack.pc" @ONLY)
install(FILES "${generated}/animpack.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(ANIMC_BUILD_COMPILER)
  if(animpack_type STREQUAL "SHARED_LIBRARY")
    file(RELATIVE_PATH lib_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_property(TARGET animc APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${lib_from_bin}")
  endif()
  install(TARGETS animc EXPORT animcTargets)
  install(PROGRAMS "${plugins}/pre-commit/animc-hook" "${plugins}/git/animc-git-diff" TYPE BIN)
  # Make looks for included files beside the C headers.
  install(FILES "${plugins}/make/animc.mk" TYPE INCLUDE)
  install(DIRECTORY "${plugins}/bazel" DESTINATION "${CMAKE_INSTALL_DATADIR}/animc")
  install(DIRECTORY configs/ DESTINATION "${CMAKE_INSTALL_DATADIR}/animc" FILES_MATCHING PATTERN "*.schema.json")
endif()

if(ANIMC_BUILD_COMPILER AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    OUTPUT "${generated}/animc.1" "${generated}/animc.bash"
    COMMAND "${CMAKE_COMMAND}" -D "PROGRAM=$<TARGET_FILE:animc>" -D "VERSION=${PROJECT_VERSION}"
            -D "FOLDER=${generated}" -P "${CMAKE_CURRENT_LIST_DIR}/Manual.cmake"
    DEPENDS animc "${CMAKE_CURRENT_LIST_DIR}/Manual.cmake"
    VERBATIM)
  add_custom_target(animc_manual ALL DEPENDS "${generated}/animc.1" "${generated}/animc.bash")
  if(TARGET animc_tests)
    add_dependencies(animc_tests animc_manual)
  endif()
  install(FILES "${generated}/animc.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${generated}/animc.bash" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
          RENAME animc)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The animc project" CACHE STRING "The maintainer that the .deb names")
  set(CPACK_PACKAGE_DESCRIPTION "Checks and compiles animation sources into one pack, which a small C library plays.")
  set(CPACK_PACKAGE_FILE_NAME "animc-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Linking the library takes these.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libzstd-dev, pkgconf | pkg-config")
  include(CPack)
endif()
