find_package(doctest REQUIRED)

add_executable(kelso_tests)
set(KELSO_TESTS_LEFT_OUT "" CACHE STRING "Folders of tests/ to leave out, such as protocol")
kelso_add_folder(kelso_tests ${CMAKE_CURRENT_SOURCE_DIR} EXCEPT ${KELSO_TESTS_LEFT_OUT})
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(kelso_tests PRIVATE kelso_cli kelso_c doctest::doctest)
target_compile_definitions(kelso_tests PRIVATE
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  KELSO_PROGRAM="$<TARGET_FILE:kelso>"
  KELSO_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
# The tests spend their time in the libraries, so optimising them only slows the build.
target_compile_options(kelso_tests PRIVATE -O0)
add_dependencies(kelso_tests kelso)

include(${doctest_DIR}/doctest.cmake)
if(KELSO_SANITIZE STREQUAL "thread")
  # These are slow and start no thread, so they can have no race.
  string(JOIN , unthreaded *tests/bench/match/* */playout_test.cpp */lanes/* *tests/engine/book/*
    */index_test.cpp */endgame/solver/* */checker_test.cpp)
  set(choice EXTRA_ARGS --source-file-exclude=${unthreaded})
  set(skipping SKIP_REGULAR_EXPRESSION "test.cases:.0.[|]")
endif()
doctest_discover_tests(kelso_tests ${choice} PROPERTIES TIMEOUT 300 ${skipping})
