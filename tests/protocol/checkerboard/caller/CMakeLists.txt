add_executable(kelso_library_caller caller.cpp)
target_link_libraries(kelso_library_caller PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

add_dependencies(kelso_tests kelso_library_caller kelso_checkerboard)
target_compile_definitions(kelso_tests PRIVATE
  KELSO_LIBRARY_CALLER="$<TARGET_FILE:kelso_library_caller>"
  KELSO_LIBRARY="$<TARGET_FILE:kelso_checkerboard>")
