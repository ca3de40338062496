add_library(kelso_engine STATIC)
add_library(kelso::engine ALIAS kelso_engine)
set_target_properties(kelso_engine PROPERTIES EXPORT_NAME engine)
kelso_add_folder(kelso_engine ${CMAKE_CURRENT_SOURCE_DIR})
kelso_kernel_sources(search/tree_search.cpp)
target_compile_features(kelso_engine PUBLIC cxx_std_20)
target_compile_definitions(kelso_engine PRIVATE KELSO_VERSION="${PROJECT_VERSION}")
target_include_directories(kelso_engine PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/kelso>)
# No header includes fmt or Boost, so a program that links the installed library needs neither.
target_link_libraries(kelso_engine
  PUBLIC Threads::Threads PRIVATE ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:kelso_fmt> $<BUILD_INTERFACE:Boost::headers>)

set_source_files_properties(platform/shared_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

find_path(UTFCPP_INCLUDE_DIR utf8cpp/utf8.h REQUIRED)
target_include_directories(kelso_engine SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})

# Only the decoder needs ICU. It and its callers stay objects of their own, so that a program which
# reads no game files links none of them. A build that is handed text can leave them out.
option(KELSO_DECODER "Read game files in any encoding (needs ICU)" ON)
set(decoding_sources support/decoder.cpp games/game_files.cpp games/openings.cpp play/saved_games.cpp)
set_source_files_properties(${decoding_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(KELSO_DECODER)
  find_package(ICU REQUIRED COMPONENTS i18n uc data)
  set(icu ICU::i18n ICU::uc ICU::data)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    set(icu -Wl,--push-state,--as-needed ${icu} -Wl,--pop-state)
  endif()
  target_link_libraries(kelso_engine PRIVATE ${icu})
else()
  set_source_files_properties(${decoding_sources} PROPERTIES HEADER_FILE_ONLY ON)
endif()

include(install.cmake)
