# Each of these is a folder that holds another project, built as docs/performance.md says, or nothing.
set(ANIMC_OZZ "" CACHE PATH "Where ozz-animation is installed, to benchmark beside it")
set(ANIMC_ACL "" CACHE PATH "A checkout of ACL with its rtm, to benchmark beside it")
set(ANIMC_LIBRW "" CACHE PATH "Where librw is installed, to benchmark beside it")

add_executable(animc_bench bench.cpp calls.cpp commands.cpp families.cpp hosts.cpp made.cpp main.cpp omf.cpp oni.cpp
                           reading.cpp scale.cpp shapes.cpp skeletal.cpp table.cpp)
animc_configure(animc_bench)
add_dependencies(animc_bench animc)
target_link_libraries(animc_bench PRIVATE animc_compiler animpack nlohmann_json::nlohmann_json PkgConfig::animc_zstd
                                          PkgConfig::animc_png Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(animc_bench PRIVATE ANIMC_PROGRAM="$<TARGET_FILE:animc>"
  ANIMC_SOURCE_DIR="${animc_SOURCE_DIR}"
  ANIMC_OZZ="${ANIMC_OZZ}" ANIMC_ACL="${ANIMC_ACL}" ANIMC_LIBRW="${ANIMC_LIBRW}")
set_target_properties(animc_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${animc_BINARY_DIR}/tests")
# These only time other programs, so optimising them would only slow the build.
set_source_files_properties(commands.cpp families.cpp hosts.cpp main.cpp oni.cpp shapes.cpp table.cpp
                            PROPERTIES COMPILE_OPTIONS -O0)

if(ANIMC_OZZ)
  target_sources(animc_bench PRIVATE peers/ozz.cpp)
  target_include_directories(animc_bench SYSTEM PRIVATE "${ANIMC_OZZ}/include")
  target_link_libraries(animc_bench PRIVATE "${ANIMC_OZZ}/lib/libozz_animation.a" "${ANIMC_OZZ}/lib/libozz_base.a")
endif()

if(ANIMC_ACL)
  target_sources(animc_bench PRIVATE peers/acl.cpp)
  target_include_directories(animc_bench SYSTEM PRIVATE "${ANIMC_ACL}/includes" "${ANIMC_ACL}/external/rtm/includes")
endif()

if(ANIMC_LIBRW)
  target_sources(animc_bench PRIVATE peers/librw.cpp)
  target_include_directories(animc_bench SYSTEM PRIVATE "${ANIMC_LIBRW}/include/librw")
  target_link_libraries(animc_bench PRIVATE "${ANIMC_LIBRW}/lib/librw.a")
endif()
