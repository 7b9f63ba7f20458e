# Makes the target tumble_libm, which gives a binary the functions of core/base/maths/libm.h. They are musl's, which has one
# plain version of each for every processor.
set(header ${PROJECT_SOURCE_DIR}/core/base/maths/libm.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} lists)
string(REGEX MATCHALL "X\\((double|float), [a-z0-9]+" flags "${lists}")
# The compiler would round a constant's result by itself, and whether it sees one depends on how far it optimises.
list(TRANSFORM flags REPLACE ".* " -fno-builtin-)
add_compile_options(${flags})

if(WIN32)
  find_library(renamed musl REQUIRED)
else()
  find_file(MUSL_ARCHIVE libc.a NO_DEFAULT_PATH
            PATHS /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-musl /usr/lib/musl/lib /usr/${CMAKE_SYSTEM_PROCESSOR}-linux-musl/lib64)
  if(NOT MUSL_ARCHIVE)
    message(FATAL_ERROR "Tumble takes its maths from musl. Install musl-dev, or give its libc.a as -DMUSL_ARCHIVE=FILE.")
  endif()
  # Under other names, none of the rest of it can be taken for the system's C library.
  set(renamed ${CMAKE_BINARY_DIR}/libmusl.a)
  if(${MUSL_ARCHIVE} IS_NEWER_THAN ${renamed})
    execute_process(COMMAND ${CMAKE_OBJCOPY} --prefix-symbols=musl_ ${MUSL_ARCHIVE} ${renamed} COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${CMAKE_OBJCOPY} --redefine-sym musl__GLOBAL_OFFSET_TABLE_=_GLOBAL_OFFSET_TABLE_ ${renamed}
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
endif()

add_library(tumble_libm_objects OBJECT ${PROJECT_SOURCE_DIR}/core/base/maths/libm.c)
target_include_directories(tumble_libm_objects PRIVATE ${PROJECT_SOURCE_DIR}/core)
add_library(tumble_libm INTERFACE)
target_sources(tumble_libm INTERFACE $<TARGET_OBJECTS:tumble_libm_objects>)
target_link_libraries(tumble_libm INTERFACE ${renamed} m)
target_link_options(tumble_libm INTERFACE -Wl,--exclude-libs,libmusl.a)
