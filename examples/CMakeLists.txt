set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${animc_BINARY_DIR}")

add_executable(example_engine engine/main.c)
animc_configure(example_engine)
target_link_libraries(example_engine PRIVATE animc::animpack)

# The game's build runs animc.
if(ANIMC_BUILD_COMPILER AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(sparring)
  animc_configure(sparring_fight)
  animc_configure(sparring_replay)
  if(TARGET sparring)
    animc_configure(sparring)
  endif()
endif()
