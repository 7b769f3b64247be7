# A C game that links the runtime and builds its pack:
#   cmake -S . -B build && cmake --build build && build/game build/game.animpack
cmake_minimum_required(VERSION 3.21)
project(game C)

# Any one of these three is enough.
if(ANIMC_CHECKOUT)
  add_subdirectory("${ANIMC_CHECKOUT}" animc)
elseif(ANIMC_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(animc GIT_REPOSITORY "${ANIMC_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(animc)
else()
  find_package(animc 0.1 REQUIRED)
endif()

animc_add_pack(game_pack OUTPUT game.animpack SOURCES moves HEADER generated/moves.h)

add_executable(game game.c)
target_link_libraries(game PRIVATE animc::animpack)
target_include_directories(game PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
add_dependencies(game game_pack)
