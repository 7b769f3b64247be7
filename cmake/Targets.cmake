# The language, include path and warnings that every target of this project shares.
function(animc_configure target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
                                             C_STANDARD 99 C_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE "${animc_SOURCE_DIR}")
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Fused multiply-add would make a pack's floats depend on the processor that built it.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wconversion
                                             -Wno-missing-field-initializers $<$<BOOL:${ANIMC_STRICT}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC bug 105329 makes this warning fire inside std::string.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()
