# Installs the library with its public headers, which docs/library.md describes, and the headers
# that those include.
set(public_headers
  engine/engine.hpp
  engine/options.hpp
  engine/analysis/review.hpp
  engine/book/book.hpp
  engine/endgame/tablebase.hpp
  engine/games/game_files.hpp
  engine/games/game_reader.hpp
  engine/games/opening_names.hpp
  engine/games/query/game_search.hpp
  engine/notation/diagram.hpp
  engine/notation/fen.hpp
  engine/notation/move_text.hpp
  engine/notation/pdn/writer.hpp
  engine/platform/bus_errors.hpp
  engine/practice/coach.hpp
  engine/practice/finder.hpp
  engine/practice/puzzle_file.hpp
  engine/proof/checker.hpp
  engine/proof/proof_file.hpp
  engine/proof/solution.hpp
  engine/support/error.hpp
  engine/support/version.hpp)

set(installed "")
while(public_headers)
  list(POP_FRONT public_headers header)
  if(NOT header IN_LIST installed)
    list(APPEND installed ${header})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${PROJECT_SOURCE_DIR}/${header}
            DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kelso/${folder})
    file(STRINGS ${PROJECT_SOURCE_DIR}/${header} included REGEX "^#include \"")
    list(TRANSFORM included REPLACE ".*\"(.*)\".*" "\\1")
    list(APPEND public_headers ${included})
  endif()
endwhile()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kelso)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(kelso-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS kelso_engine EXPORT kelso-targets)
install(EXPORT kelso-targets NAMESPACE kelso:: DESTINATION ${package_folder})
configure_file(kelso-config.cmake kelso-config.cmake @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/kelso-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/kelso-config-version.cmake
        DESTINATION ${package_folder})
