add_executable(kelso_opponent opponent.cpp)
target_link_libraries(kelso_opponent PRIVATE kelso_protocol)
target_compile_definitions(kelso_tests PRIVATE KELSO_OPPONENT="$<TARGET_FILE:kelso_opponent>")
add_dependencies(kelso_tests kelso_opponent)
