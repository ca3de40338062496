set(folder ${CMAKE_CURRENT_SOURCE_DIR})
set(lists eleven_man.txt names.txt three_move.txt two_move.txt unbalanced.txt)
list(TRANSFORM lists PREPEND ${folder}/)
target_sources(kelso_engine PRIVATE ballots.cpp decks.cpp)
set_source_files_properties(ballots.cpp decks.cpp TARGET_DIRECTORY kelso_engine PROPERTIES
  COMPILE_DEFINITIONS KELSO_DECKS_FOLDER="${folder}" OBJECT_DEPENDS "${lists}")
