# tumble_fuzzer(NAME FIRST_FILE SOURCE...): FIRST_FILE is the path in the game that an input's first part takes.
function(tumble_fuzzer name first_file)
  add_executable(fuzz_${name} ${ARGN})
  target_compile_definitions(
    fuzz_${name} PRIVATE FIRST_FILE="${first_file}" GAME="${PROJECT_SOURCE_DIR}/tests/fixtures/version_1"
                         RUNTIME="${TUMBLE_RUNTIME}" SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/${name}.lua")
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  # Other builds have them only so that the linter knows their flags.
  if(NOT TUMBLE_FUZZ)
    set_target_properties(fuzz_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

tumble_fuzzer(outline "" outline.c)
tumble_fuzzer(scene scenes/main.json game.c mutate.c)
tumble_fuzzer(aseprite art/hero.json game.c mutate.c)
tumble_fuzzer(state "" state.c mutate.c)
tumble_fuzzer(gltf a.gltf mesh.c mutate.c)
tumble_fuzzer(obj a.obj mesh.c mutate.c)
tumble_fuzzer(tiled maps/yard.tmj lua.c mutate.c)
tumble_fuzzer(recording "" lua.c mutate.c)
tumble_fuzzer(saved_game "" lua.c mutate.c)

foreach(name outline scene aseprite state gltf obj)
  target_link_libraries(fuzz_${name} PRIVATE tumble_objects)
endforeach()
foreach(name tiled recording saved_game)
  target_link_libraries(fuzz_${name} PRIVATE LuaJIT)
  add_dependencies(fuzz_${name} tumble_program)
endforeach()
