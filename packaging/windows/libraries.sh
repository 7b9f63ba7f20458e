#!/usr/bin/env bash
# Cross-builds the libraries that Tumble needs on Windows, from Debian's source packages, into FOLDER/prefix.
# usage: libraries.sh FOLDER
#
# A library is built again only when its function here changes. Those under the LGPL must stay DLLs, which a player
# can replace.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=$1
prefix=$cache/prefix
host=x86_64-w64-mingw32
cc=$host-gcc-posix
export TUMBLE_WINDOWS_PREFIX=$prefix

# Source packages, each after those that it needs.
packages=(musl luajit2 chipmunk ode qhull cjson libzstd expat libexif freetype libogg libvorbis flac opus
  libsndfile libstb libsdl2 imgui lua-filesystem lua-term fribidi libunistring harfbuzz recastnavigation)

# with_cmake FOLDER [OPTION...]
with_cmake() {
  cmake -S "$1" -B _build -G Ninja --toolchain "$root/cmake/mingw.cmake" -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" -DBUILD_SHARED_LIBS=OFF \
    -DBUILD_TESTING=OFF "${@:2}"
  cmake --build _build --parallel "$(nproc)"
  cmake --install _build --strip
}

# archive NAME FLAGS SOURCE...: makes libNAME.a, for a library whose own build does not serve.
archive() {
  mkdir -p _objects
  # shellcheck disable=SC2086
  printf '%s\n' "${@:3}" | xargs -P "$(nproc)" -I{} sh -c '"$@" -c "$0" -o "_objects/${0##*/}.o"' {} \
    $cc -O2 -DNDEBUG -ffp-contract=off -fno-math-errno -I"$prefix/include" $2
  rm -f "$prefix/lib/lib$1.a"
  $host-ar rcs "$prefix/lib/lib$1.a" _objects/*.o
  rm -r _objects
}

# dll NAME ARGUMENT...: the same, for libNAME.dll.
dll() {
  $cc -O2 -s -shared -static -I"$prefix/include" -o "$prefix/bin/lib$1.dll" "${@:2}" \
    -Wl,--out-implib,"$prefix/lib/lib$1.dll.a"
}

# headers FOLDER FILE...
headers() { install -D -m644 -t "$prefix/include/$1" "${@:2}"; }

# describe NAME VERSION LIBS [CFLAGS]: for pkg-config.
describe() {
  printf 'prefix=${pcfiledir}/../..\nName: %s\nDescription: %s\nVersion: %s\nLibs: -L${prefix}/lib %s\nCflags: %s\n' \
    "$1" "$1" "$2" "$3" "${4:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

# Only its maths, with the names that core/base/maths/libm.c calls.
build_musl() {
  mkdir _stubs
  printf '#define __LITTLE_ENDIAN 1234\n#define __BIG_ENDIAN 4321\n#define __BYTE_ORDER 1234\n' >_stubs/endian.h
  touch _stubs/features.h
  cp src/internal/libm.h arch/generic/fp_arch.h _stubs
  local unused='/([^/]*l|nearbyint.*|l*l[r].*|fmaf?|nanf?|nexttoward.*|[^/]*gamma.*|j[01n]f?|exp10f?|remainderf?)\.c$'
  # shellcheck disable=SC2046
  archive musl "-std=c99 -fno-builtin -I_stubs -Dhidden= -D__CRT__NO_INLINE -D_USE_MATH_DEFINES" \
    $(printf '%s\n' src/math/*.c | grep -Ev "$unused") src/math/x86_64/{sqrt,fabs}{,f}.c
  $host-nm --defined-only --extern-only "$prefix/lib/libmusl.a" | awk '$2 == "T" { print $3, "musl_" $3 }' | sort -u >_names
  $host-objcopy --redefine-syms=_names "$prefix/lib/libmusl.a"
}

# An archive, since Tumble links lua51.dll itself, with its own maths.
build_luajit2() {
  # Or math.log(8, 2) would not be 3.
  sed -i '/define LUAJIT_NO_LOG2/d' src/lj_arch.h
  make -C src -j"$(nproc)" HOST_CC=gcc CROSS=$host- CC=gcc-posix TARGET_SYS=Windows BUILDMODE=static \
    TARGET_CFLAGS=-DLUA_BUILD_AS_DLL libluajit.a jit/vmdef.lua
  cp src/libluajit.a "$prefix/lib/libluajit-5.1.a"
  $cc -shared -o lua51.dll -Wl,--whole-archive src/libluajit.a -Wl,--no-whole-archive,--out-implib,"$prefix/lib/liblua51.dll.a"
  headers luajit-2.1 src/{lua,lualib,lauxlib,luaconf,luajit}.h
  install -D -m644 -t "$prefix/share/luajit-2.1/jit" src/jit/*.lua
  install -D -m644 debian/copyright "$prefix/share/licenses/luajit/COPYRIGHT"
}

# Its own build would add -ffast-math. Tumble has a cpMessage of its own.
build_chipmunk() {
  rm src/cpHastySpace.c
  sed -i 's/^cpMessage(/cpUnusedMessage(/' src/chipmunk.c
  archive chipmunk "-std=gnu99 -Iinclude" src/*.c
  headers chipmunk include/chipmunk/*.h
}

build_ode() {
  sed -i 's/<Windows.h>/<windows.h>/' ode/src/threading_pool_win.cpp
  with_cmake . -DODE_DOUBLE_PRECISION=ON -DODE_WITH_{DEMOS,TESTS,OPCODE}=OFF
  describe ode 0.16 "-lode_doubles -lstdc++" -DdIDEDOUBLE
}

build_qhull() {
  archive qhull_r -Isrc src/libqhull_r/*.c
  headers libqhull_r src/libqhull_r/*.h
  describe qhull_r 8 -lqhull_r
}

build_recastnavigation() {
  local part
  for part in Recast Detour DetourCrowd; do
    archive $part "-I$part/Include -IDetour/Include -fno-builtin-sinf -fno-builtin-cosf" $part/Source/*.cpp
    headers recastnavigation $part/Include/*.h
  done
}

build_cjson() {
  archive cjson -DCJSON_HIDE_SYMBOLS cJSON.c
  headers cjson cJSON.h
  describe libcjson 1.7 -lcjson '-I${prefix}/include/cjson -DCJSON_HIDE_SYMBOLS'
}

build_libzstd() {
  archive zstd "-O1 -DZSTD_DISABLE_ASM -DZSTD_LEGACY_SUPPORT=0" lib/{common,compress,decompress}/*.c
  headers . lib/zstd{,_errors}.h
  describe libzstd 1.5 -lzstd
}

build_expat() {
  cd expat
  sed -i 's/^#cmakedefine XML_DTD$/& 1/' expat_config.h.cmake
  with_cmake . -DEXPAT_{SHARED_LIBS,BUILD_TOOLS,BUILD_EXAMPLES,BUILD_TESTS,BUILD_DOCS}=OFF
  describe expat 2.5 -lexpat -DXML_STATIC
}

build_libexif() {
  echo '#define GETTEXT_PACKAGE "libexif"' >config.h
  echo '#include <stdint.h>' >libexif/_stdint.h
  dll exif -I. libexif/*.c libexif/*/*.c
  headers libexif libexif/*.h
  describe libexif 0.6 -lexif
}

build_freetype() {
  with_cmake . -DBUILD_SHARED_LIBS=ON -DFT_DISABLE_{ZLIB,BZIP2,PNG,HARFBUZZ,BROTLI}=ON
}

build_harfbuzz() {
  archive harfbuzz "-O1 -fno-exceptions -fno-rtti -DHB_NO_MT -DHAVE_FREETYPE -I$prefix/include/freetype2" src/harfbuzz.cc
  headers harfbuzz src/hb*.h
  describe harfbuzz 6 "-lharfbuzz -lfreetype" '-I${prefix}/include/harfbuzz'
}

build_fribidi() {
  cp /usr/include/fribidi/fribidi-config.h lib
  dll fribidi -Ilib -DHAVE_{STDLIB_H,STRING_H,MEMMOVE,MEMSET,STRINGIZE} -DSTDC_HEADERS -DFRIBIDI_LIB_STATIC lib/*.c
  headers fribidi lib/fribidi*.h
  describe fribidi 1 -lfribidi '-I${prefix}/include/fribidi -DFRIBIDI_LIB_STATIC'
}

# Only its line breaking. The headers that its build would make are the same as this machine's.
build_libunistring() {
  headers . /usr/include/uni{lbrk,types,str}.h
  headers unistring /usr/include/unistring/*.h
  touch config.h
  dll unistring -DIN_LIBUNISTRING -I. -iquote lib lib/unilbrk/{lbrktables,u{8,32}-possible-linebreaks}.c lib/unistr/u8-mbtouc-unsafe-aux.c
}

build_libogg() { with_cmake . -DINSTALL_DOCS=OFF; }

build_libvorbis() {
  with_cmake .
  describe vorbisfile 1.3 "-lvorbisfile -lvorbis -logg"
}

# libsndfile reads Ogg only if it has this and Opus too.
build_flac() {
  with_cmake . -DBUILD_{CXXLIBS,PROGRAMS,EXAMPLES,DOCS}=OFF -D{INSTALL_MANPAGES,WITH_ASM,WITH_STACK_PROTECTOR,WITH_FORTIFY_SOURCE}=OFF
}

build_opus() {
  ./configure --host=$host CC=$cc CFLAGS=-O1 --prefix="$prefix" \
    --disable-{shared,doc,extra-programs,intrinsics,stack-protector,hardening,maintainer-mode}
  make -j"$(nproc)" install
}

build_libsndfile() {
  with_cmake . -DBUILD_SHARED_LIBS=ON -DBUILD_{PROGRAMS,EXAMPLES,REGTEST}=OFF -DENABLE_{MPEG,CPACK}=OFF \
    -DINSTALL_MANPAGES=OFF -DCMAKE_C_STANDARD_LIBRARIES=-lssp -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG -DFLAC__NO_DLL"
  grep -q '#define HAVE_EXTERNAL_XIPH_LIBS 1' _build/src/config.h
  describe sndfile 1.2 -lsndfile
}

build_libstb() {
  headers stb stb_*.h
  describe stb 0 ""
}

build_libsdl2() {
  with_cmake . -DSDL_SHARED=ON -DSDL_{STATIC,TEST,RENDER_D3D,VULKAN,OPENGLES,OFFSCREEN}=OFF -DSDL2_DISABLE_SDL2MAIN=ON
  describe sdl2 2.26 -lSDL2 '-I${prefix}/include/SDL2 -DSDL_MAIN_HANDLED'
}

build_imgui() {
  archive imgui -I. imgui{,_draw,_tables,_widgets}.cpp backends/imgui_impl_opengl3.cpp
  headers imgui ./*.h
  headers imgui/backends backends/imgui_impl_opengl3.h
  describe imgui 1.86 "-limgui -limm32" '-I${prefix}/include/imgui'
}

# lua_module NAME SOURCE
lua_module() {
  mkdir -p "$(dirname "$prefix/lib/lua/$1")"
  $cc -O2 -s -shared -static -I"$prefix/include/luajit-2.1" -o "$prefix/lib/lua/$1.dll" "$2" "$prefix/lib/liblua51.dll.a"
}

build_lua-filesystem() { lua_module lfs src/lfs.c; }
build_lua-term() { lua_module term/core core.c; }

# apt, with lists of its own that name the sources of whichever Debian archive this machine uses.
source_apt() {
  "$1" -o Dir::Etc::SourceList="$cache/apt/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$cache/apt/lists" \
    -o Dir::Cache="$cache/apt" -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

list_sources() {
  mkdir -p "$cache/apt/lists/partial"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' 'Identifier: Packages' \
    'Component: main' | sort -u >"$cache/apt/sources.list"
  if [[ ! -s $cache/apt/sources.list ]]; then
    echo "dev: apt lists no Debian archive. This needs Debian; there, run apt-get update and try again" >&2
    exit 1
  fi
  source_apt apt-get update -qq
}

# A mirror may list an update before it holds it, so this takes the newest version that it does hold.
unpack() {
  local version
  for version in $(source_apt apt-cache madison "$1" | awk '/Sources$/ { print $3 }' | sort -urV); do
    source_apt apt-get source -qq "$1=$version" && cd ./*/ && return
  done
  return 1
}

# The first line of a library's licence names its source.
build() {
  unpack "$1"
  { dpkg-parsechangelog | awk '/^(Source|Version):/ { print $2 }' | xargs; cat debian/copyright; } >"$prefix/share/sources/$1.txt"
  "build_$1"
}

mkdir -p "$prefix"/{bin,include,lib/pkgconfig,share/sources} "$cache/built"
exec 9>"$cache/lock"
flock 9

# Debian has this one ready built. Only its archive is taken, as Windows has no zlib1.dll.
cp -u /usr/$host/lib/libz.a "$prefix/lib"
cp -u /usr/$host/include/{zlib,zconf}.h "$prefix/include"
[[ -f $prefix/lib/pkgconfig/zlib.pc ]] || describe zlib 1.2 -lz

# These are taken as Debian builds them.
for package in libz-mingw-w64 mingw-w64-common gcc-mingw-w64-base fonts-dejavu-core \
  lua-{busted,cliargs,dkjson,luassert,mediator,penlight,say}; do
  # shellcheck disable=SC2016
  dpkg-query -W -f '${source:Package} ${source:Version}\n' $package | cat - /usr/share/doc/$package/copyright >"$cache/draft"
  cmp -s "$cache/draft" "$prefix/share/sources/$package.txt" || mv "$cache/draft" "$prefix/share/sources/$package.txt"
done

has_lists=false
for package in "${packages[@]}"; do
  [[ $(cat "$cache/built/$package" 2>/dev/null) != "$(declare -f "build_$package")" ]] || continue
  $has_lists || list_sources
  has_lists=true
  echo "dev: building $package for Windows" >&2
  work=$cache/work
  rm -rf "$work"
  mkdir "$work"
  # In the background, since a command whose status is tested would go on past a failure.
  (
    cd "$work"
    build "$package"
  ) &>"$cache/log" &
  if ! wait $!; then
    tail -n 30 "$cache/log" >&2
    echo "dev: $package could not be built; the whole log is $cache/log" >&2
    exit 1
  fi
  declare -f "build_$package" >"$cache/built/$package"
  rm -rf "$work"
done
