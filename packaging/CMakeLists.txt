# What `cmake --install` and CPack make. No installed file names the prefix, so that it can be moved.

# Installs LINK, which points at TARGET by a relative path. Both are paths from the prefix.
function(tumble_install_link link target)
  cmake_path(GET link PARENT_PATH folder)
  cmake_path(RELATIVE_PATH target BASE_DIRECTORY ${folder})
  cmake_path(GET link FILENAME name)
  file(CREATE_LINK ${target} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${folder})
endfunction()

install(TARGETS tumble_program DESTINATION ${TUMBLE_HOME})
install(TARGETS tumble_heap tumble_player tumble_ui DESTINATION ${TUMBLE_HOME}/runtime)
tumble_install_link(${CMAKE_INSTALL_BINDIR}/tumble ${TUMBLE_HOME}/tumble)

install(TARGETS tumble)
tumble_install_link(${TUMBLE_HOME}/runtime/libtumble.so ${CMAKE_INSTALL_LIBDIR}/libtumble.so.${PROJECT_VERSION_MAJOR})
# player.h and the two headers that it includes declare the player's library, which is the program's own.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/include/tumble TYPE INCLUDE REGEX "/(player|audio|devices)\\.h$" EXCLUDE)
file(RELATIVE_PATH up_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
string(REGEX REPLACE "/$" "" up_to_prefix ${up_to_prefix})
configure_file(tumble.pc.in tumble.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tumble.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/tumble.1)
file(GLOB commands CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/tumble/cli/commands/*.lua)
add_custom_command(
  OUTPUT ${manual}
  COMMAND tumble_program lua ${CMAKE_CURRENT_SOURCE_DIR}/man_page.lua ${manual}
  DEPENDS tumble_program man_page.lua ${commands}
  VERBATIM)
add_custom_target(tumble_man_page ALL DEPENDS ${manual})
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC PATTERN *.lua EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tumble project")
set(CPACK_PACKAGE_DESCRIPTION
    "Scenes are JSON, behaviours are Lua, and a C core simulates 2D and 3D behind\none API. This package has the player, the editor, the test runner and the\nC library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libgl1, libegl1, fonts-dejavu-core, lua-busted, lua-filesystem, lua-penlight, lua-dkjson")
include(CPack)
