# animc_add_pack(NAME OUTPUT file {SOURCES path... | MANIFEST file} [HEADER file] [PROFILE name] [OPTIONS word...])
#
# Adds the target NAME, which keeps a pack up to date. SOURCES, MANIFEST and paths among the OPTIONS start at the
# current source folder; OUTPUT and HEADER start at the current binary folder.
cmake_policy(VERSION 3.21)

set(ANIMC_EXECUTABLE "" CACHE FILEPATH "An animc that runs on the build machine, to make packs with")

function(_animc_choose_program result)
  if(ANIMC_EXECUTABLE)
    find_program(_animc_program "${ANIMC_EXECUTABLE}" NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  elseif(TARGET animc::animc AND NOT CMAKE_CROSSCOMPILING)
    set(_animc_program "$<TARGET_FILE:animc::animc>")
  else()
    find_program(_animc_program animc NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  endif()
  if(NOT _animc_program)
    message(FATAL_ERROR "animc_add_pack: set ANIMC_EXECUTABLE to an animc that runs on this machine")
  endif()
  set(${result} "${_animc_program}" PARENT_SCOPE)
endfunction()

function(animc_add_pack name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT;MANIFEST;HEADER;PROFILE" "SOURCES;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "animc_add_pack: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT DEFINED arg_OUTPUT OR NOT (DEFINED arg_SOURCES OR DEFINED arg_MANIFEST))
    message(FATAL_ERROR "animc_add_pack: give OUTPUT, and SOURCES or MANIFEST")
  endif()
  _animc_choose_program(program)

  set(state "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.animc")
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE OUTPUT_VARIABLE pack)
  set(products "${pack}")
  set(options --depfile "${state}/inputs.d" ${arg_OPTIONS})
  if(NOT arg_OPTIONS MATCHES "(^|;)--(no-)?cache")
    list(APPEND options --cache "${state}/cache")
  endif()
  if(DEFINED arg_PROFILE)
    list(APPEND options --profile "${arg_PROFILE}")
  endif()

  set(extras "")
  if(DEFINED arg_HEADER)
    # Make would touch a second OUTPUT on every run and never restore a byproduct, so the header has its own rule.
    cmake_path(ABSOLUTE_PATH arg_HEADER BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE OUTPUT_VARIABLE header)
    cmake_path(GET header FILENAME header_name)
    list(APPEND options --header "${state}/${header_name}")
    list(APPEND extras BYPRODUCTS "${state}/${header_name}")
    list(APPEND products "${header}")
    add_custom_command(
      OUTPUT "${header}"
      COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${state}/${header_name}" "${header}"
      DEPENDS "${pack}"
      COMMENT ""
      VERBATIM)
  endif()
  if(CMAKE_GENERATOR STREQUAL "Unix Makefiles")
    # Older CMake adds each depfile to this list and never drops a name, so a deleted input would run the rule forever.
    list(APPEND extras COMMAND "${CMAKE_COMMAND}" -E rm -f
                               "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/compiler_depend.internal")
    # CMake does not escape a % for Make, which would stop for good once such an input is deleted.
    list(APPEND extras COMMAND sed -i.old -e [[2,$ { /%/ s|/.*[^ :\]|animc-always-run|]] -e } "${state}/inputs.d")
  endif()
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.28)
    list(APPEND extras JOB_SERVER_AWARE TRUE)
  endif()

  add_custom_command(
    OUTPUT "${pack}"
    COMMAND "${program}" build ${arg_MANIFEST} ${arg_SOURCES} -o "${pack}" ${options}
    ${extras}
    DEPENDS "${program}"
    DEPFILE "${state}/inputs.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Building animation pack ${arg_OUTPUT}"
    VERBATIM)
  add_custom_target(${name} ALL DEPENDS ${products})
endfunction()
