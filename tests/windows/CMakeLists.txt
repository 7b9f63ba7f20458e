# These expect wine to be ready, as with_wine makes it.
file(GLOB_RECURSE specs CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests/spec/*_spec.lua
     ${PROJECT_SOURCE_DIR}/demos/*_spec.lua)
# These two read the project's own text, which is the same on every system.
list(FILTER specs EXCLUDE REGEX "/(docs|layers)_spec")
foreach(spec ${specs})
  add_test(NAME ${spec} COMMAND wine $<TARGET_FILE:tumble_program> test ${spec} --exclude-tags=linux
           --helper=${CMAKE_CURRENT_SOURCE_DIR}/without_linux.lua WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# The program for Linux runs these, and calls wine itself.
file(GLOB specs CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *_spec.lua)
foreach(spec ${specs})
  add_test(NAME ${spec} COMMAND ${PROJECT_SOURCE_DIR}/build/tumble test ${spec} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${spec} PROPERTIES COST 100)
endforeach()
