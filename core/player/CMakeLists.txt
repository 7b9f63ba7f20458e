pkg_check_modules(PLAYER REQUIRED IMPORTED_TARGET sdl2 SDL2_image SDL2_ttf>=2.20 epoxy)

file(GLOB sources CONFIGURE_DEPENDS *.c)

# The core exports only its public API, so the player has its own copy of the arrays and maps.
add_library(tumble_player SHARED ${sources} ../base/map.c ../base/memory.c)
target_include_directories(tumble_player PRIVATE ..)
target_link_libraries(tumble_player PRIVATE tumble PkgConfig::PLAYER m ${CMAKE_DL_LIBS})
set_target_properties(tumble_player PROPERTIES BUILD_RPATH_USE_ORIGIN ON)
