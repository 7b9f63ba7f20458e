-- The engine of a game that is packed for Windows, which is copied from Tumble for Windows.
local addResources = require "tumble.cli.pack.resources"
local assets = require "tumble.ffi.assets"
local build = require "tumble.build"
local copyModules = require "tumble.cli.pack.modules"
local files = require "tumble.util.files"
local path = require "pl.path"
local progressFile = require "tumble.progress.file"
local terms = require("tumble.cli.pack.terms").windows
local tumble = require "tumble"
local writeLicences = require "tumble.cli.pack.licences"

local ICON_SIDES = { 16, 32, 48, 256 }

-- Each file, and the packages that are in it. The compiler's own libraries are in all.
local CONTENTS = {
  { "lua51.dll", "luajit2 musl mingw-w64-common gcc-mingw-w64-base" },
  {
    "runtime/libtumble.dll",
    "chipmunk ode qhull recastnavigation cjson expat libz-mingw-w64 libzstd libogg libvorbis libstb harfbuzz",
  },
  { "runtime/libtumble_heap.dll", "" },
  { "runtime/libtumble_player.dll", "" },
  { "runtime/SDL2.dll", "libsdl2" },
  { "runtime/libfreetype.dll", "freetype" },
  { "runtime/libexif.dll", "libexif" },
  { "runtime/libfribidi.dll", "fribidi" },
  { "runtime/libunistring.dll", "libunistring" },
  { "runtime/libsndfile.dll", "libsndfile flac opus" },
  { "fonts/DejaVuSans.ttf", "fonts-dejavu-core" },
  { "fonts/DejaVuSans-Bold.ttf", "fonts-dejavu-core" },
}

local MISSING = [[
there is no Tumble for Windows in %s.
Run `./dev windows` in Tumble's clone, and then `./dev install` again if this copy is installed.
Or unpack the zip that `./dev package --windows` makes, and name its folder in TUMBLE_WINDOWS.]]

---@return string folder of Tumble for Windows
local function home()
  local own = path.dirname(tumble.program)
  return build.system == "windows" and own or os.getenv("TUMBLE_WINDOWS") or own .. "/windows"
end

local function prepare()
  local facts = home() .. "/runtime/tumble/build.lua"
  if not path.isfile(home() .. "/runtime/play.exe") then error(MISSING:format(home()), 0) end
  local version = files.read(facts):match('version = "(.-)"')
  if version ~= build.version then
    error(
      ("%s has Tumble %s, and this is %s; run ./dev windows again"):format(home(), version, build.version),
      0
    )
  end
end

---@param name string of one file or folder
---@return boolean
local function isForbidden(name)
  local stem = name:lower():match("^[^.]*")
  local isDevice = (" con prn aux nul "):find(" " .. stem .. " ", 1, true)
    or stem:find("^com%d$")
    or stem:find("^lpt%d$")
  return (isDevice or name:find('[%c<>:"|?*\\]') or name:find("[. ]$")) ~= nil
end

---@param game tumble.PackedGame
---@return string[] faults
local function faultsOf(game)
  local faults, byLowerCase = {}, {}
  for _, file in ipairs(game.files) do
    local twin, forbidden = byLowerCase[file:lower()], nil
    byLowerCase[file:lower()] = file
    for name in file:gmatch("[^/]+") do
      forbidden = forbidden or isForbidden(name) and name
    end
    if twin then
      table.insert(faults, ('%s:1: Windows would take it for "%s"; rename one of them'):format(file, twin))
    end
    if forbidden then
      table.insert(faults, ('%s:1: Windows does not allow the name "%s"; rename it'):format(file, forbidden))
    end
  end
  local saveFolder = game.world.game.saveFolder
  if saveFolder and isForbidden(saveFolder) then
    table.insert(faults, ('game.json:1: saveFolder: Windows does not allow the name "%s"'):format(saveFolder))
  end
  return faults
end

---@param world tumble.Game
---@return tumble.ProgramLooks
local function looksOf(world)
  local icons, image = {}, world.game.icon and assets.image(world, world.game.icon)
  for i, side in ipairs(image and ICON_SIDES or {}) do
    icons[i] =
      { side = side, pixels = assets.icon(image, side) or error(world.game.icon .. " cannot be decoded", 0) }
  end
  return {
    title = world.game.title or "Tumble",
    saveFolder = progressFile.folderOf(world),
    icons = icons,
    manifest = files.read(home() .. "/runtime/manifest.xml"),
  }
end

---@param into string
---@param game tumble.PackedGame
local function addEngine(into, game)
  local from, borrowed = home(), {}
  for _, row in ipairs(CONTENTS) do
    local file = row[1]
    -- Windows looks for a program's own DLLs only beside it.
    files.copy(from .. "/" .. file, into .. (file:find("/") and "/engine/" or "/") .. file)
    for name in (row[2] or ""):gmatch("%S+") do
      local notices = ("%s/licences/%s.txt"):format(from, name)
      local source = files.read(notices):match("[^\n]*")
      table.insert(
        borrowed,
        { file = path.basename(file), licence = terms[name], name = name, notices = notices, source = source }
      )
    end
  end
  copyModules(from .. "/runtime", into .. "/engine/runtime")
  writeLicences(into .. "/licences", from .. "/runtime/LICENSE", from .. "/licences/common", borrowed)
  files.write(into .. "/play.exe", addResources(files.read(from .. "/runtime/play.exe"), looksOf(game.world)))
end

---@type tumble.PackTarget
return { program = "play.exe", prepare = prepare, faultsOf = faultsOf, addEngine = addEngine }
