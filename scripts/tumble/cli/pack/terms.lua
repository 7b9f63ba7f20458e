-- All that a packed game may carry from other projects, by the licence under which it is passed on. Where a project
-- offers several, this is the one chosen. None reaches the game: what is under the LGPL is a file of its own.

---@param namesByLicence table<string, string>
---@return table<string, string> licences by name
local function index(namesByLicence)
  local licences = {}
  for licence, names in pairs(namesByLicence) do
    for name in names:gmatch("%S+") do
      licences[name] = licence
    end
  end
  return licences
end

return {
  ---By file, without "lib", a version or an ending.
  linux = index {
    ["Bitstream-Vera"] = "DejaVuSans",
    ["BSD"] = "ccd FLAC ode ogg opus samplerate vorbis vorbisenc vorbisfile zstd",
    ["LGPL"] = "asyncns exif fribidi mp3lame mpg123 pulse pulsecommon sndfile unistring",
    ["MIT"] = "chipmunk cjson decor expat ffi luajit wayland Xcursor Xext Xfixes Xi xkbcommon Xrandr Xrender Xss",
    ["Qhull"] = "qhull_r",
    ["Zlib"] = "Detour DetourCrowd Recast SDL2",
  },
  ---By the Debian package that it is built from.
  windows = index {
    ["Bitstream-Vera"] = "fonts-dejavu-core",
    ["BSD"] = "flac libogg libvorbis libzstd ode opus",
    ["FTL"] = "freetype",
    ["GCC-exception"] = "gcc-mingw-w64-base",
    ["LGPL"] = "fribidi libexif libsndfile libunistring",
    ["MIT"] = "chipmunk cjson expat harfbuzz libstb luajit2 musl",
    ["Qhull"] = "qhull",
    ["Zlib"] = "libsdl2 libz-mingw-w64 recastnavigation",
    ["ZPL-2.1"] = "mingw-w64-common",
  },
}
