file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/embedded/maker/[^/]*$")
target_sources(kelso_engine PRIVATE ${sources})

set(KELSO_ENDINGS_FILE "" CACHE FILEPATH
    "The endings.bin of another build of these sources, to embed instead of making it again")

set(endings ${KELSO_ENDINGS_FILE})
if(NOT endings)
  set(endings ${PROJECT_BINARY_DIR}/endings.bin)
  if(CMAKE_CROSSCOMPILING)
    include(ExternalProject)
    set(host_folder ${CMAKE_CURRENT_BINARY_DIR}/host)
    set(maker ${host_folder}/kelso_make_endings)
    if(CMAKE_HOST_WIN32)
      string(APPEND maker .exe)
    endif()
    find_program(KELSO_HOST_CXX NAMES c++ g++ clang++ REQUIRED NO_CMAKE_FIND_ROOT_PATH
                 DOC "The compiler for programs that run during a cross build")
    ExternalProject_Add(kelso_make_endings
      SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/embedded/maker BINARY_DIR ${host_folder}
      CMAKE_ARGS -DCMAKE_CXX_COMPILER=${KELSO_HOST_CXX} -DCMAKE_TOOLCHAIN_FILE=
                 -DCMAKE_CXX_FLAGS= -DCMAKE_EXE_LINKER_FLAGS=
      BUILD_ALWAYS ON BUILD_BYPRODUCTS ${maker} INSTALL_COMMAND "")
  else()
    add_subdirectory(embedded/maker)
    set(maker $<TARGET_FILE:kelso_make_endings>)
  endif()
  add_custom_command(OUTPUT ${endings}
    COMMAND ${maker} ${endings}.tmp
    COMMAND ${CMAKE_COMMAND} -E rename ${endings}.tmp ${endings}
    DEPENDS ${maker} COMMENT "Solving the endings of up to four pieces" VERBATIM)
  add_custom_target(kelso_endings DEPENDS ${endings})
  add_dependencies(kelso_endings kelso_make_endings)
  add_dependencies(kelso_engine kelso_endings)
endif()

set_source_files_properties(embedded/embedded.cpp TARGET_DIRECTORY kelso_engine PROPERTIES
  COMPILE_DEFINITIONS KELSO_ENDINGS_FILE="${endings}" OBJECT_DEPENDS ${endings}
  SKIP_UNITY_BUILD_INCLUSION ON)
