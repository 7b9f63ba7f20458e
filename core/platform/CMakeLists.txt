# The headers here say what Tumble needs of an operating system, and a folder for each system supplies it.
file(GLOB sources CONFIGURE_DEPENDS ${TUMBLE_PLATFORM}/*.c)
list(FILTER sources EXCLUDE REGEX "/(process|play)\\.c$")
target_sources(tumble_objects PRIVATE ${sources})
if(NOT WIN32)
  target_link_libraries(tumble_objects PUBLIC ${CMAKE_DL_LIBS} pthread)
endif()

# The program needs this to find the library.
add_library(tumble_process OBJECT ${TUMBLE_PLATFORM}/process.c)
target_include_directories(tumble_process PUBLIC ..)
