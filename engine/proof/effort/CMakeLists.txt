set(weights ${CMAKE_CURRENT_SOURCE_DIR}/effort.net)
target_sources(kelso_engine PRIVATE estimator.cpp network.cpp)
set_source_files_properties(network.cpp TARGET_DIRECTORY kelso_engine PROPERTIES
  COMPILE_DEFINITIONS KELSO_EFFORT_FILE="${weights}" OBJECT_DEPENDS ${weights})
