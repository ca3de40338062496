# A library of its own, so that neither it nor Eigen ends up in `kelso`.
if(NOT KELSO_TRAINER)
  return()
endif()
find_package(Eigen3 3.4 REQUIRED NO_MODULE)

add_library(kelso_train STATIC)
kelso_add_folder(kelso_train ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(kelso_train PUBLIC kelso_bench PRIVATE Eigen3::Eigen)
# The trainer runs where it is built, and is several times faster with that machine's vectors.
set_source_files_properties(learner.cpp effort/effort_learner.cpp PROPERTIES
  COMPILE_OPTIONS "-march=native;-fno-math-errno;-ffp-contract=fast;-fno-trapping-math;-ftree-vectorize" SKIP_UNITY_BUILD_INCLUSION ON)
