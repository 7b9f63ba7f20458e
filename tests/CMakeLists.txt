add_subdirectory(core)
add_subdirectory(fuzz)

add_library(leak_checker OBJECT leak_checker.c)
if(TUMBLE_SANITIZE)
  target_link_libraries(tumble_program PRIVATE leak_checker)
endif()

# Each spec file is a test of its own, so that ctest can run them side by side.
file(GLOB_RECURSE specs CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} spec/*_spec.lua
     ${PROJECT_SOURCE_DIR}/demos/*_spec.lua)
# A sanitized build is never installed or packed.
if(NOT TUMBLE_SANITIZE)
  list(APPEND specs tests/release)
endif()
foreach(spec ${specs})
  add_test(NAME ${spec} COMMAND tumble_program test ${spec} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

if(NOT TUMBLE_SANITIZE)
  add_test(NAME pinned_without_fma COMMAND tumble_program test tests/spec/pinned_spec.lua
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(pinned_without_fma PROPERTIES ENVIRONMENT
                       "GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2;TUMBLE_KERNEL=baseline")
endif()
