# The toolchain for 64-bit Windows. TUMBLE_WINDOWS_PREFIX, in the environment, is where packaging/windows/libraries.sh
# has put the libraries.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

set(TUMBLE_WINDOWS_PREFIX $ENV{TUMBLE_WINDOWS_PREFIX} CACHE PATH "The prefix of the libraries for Windows")
set(CMAKE_FIND_ROOT_PATH ${TUMBLE_WINDOWS_PREFIX})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} ${TUMBLE_WINDOWS_PREFIX}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")

foreach(language C CXX)
  set(CMAKE_${language}_FLAGS_INIT "-isystem \"${TUMBLE_WINDOWS_PREFIX}/include\" -ffp-contract=off")
endforeach()
# The compiler's own libraries go into each file, so that they need no DLLs.
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-static -Wl,--no-insert-timestamp")
endforeach()
