set(folder ${CMAKE_CURRENT_SOURCE_DIR})
target_sources(kelso_bench PRIVATE decks.cpp)
set_source_files_properties(decks.cpp TARGET_DIRECTORY kelso_bench PROPERTIES
  COMPILE_DEFINITIONS KELSO_DECKS_FOLDER="${folder}"
  OBJECT_DEPENDS "${folder}/three_move.txt;${folder}/unbalanced.txt")
