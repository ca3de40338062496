add_library(kelso_protocol STATIC)
target_link_libraries(kelso_protocol PUBLIC kelso_bench)
kelso_add_folder(kelso_protocol ${CMAKE_CURRENT_SOURCE_DIR})
