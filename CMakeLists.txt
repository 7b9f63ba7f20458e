cmake_minimum_required(VERSION 3.20)
project(tumble VERSION 0.1.0 DESCRIPTION "Lua game runtime with 2D and 3D physics" LANGUAGES C CXX)

option(TUMBLE_WERROR "Treat compiler warnings as errors" OFF)
option(TUMBLE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(TUMBLE_SANITIZE_THREADS "Build with ThreadSanitizer, which suits only the C tests" OFF)
option(TUMBLE_FUZZ "Build the fuzz targets; needs clang" OFF)
option(TUMBLE_TESTS "Build the C tests" ON)
set(TUMBLE_DEJAVU /usr/share/fonts/truetype/dejavu CACHE PATH "The folder of DejaVuSans.ttf, the default font")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The kernel relies on its short loops being unrolled.
string(REPLACE -O2 -O3 CMAKE_C_FLAGS_RELWITHDEBINFO "${CMAKE_C_FLAGS_RELWITHDEBINFO}")

# Fused multiply-adds would make results depend on the instruction set.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno)
add_compile_definitions(_XOPEN_SOURCE=700)
if(TUMBLE_WERROR)
  add_compile_options(-Werror)
endif()
if(TUMBLE_SANITIZE)
  # Instrumented code takes longer to optimise further than the tests would gain.
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(TUMBLE_SANITIZE_THREADS)
  add_compile_options(-O1 -fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()
if(TUMBLE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(PkgConfig REQUIRED)
include(cmake/maths.cmake)
include(cmake/luajit.cmake)

# The program finds its libraries and Lua modules in this folder, beside itself.
set(TUMBLE_RUNTIME ${CMAKE_BINARY_DIR}/runtime)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${TUMBLE_RUNTIME})
# Once installed, the two lie in this folder of the prefix.
include(GNUInstallDirs)
set(TUMBLE_HOME ${CMAKE_INSTALL_LIBDIR}/tumble)

add_subdirectory(core)
add_subdirectory(editor/shim)
add_subdirectory(bindings)
add_subdirectory(packaging)
if(TUMBLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
