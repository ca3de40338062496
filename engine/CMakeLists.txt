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
  PUBLIC Threads::Threads PRIVATE $<BUILD_INTERFACE:kelso_fmt> $<BUILD_INTERFACE:Boost::headers>)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kelso)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(kelso-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS kelso_engine EXPORT kelso-targets)
install(EXPORT kelso-targets NAMESPACE kelso:: DESTINATION ${package_folder})
install(FILES kelso-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/kelso-config-version.cmake
        DESTINATION ${package_folder})
install(DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kelso
        FILES_MATCHING PATTERN "*.hpp")
