-- Makes a packed game's folder.
local Game = require "tumble.game"
local build = require "tumble.build"
local check = require "tumble.cli.check.game"
local files = require "tumble.util.files"
local importers = require "tumble.importers"
local libraries = require "tumble.cli.pack.libraries"
local library = require "tumble.ffi.library"
local licences = require "tumble.cli.pack.licences"
local path = require "pl.path"
local tumble = require "tumble"
local utils = require "pl.utils"

local PARTS = { "game", "engine", "licences", "play" }
local OWN_LIBRARIES = { "libtumble.so", "libtumble_heap.so", "libtumble_player.so" }
local OWN_MODULES = { "/tumble", "/luajit" }

local LAUNCHER = [[
#!/bin/sh
# Starts the game. It takes the options of `tumble run`.
here=$(dirname "$(readlink -f "$0")")
# This machine's graphics and sound drivers need its own copies of the libraries that they share with the game,
# so the spare ones come last. The loader itself fills in $ORIGIN.
system=/usr/lib/$(uname -m)-linux-gnu:/usr/lib64:/usr/lib
export LD_LIBRARY_PATH="\$ORIGIN/lib:${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$system:\$ORIGIN/lib/spare"
export LUA_PATH= LUA_CPATH= TUMBLE_DEJAVU="$here/engine/fonts"
exec "$here/engine/tumble" run "$here/game" --shipped "$@"
]]

---@param root string
---@param into string
---@return boolean hasMeshes
---@return string[] faults
local function copyGame(root, into)
  local world, hasMeshes, faults = Game._open { root = root, isInert = true }, false, {}
  for _, file in ipairs(files.list(root)) do
    if not file:find("^spec/") and not file:find("_spec%.lua$") then
      -- A link could give away any file of this machine. Scripts are trusted, and may be shared between games.
      local fault = not file:find("%.lua$") and world:_faultOfFile(file)
      if fault and fault:find("leaves the game") then
        faults[#faults + 1] = ("%s:1: %s"):format(file, fault)
      end
      files.copy(root .. "/" .. file, into .. "/" .. file)
      hasMeshes = hasMeshes or importers.kindOf(file) == "mesh"
    end
  end
  world:destroy()
  return hasMeshes, faults
end

---@param into string
---@param hasMeshes boolean
---@return string[] borrowed the files that came from the system
local function copyEngine(into, hasMeshes)
  local binaries, borrowed = { tumble.program }, {}
  local function borrow(file, place)
    files.copy(file, ("%s/%s/%s"):format(into, place, path.basename(file)))
    table.insert(borrowed, file)
  end
  files.copy(tumble.program, into .. "/tumble")
  for _, name in ipairs(OWN_LIBRARIES) do
    files.copy(library.folder .. "/" .. name, into .. "/runtime/" .. name)
    table.insert(binaries, library.folder .. "/" .. name)
  end
  for _, folder in ipairs(OWN_MODULES) do
    for _, file in ipairs(files.list(library.folder .. folder)) do
      files.copy(library.folder .. folder .. "/" .. file, into .. "/runtime" .. folder .. "/" .. file)
    end
  end
  borrow(build.dejavu .. "/DejaVuSans.ttf", "fonts")
  borrow(build.dejavu .. "/DejaVuSans-Bold.ttf", "fonts")
  for _, file in ipairs(libraries.neededBy(binaries, hasMeshes and build.assimp or nil)) do
    borrow(file, libraries.isSpare(file) and "lib/spare" or "lib")
  end
  return borrowed
end

---@param root string
---@param into string
---@return string[] faults
local function assemble(root, into)
  local hasMeshes, strays = copyGame(root, into .. "/game")
  if strays[1] then return strays end
  -- The copy is checked, and not the game, in case it needs something that was left out.
  local faults, warnings = check(into .. "/game", { isAlone = true })
  if warnings[1] then io.stderr:write(table.concat(warnings, "\n"), "\n") end
  if faults[1] then return faults end
  licences.write(into .. "/licences", copyEngine(into .. "/engine", hasMeshes))
  files.write(into .. "/play", LAUNCHER)
  if not utils.execute(utils.quote_arg { "chmod", "+x", into .. "/play", into .. "/engine/tumble" }) then
    error("the disk will not let a file be made executable", 0)
  end
  return faults
end

---@param output string as it was given
local function refuseIfInUse(output)
  if path.isfile(output) then error(output .. " is a file; name a new folder", 0) end
  if not path.isdir(output) or files.isPacked(output) then return end
  for _, name in ipairs(files.namesIn(output)) do
    if not name:find("^%.") then
      error(output .. " is not empty; name a new folder, or one that was packed before", 0)
    end
  end
end

---An earlier pack stays whole until the new one is. A wrong call, or a failure to write, is raised.
---@param game string its folder
---@param output string
---@return string[] faults of the game, which stop it from being packed
return function(game, output)
  local root, target = path.abspath(game):gsub("/game%.json$", ""), path.abspath(output)
  if not path.isfile(root .. "/game.json") then error(game .. " is not a folder with a game.json", 0) end
  if (root .. "/"):sub(1, #target + 1) == target .. "/" then
    error(("%s holds the game itself; name a new folder"):format(output), 0)
  end
  refuseIfInUse(output)
  local isNew, draft = not path.isdir(target), target .. "/.packing"
  files.remove(draft)
  local isDone, result = pcall(assemble, root, draft)
  local isPacked = isDone and not result[1]
  for _, part in ipairs(isPacked and PARTS or {}) do
    files.remove(target .. "/" .. part)
    assert(os.rename(draft .. "/" .. part, target .. "/" .. part))
  end
  files.remove(draft)
  if isNew and not isPacked then os.remove(target) end
  return isDone and result or error(result, 0)
end
