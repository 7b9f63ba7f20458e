pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(ODE REQUIRED IMPORTED_TARGET ode)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
pkg_check_modules(QHULL REQUIRED IMPORTED_TARGET qhull_r)
pkg_check_modules(FORMATS REQUIRED IMPORTED_TARGET expat zlib libzstd freetype2 libexif sndfile vorbis vorbisfile)
pkg_check_modules(TYPE REQUIRED IMPORTED_TARGET harfbuzz fribidi)
foreach(name Recast Detour DetourCrowd)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  list(PREPEND recast_libraries ${${name}_LIBRARY})
endforeach()
find_library(UNISTRING_LIBRARY unistring REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.c assets/*.c world/*.c features/*.c scene/*.c physics/*.c
     providers/*.c view/*.c)
file(GLOB recast_sources CONFIGURE_DEPENDS physics/navigation/recast/*.cpp)
list(FILTER sources EXCLUDE REGEX "/base/maths/libm\\.c$")

# The tests link these objects directly, to reach what the shared library hides.
add_library(tumble_objects OBJECT ${sources})
target_include_directories(tumble_objects PUBLIC include .)
target_link_libraries(tumble_objects PUBLIC PkgConfig::CJSON PkgConfig::ODE PkgConfig::QHULL PkgConfig::FORMATS
                                            PkgConfig::TYPE ${UNISTRING_LIBRARY} ${CHIPMUNK_LIBRARY} INTERFACE tumble_libm)
target_sources(tumble_objects PRIVATE ${recast_sources})
target_link_libraries(tumble_objects PUBLIC ${recast_libraries})
set_source_files_properties(features/text/typesetter.c PROPERTIES COMPILE_DEFINITIONS TB_DEJAVU_FOLDER="${TUMBLE_DEJAVU}")
add_subdirectory(platform)

# The JPEG decoder shifts negative numbers.
set_source_files_properties(assets/stb_image.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=undefined)

# Unrolling what reads and writes files would only make every packed game larger.
if(CMAKE_BUILD_TYPE STREQUAL RelWithDebInfo AND NOT TUMBLE_SANITIZE AND NOT TUMBLE_SANITIZE_THREADS)
  file(GLOB_RECURSE file_sources CONFIGURE_DEPENDS assets/*.c scene/*.c)
  set_property(SOURCE ${file_sources} APPEND PROPERTY COMPILE_OPTIONS -O2)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  file(GLOB avx2_sources CONFIGURE_DEPENDS physics/solver/wide/*_avx2.c)
  set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS -mavx2)
  file(GLOB avx512_sources CONFIGURE_DEPENDS physics/solver/wide/*_avx512.c)
  set_source_files_properties(${avx512_sources} PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512dq;-mavx512vl")
endif()

add_library(tumble SHARED)
target_link_libraries(tumble PRIVATE tumble_objects)
target_include_directories(tumble PUBLIC include)
set_target_properties(tumble PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR})

add_subdirectory(player)
