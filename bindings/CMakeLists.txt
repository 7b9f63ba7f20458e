add_executable(tumble_program main.c)
set_target_properties(tumble_program PROPERTIES OUTPUT_NAME tumble RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_libraries(tumble_program PRIVATE tumble_process LuaJIT tumble_libm)
add_dependencies(tumble_program tumble tumble_heap tumble_player tumble_ui)

# A Lua module: it takes Lua's functions from whichever program loads it.
file(GLOB heap_sources CONFIGURE_DEPENDS heap/*.c)
add_library(tumble_heap MODULE ${heap_sources} ../core/base/memory.c ../core/base/sort.c)
target_sources(tumble_heap PRIVATE ../core/base/sketch.c)
target_include_directories(tumble_heap PRIVATE . ../core ../core/include)
target_include_directories(tumble_heap SYSTEM PRIVATE ${LUAJIT_HEADERS})

# Puts the files of FOLDER that match PATTERN in the runtime, under PLACE. In the build they are links, so that an
# edit needs no build.
function(tumble_add_to_runtime folder pattern place)
  set(source ${PROJECT_SOURCE_DIR}/${folder})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${source} ${source}/${pattern})
  foreach(file ${files})
    get_filename_component(parent ${place}/${file} DIRECTORY)
    file(MAKE_DIRECTORY ${TUMBLE_RUNTIME}/${parent})
    file(CREATE_LINK ${source}/${file} ${TUMBLE_RUNTIME}/${place}/${file} SYMBOLIC)
    install(FILES ${source}/${file} DESTINATION ${TUMBLE_HOME}/runtime/${parent})
  endforeach()
endfunction()

# A file that has moved leaves its link behind.
file(GLOB_RECURSE links ${TUMBLE_RUNTIME}/*.lua)
foreach(link ${links})
  if(NOT EXISTS ${link})
    file(REMOVE ${link})
  endif()
endforeach()

tumble_add_to_runtime(bindings/tumble *.lua tumble)
tumble_add_to_runtime(scripts/tumble *.lua tumble)
tumble_add_to_runtime(editor *.lua editor)
tumble_add_to_runtime(templates * templates)

# The profiler and the trace dumper must match the linked LuaJIT. They lie apart, where no other finds them.
file(REMOVE_RECURSE ${TUMBLE_RUNTIME}/luajit)
file(COPY ${LUAJIT_MODULES} DESTINATION ${TUMBLE_RUNTIME}/luajit)
file(MAKE_DIRECTORY ${TUMBLE_RUNTIME}/luajit)
foreach(licence ${LUAJIT_LICENCE})
  configure_file(${licence} ${TUMBLE_RUNTIME}/luajit/LICENSE COPYONLY)
endforeach()
install(DIRECTORY ${TUMBLE_RUNTIME}/luajit DESTINATION ${TUMBLE_HOME}/runtime)

# The notices of what is compiled into the libraries, for `tumble pack`.
foreach(package musl-dev libstb-dev)
  if(NOT WIN32 AND EXISTS /usr/share/doc/${package}/copyright)
    string(REGEX REPLACE "^lib|-dev$" "" name ${package})
    configure_file(/usr/share/doc/${package}/copyright ${TUMBLE_RUNTIME}/notices/${name} COPYONLY)
    install(FILES ${TUMBLE_RUNTIME}/notices/${name} DESTINATION ${TUMBLE_HOME}/runtime/notices)
  endif()
endforeach()

configure_file(build.lua.in ${TUMBLE_RUNTIME}/tumble/build.lua @ONLY)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${TUMBLE_RUNTIME}/LICENSE COPYONLY)
install(FILES ${TUMBLE_RUNTIME}/tumble/build.lua DESTINATION ${TUMBLE_HOME}/runtime/tumble)
install(FILES ${TUMBLE_RUNTIME}/LICENSE DESTINATION ${TUMBLE_HOME}/runtime)

# Makes the module tumble.declarations.NAME from FOLDER/NAME.h.
function(tumble_declare folder name)
  set(include ${PROJECT_SOURCE_DIR}/core/include)
  set(header ${PROJECT_SOURCE_DIR}/${folder}/${name}.h)
  set(script ${PROJECT_SOURCE_DIR}/cmake/ffi_declarations.cmake)
  set(output ${TUMBLE_RUNTIME}/tumble/declarations/${name}.lua)
  file(GLOB headers CONFIGURE_DEPENDS ${include}/tumble/*.h)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_C_COMPILER} -DINCLUDE=${include} -DHEADER=${header}
            -DOUTPUT=${output} -P ${script}
    DEPENDS ${header} ${headers} ${script}
    VERBATIM)
  target_sources(tumble_program PRIVATE ${output})
  install(FILES ${output} DESTINATION ${TUMBLE_HOME}/runtime/tumble/declarations)
endfunction()

tumble_declare(core/include/tumble tumble)
tumble_declare(core/include/tumble player)
tumble_declare(editor/shim ui)
