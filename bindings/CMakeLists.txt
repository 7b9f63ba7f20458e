pkg_check_modules(LUAJIT REQUIRED IMPORTED_TARGET luajit)

add_executable(tumble_program main.c)
set_target_properties(tumble_program PROPERTIES OUTPUT_NAME tumble RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_libraries(tumble_program PRIVATE PkgConfig::LUAJIT)
add_dependencies(tumble_program tumble tumble_player tumble_ui)

# Puts the Lua modules of FOLDER in the runtime, under PACKAGE. They are links, so that an edit needs no build.
function(tumble_link_modules folder package)
  set(source ${PROJECT_SOURCE_DIR}/${folder})
  file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${source} ${source}/*.lua)
  foreach(module ${modules})
    get_filename_component(parent ${TUMBLE_RUNTIME}/${package}/${module} DIRECTORY)
    file(MAKE_DIRECTORY ${parent})
    file(CREATE_LINK ${source}/${module} ${TUMBLE_RUNTIME}/${package}/${module} SYMBOLIC)
  endforeach()
endfunction()

tumble_link_modules(bindings/tumble tumble)
tumble_link_modules(scripts/tumble tumble)
tumble_link_modules(editor editor)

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
endfunction()

tumble_declare(core/include/tumble tumble)
tumble_declare(core/include/tumble player)
tumble_declare(editor/shim ui)
