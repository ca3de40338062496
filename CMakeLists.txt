cmake_minimum_required(VERSION 3.22)
project(kelso VERSION 1.0.0 DESCRIPTION "An engine for American checkers" LANGUAGES CXX)

option(KELSO_TESTS "Build the tests (needs doctest)" OFF)
option(KELSO_TRAINER "Build kelso-train (needs Eigen)" OFF)
option(KELSO_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)
option(KELSO_WERROR "Treat compiler warnings as errors" OFF)
option(KELSO_SHARED_FMT "Link the compiled fmt library, for a quicker development build" OFF)
set(KELSO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags for release builds" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt REQUIRED)
add_library(kelso_fmt INTERFACE)
target_link_libraries(kelso_fmt
  INTERFACE $<IF:$<BOOL:${KELSO_SHARED_FMT}>,fmt::fmt,fmt::fmt-header-only>)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers $<$<BOOL:${KELSO_WERROR}>:-Werror>)
if(KELSO_SANITIZE)
  add_compile_options(-fsanitize=${KELSO_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${KELSO_SANITIZE})
endif()
if(KELSO_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
include_directories(${PROJECT_SOURCE_DIR})

# Gives `target` the sources in and below `folder`. A folder with a CMakeLists.txt of its own
# decides for itself.
function(kelso_add_folder target folder)
  file(GLOB entries CONFIGURE_DEPENDS ${folder}/*)
  foreach(entry IN LISTS entries)
    if(EXISTS ${entry}/CMakeLists.txt)
      add_subdirectory(${entry})
    elseif(IS_DIRECTORY ${entry})
      kelso_add_folder(${target} ${entry})
    elseif(entry MATCHES "\\.cpp$")
      target_sources(${target} PRIVATE ${entry})
    endif()
  endforeach()
endfunction()

# For sources that compile code for each kernel (engine/support/kernel.hpp). GCC cannot flatten a
# function that it has cloned, and the clone would run without the kernel's instructions.
function(kelso_kernel_sources)
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS
    "$<$<CXX_COMPILER_ID:GNU>:-fno-ipa-sra;-fno-ipa-cp;-fno-partial-inlining>")
endfunction()

# Each side of a C interface declares its own structs, which Clang's sanitizer takes for a mismatch.
function(kelso_c_interface target)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
endfunction()

add_subdirectory(engine)
add_subdirectory(bench)
add_subdirectory(protocol)
if(KELSO_SANITIZE)
  # Only the engine is slow enough under a sanitizer to repay the time that optimising takes.
  target_compile_options(kelso_engine PRIVATE -O1)
endif()
if(KELSO_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_PACKAGE_CONTACT "The Kelso authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
