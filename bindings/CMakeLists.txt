pkg_check_modules(LUAJIT REQUIRED IMPORTED_TARGET luajit)

add_executable(tumble_program main.c)
set_target_properties(tumble_program PROPERTIES OUTPUT_NAME tumble RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_libraries(tumble_program PRIVATE PkgConfig::LUAJIT)
add_dependencies(tumble_program tumble tumble_player)

# Links rather than copies, so that an edit to the runtime needs no build.
foreach(layer bindings scripts)
  file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/${layer}
       ${PROJECT_SOURCE_DIR}/${layer}/*.lua)
  foreach(module ${modules})
    get_filename_component(folder ${TUMBLE_RUNTIME}/${module} DIRECTORY)
    file(MAKE_DIRECTORY ${folder})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${layer}/${module} ${TUMBLE_RUNTIME}/${module} SYMBOLIC)
  endforeach()
endforeach()

# Makes the module tumble.declarations.NAME from core/include/tumble/NAME.h.
function(tumble_declare name)
  set(include ${PROJECT_SOURCE_DIR}/core/include)
  set(script ${PROJECT_SOURCE_DIR}/cmake/ffi_declarations.cmake)
  set(output ${TUMBLE_RUNTIME}/tumble/declarations/${name}.lua)
  file(GLOB headers CONFIGURE_DEPENDS ${include}/tumble/*.h)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_C_COMPILER} -DINCLUDE=${include}
            -DHEADER=${include}/tumble/${name}.h -DOUTPUT=${output} -P ${script}
    DEPENDS ${headers} ${script}
    VERBATIM)
  target_sources(tumble_program PRIVATE ${output})
endfunction()

tumble_declare(tumble)
tumble_declare(player)
