# Lays out the build folder as the whole tool for Windows, which CPack zips as it is.
enable_language(RC)
set(prefix ${TUMBLE_WINDOWS_PREFIX})

add_library(tumble_manifest OBJECT manifest.rc)
set_target_properties(tumble_manifest PROPERTIES COMPILE_OPTIONS "" INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR})
set_source_files_properties(manifest.rc PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/manifest.xml)
target_link_libraries(tumble_program PRIVATE tumble_manifest)
target_link_libraries(tumble_heap PRIVATE LuaJIT)

# `tumble pack` gives a copy of this the game's icon and title, and the manifest.
add_executable(tumble_play WIN32 ${PROJECT_SOURCE_DIR}/bindings/main.c ${PROJECT_SOURCE_DIR}/core/platform/windows/play.c)
set_target_properties(tumble_play PROPERTIES OUTPUT_NAME play)
target_link_libraries(tumble_play PRIVATE tumble_process LuaJIT)
target_link_options(tumble_play PRIVATE -Wl,--wrap=main)

# Copies FILE to PLACE in the build folder, and installs it there.
function(tumble_bundle file place)
  configure_file(${file} ${CMAKE_BINARY_DIR}/${place} COPYONLY)
  cmake_path(GET place PARENT_PATH folder)
  install(FILES ${CMAKE_BINARY_DIR}/${place} DESTINATION ./${folder})
endfunction()

# The same for each file below FOLDER that matches a pattern.
function(tumble_bundle_all folder place)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB_RECURSE files FOLLOW_SYMLINKS RELATIVE ${folder} ${ARGN})
  if(NOT files)
    message(FATAL_ERROR "There is no ${ARGN}. ./dev windows installs all that is needed.")
  endif()
  foreach(file ${files})
    tumble_bundle(${folder}/${file} ${place}/${file})
  endforeach()
endfunction()

tumble_bundle(manifest.xml runtime/manifest.xml)
tumble_bundle_all(${prefix}/bin runtime *.dll)
tumble_bundle_all(${TUMBLE_DEJAVU} fonts DejaVuSans.ttf DejaVuSans-Bold.ttf)

# busted and what it needs. Its modules in Lua are the same on every system.
set(modules /usr/share/lua/5.1)
foreach(name busted cliargs luassert pl say term)
  tumble_bundle_all(${modules}/${name} lua/${name} *.lua)
endforeach()
foreach(name busted cliargs dkjson luassert mediator)
  if(EXISTS ${modules}/${name}.lua)
    tumble_bundle(${modules}/${name}.lua lua/${name}.lua)
  endif()
endforeach()
tumble_bundle_all(${prefix}/lib/lua lua *.dll)
tumble_bundle(system.lua lua/system.lua)

tumble_bundle_all(${prefix}/share/sources licences *.txt)
tumble_bundle_all(/usr/share/common-licenses licences/common *)

install(TARGETS tumble_program LuaJIT RUNTIME DESTINATION .)
install(TARGETS tumble tumble_player tumble_ui tumble_play RUNTIME DESTINATION runtime)
install(TARGETS tumble_heap DESTINATION runtime)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION . RENAME LICENSE.txt)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/demos ${PROJECT_SOURCE_DIR}/scenes DESTINATION .)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME tumble-${PROJECT_VERSION}-windows)
set(CPACK_STRIP_FILES ON)
include(CPack)
