# An object of its own, so that a program which shows no puzzles carries none.
set(puzzles ${CMAKE_CURRENT_SOURCE_DIR}/puzzles.txt)
target_sources(kelso_engine PRIVATE built_in.cpp)
set_source_files_properties(built_in.cpp TARGET_DIRECTORY kelso_engine PROPERTIES
  COMPILE_DEFINITIONS KELSO_PUZZLES_FILE="${puzzles}" OBJECT_DEPENDS ${puzzles}
  SKIP_UNITY_BUILD_INCLUSION ON)
