# The headers here say what Tumble needs of an operating system, and a folder for each system supplies it.
set(system posix)
file(GLOB sources CONFIGURE_DEPENDS ${system}/*.c)
list(FILTER sources EXCLUDE REGEX "/process\\.c$")
target_sources(tumble_objects PRIVATE ${sources})
target_link_libraries(tumble_objects PUBLIC ${CMAKE_DL_LIBS} pthread)

# The program needs this to find the library.
add_library(tumble_process OBJECT ${system}/process.c)
target_include_directories(tumble_process PUBLIC ..)
