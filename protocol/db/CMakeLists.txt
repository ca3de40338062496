# These are parts of the program, and no library has a use for them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(kelso PRIVATE ${sources})
