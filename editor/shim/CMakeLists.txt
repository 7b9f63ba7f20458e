pkg_check_modules(UI REQUIRED IMPORTED_TARGET imgui sdl2)

add_library(tumble_ui SHARED ui.cpp)
target_include_directories(tumble_ui PRIVATE ${PROJECT_SOURCE_DIR}/core/include)
target_link_libraries(tumble_ui PRIVATE PkgConfig::UI ${CMAKE_DL_LIBS})
