# Writes text files as C++ initialisers, {name, text}, one for each:
#   cmake -D "FILES=a.js;b.css" -D OUTPUT=files.inc -P Embed.cmake
cmake_minimum_required(VERSION 3.21)

set(initialisers "")
foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  file(READ "${file}" text)
  string(APPEND initialisers "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${initialisers}")
