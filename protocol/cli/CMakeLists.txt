set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)

# The argument parser and the progress line, which the trainer shares.
add_library(kelso_cli STATIC command_line.cpp progress_line.cpp)
target_link_libraries(kelso_cli PUBLIC kelso_engine kelso_fmt
                                PRIVATE Boost::program_options)

# commands/NAME.cpp defines NAME_command(), and so becomes `kelso NAME`.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
list(TRANSFORM commands REPLACE ".*/(.*)\\.cpp$" "Command \\1_command()" OUTPUT_VARIABLE declarations)
list(TRANSFORM commands REPLACE ".*/(.*)\\.cpp$" "\\1_command()" OUTPUT_VARIABLE calls)
list(JOIN calls ", " calls)
configure_file(all_commands.cpp.in all_commands.cpp @ONLY)

add_executable(kelso main.cpp ${commands} ${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp)
target_link_libraries(kelso PRIVATE kelso_cli kelso_protocol)
install(TARGETS kelso)
if(MINGW)
  # wmain, and as much stack as a thread has on Linux.
  target_link_options(kelso PRIVATE -municode LINKER:--stack,8388608)
endif()
