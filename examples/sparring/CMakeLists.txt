# This folder also builds by itself, against an installed animc.
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET animc::animpack)
  project(sparring LANGUAGES C CXX)
  find_package(animc REQUIRED)
endif()

animc_add_pack(sparring_pack OUTPUT "${CMAKE_BINARY_DIR}/sparring.animpack" MANIFEST animc.yaml HEADER ids.h)

add_library(sparring_fight STATIC fight.cpp)
add_dependencies(sparring_fight sparring_pack)
target_compile_features(sparring_fight PUBLIC cxx_std_20)
target_include_directories(sparring_fight PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(sparring_fight PUBLIC animc::animpack)

add_executable(sparring_replay replay.cpp)
target_link_libraries(sparring_replay PRIVATE sparring_fight)

find_package(SDL2 CONFIG QUIET)
if(TARGET SDL2::SDL2)
  add_executable(sparring main.cpp view.cpp)
  target_link_libraries(sparring PRIVATE sparring_fight $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
else()
  message(STATUS "SDL2 was not found, so the sparring game's window is left out")
endif()
