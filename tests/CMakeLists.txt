find_package(doctest REQUIRED)

add_executable(kelso_tests)
kelso_add_folder(kelso_tests ${CMAKE_CURRENT_SOURCE_DIR})
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(kelso_tests PRIVATE kelso_protocol kelso_cli doctest::doctest)
target_compile_definitions(kelso_tests PRIVATE
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  KELSO_PROGRAM="$<TARGET_FILE:kelso>"
  KELSO_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
# The tests spend their time in the libraries, so optimising them only slows the build.
target_compile_options(kelso_tests PRIVATE -O0)
add_dependencies(kelso_tests kelso)

include(${doctest_DIR}/doctest.cmake)
doctest_discover_tests(kelso_tests PROPERTIES TIMEOUT 300)
