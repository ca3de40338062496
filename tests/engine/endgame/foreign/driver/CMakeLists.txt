add_library(kelso_test_driver MODULE driver.cpp)
kelso_c_interface(kelso_test_driver)

add_dependencies(kelso_tests kelso_test_driver)
target_compile_definitions(kelso_tests PRIVATE KELSO_TEST_DRIVER="$<TARGET_FILE:kelso_test_driver>")
