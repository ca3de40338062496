file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(kelso_engine PRIVATE ${sources})

set(book ${CMAKE_CURRENT_SOURCE_DIR}/kelso.book)
set_source_files_properties(book_file.cpp TARGET_DIRECTORY kelso_engine PROPERTIES
  COMPILE_DEFINITIONS KELSO_BOOK_FILE="${book}" OBJECT_DEPENDS ${book}
  SKIP_UNITY_BUILD_INCLUSION ON)
