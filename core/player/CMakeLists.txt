pkg_check_modules(PLAYER REQUIRED IMPORTED_TARGET sdl2 freetype2)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS shaders/*.glsl)
set(embed ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake)
add_custom_command(
  OUTPUT shaders.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/shaders -DOUTPUT=shaders.c -P ${embed}
  DEPENDS ${shaders} ${embed}
  VERBATIM)

# The core exports only its public API, so the player has its own copy of the arrays, maps and maths.
add_library(tumble_player SHARED ${sources} shaders.c ../base/map.c ../base/maths/maths.c ../base/memory.c)
target_include_directories(tumble_player PRIVATE ..)
target_link_libraries(tumble_player PRIVATE tumble PkgConfig::PLAYER tumble_libm)
set_target_properties(tumble_player PROPERTIES BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH "$ORIGIN/../..")
# Some of its libraries leak if they are unloaded.
if(NOT WIN32)
  target_link_options(tumble_player PRIVATE -Wl,-z,nodelete)
endif()
# The encoder shifts bits out of an int.
set_source_files_properties(stb_image_write.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=undefined)
