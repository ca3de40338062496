# Also a project of its own, so that a cross build can compile it for the machine that builds.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.22)
  project(kelso_make_endings LANGUAGES CXX)
endif()

# Sanitizers would only slow the build: the tests run the same solver under them.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "-O2" LINK_OPTIONS "")

get_filename_component(root ../../../.. ABSOLUTE)
set(sources combinations index slice format/code_book format/huffman format/packer
            format/paged_file format/run_alphabet
            solver/bit_matrix solver/half_block solver/jumps solver/king_sets solver/slot_masks
            solver/solver solver/solver_side solver/spoiled solver/stage_layout)
list(TRANSFORM sources REPLACE ".+" "${root}/engine/endgame/\\0.cpp")
add_executable(kelso_make_endings main.cpp ${sources})
target_include_directories(kelso_make_endings PRIVATE ${root})
target_compile_features(kelso_make_endings PRIVATE cxx_std_20)
target_compile_definitions(kelso_make_endings PRIVATE NDEBUG)
set_target_properties(kelso_make_endings PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                    EXPORT_COMPILE_COMMANDS OFF)
