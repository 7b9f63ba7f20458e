# What a build for Windows does differently. packaging/windows/ has the rest.
set(TUMBLE_PLATFORM windows)
set(TUMBLE_HOME .)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${TUMBLE_RUNTIME})

# GCC cannot align the stack for AVX here, and spills to it as if it had.
add_compile_options(-Wa,-muse-unaligned-vector-move)
# Nothing here reads debugging information, and it slows the build.
add_compile_options(-g0)
# As much stack as Linux gives.
add_link_options(-Wl,--stack,8388608)
# `tumble pack` copies them as they are.
add_link_options(-s)

# C modules take Lua's functions from this DLL, so the program cannot have them inside itself.
find_library(LUAJIT_LIBRARY luajit-5.1 REQUIRED)
set(LUAJIT_HEADERS ${TUMBLE_WINDOWS_PREFIX}/include/luajit-2.1)
set(LUAJIT_MODULES ${TUMBLE_WINDOWS_PREFIX}/share/luajit-2.1/jit)
set(LUAJIT_LICENCE ${TUMBLE_WINDOWS_PREFIX}/share/licenses/luajit/COPYRIGHT)
add_library(LuaJIT SHARED)
target_link_libraries(LuaJIT PRIVATE -Wl,--whole-archive ${LUAJIT_LIBRARY} -Wl,--no-whole-archive tumble_libm)
target_include_directories(LuaJIT SYSTEM INTERFACE ${LUAJIT_HEADERS})
set_target_properties(LuaJIT PROPERTIES PREFIX "" OUTPUT_NAME lua51 RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
