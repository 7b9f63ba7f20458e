# Finds LuaJIT, and refuses one that miscompiles `pairs`. It makes the target LuaJIT, and sets LUAJIT_MODULES to the
# folder of its jit/*.lua and LUAJIT_LICENCE to its licence. Either of those two may be missing.
set(TUMBLE_LUAJIT "" CACHE PATH "The prefix of the LuaJIT to link; by default the one in .deps/, or the system's")

set(prefix "${TUMBLE_LUAJIT}")
if(NOT prefix AND EXISTS ${PROJECT_SOURCE_DIR}/.deps/luajit/usr)
  set(prefix ${PROJECT_SOURCE_DIR}/.deps/luajit/usr)
elseif(NOT prefix)
  pkg_get_variable(prefix luajit prefix)
endif()

# The archive is preferred, so that the program runs the very code that was checked, wherever it is taken.
unset(LUAJIT_LIBRARY CACHE)
unset(LUAJIT_HEADERS CACHE)
set(only_there NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
find_library(LUAJIT_LIBRARY NAMES libluajit-5.1.a luajit-5.1 PATHS ${prefix}
             PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib ${only_there})
find_path(LUAJIT_HEADERS luajit.h PATHS ${prefix} PATH_SUFFIXES include/luajit-2.1 ${only_there})
set(advice "Run ./dev build, which unpacks a good one in .deps/ on Debian and leaves the system's alone, or give the \
prefix of a LuaJIT 2.1 from 2023 or later as -DTUMBLE_LUAJIT=PREFIX.")
if(NOT LUAJIT_LIBRARY OR NOT LUAJIT_HEADERS)
  message(FATAL_ERROR "There is no LuaJIT 2.1 under the prefix \"${prefix}\". ${advice}")
endif()
file(GLOB LUAJIT_MODULES ${prefix}/share/luajit-2.1*/jit)
file(GLOB LUAJIT_LICENCE ${prefix}/share/doc/libluajit*-dev/copyright ${prefix}/share/licenses/luajit/COPYRIGHT)

add_library(LuaJIT UNKNOWN IMPORTED)
set_target_properties(
  LuaJIT
  PROPERTIES IMPORTED_LOCATION ${LUAJIT_LIBRARY}
             INTERFACE_INCLUDE_DIRECTORIES ${LUAJIT_HEADERS}
             INTERFACE_LINK_LIBRARIES "m;${CMAKE_DL_LIBS}"
             # C modules, such as busted's, look for Lua's functions in the program.
             INTERFACE_LINK_OPTIONS "${CMAKE_EXE_EXPORTS_C_FLAG}")

# A version says nothing here: Debian 12 has a good LuaJIT and a faulty one, and both call themselves 2.1.0-beta3.
file(SHA256 ${LUAJIT_LIBRARY} digest)
if(NOT digest STREQUAL LUAJIT_CHECKED)
  set(checks ${CMAKE_CURRENT_LIST_DIR}/luajit)
  foreach(fault skipped_loop swapped_result)
    try_run(LUAJIT_STATUS LUAJIT_LINKS ${CMAKE_BINARY_DIR} ${checks}/run.c LINK_LIBRARIES LuaJIT
            COMPILE_OUTPUT_VARIABLE messages RUN_OUTPUT_VARIABLE output ARGS ${checks}/${fault}.lua)
    if(NOT LUAJIT_LINKS)
      message(FATAL_ERROR "${LUAJIT_LIBRARY} cannot be linked. ${advice}\n${messages}")
    elseif(NOT LUAJIT_STATUS EQUAL 0)
      message(FATAL_ERROR "${LUAJIT_LIBRARY} miscompiles `pairs`: it fails cmake/luajit/${fault}.lua. ${advice}\n${output}")
    endif()
  endforeach()
  set(LUAJIT_CHECKED ${digest} CACHE INTERNAL "The digest of the library that passed")
endif()

# Only so that the linter knows its flags.
add_executable(luajit_run EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/luajit/run.c)
target_link_libraries(luajit_run PRIVATE LuaJIT)
