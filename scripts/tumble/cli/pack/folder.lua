-- Makes a packed game's folder.
local Game = require "tumble.game"
local check = require "tumble.cli.check.game"
local files = require "tumble.util.files"
local path = require "pl.path"
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"

-- Of either system, so that a pack for one replaces a pack for the other.
local PARTS = { "game", "engine", "licences", "play", "play.exe", "lua51.dll" }

---@class tumble.PackedGame
---@field files string[] from its folder
---@field world tumble.Game the copy, with its settings and no scene

---@class tumble.PackTarget
---@field program string that starts the game
---@field prepare fun() raises an error if this Tumble cannot pack for the system
---@field faultsOf fun(game: tumble.PackedGame): string[] what would fail only there
---@field addEngine fun(into: string, game: tumble.PackedGame) adds all but game/

---@param root string
---@param into string
---@return tumble.PackedGame game with no world yet
---@return string[] faults
local function copyGame(root, into)
  local world, game, faults = Game._open { root = root, isInert = true }, { files = {} }, {}
  for _, file in ipairs(files.list(root)) do
    if not file:find("^spec/") and not file:find("_spec%.lua$") then
      -- A link could give away any file of this machine. Scripts are trusted, and may be shared between games.
      local fault = not file:find("%.lua$") and world:_faultOfFile(file)
      if fault and fault:find("leaves the game") then
        faults[#faults + 1] = ("%s:1: %s"):format(file, fault)
      end
      files.copy(root .. "/" .. file, into .. "/" .. file)
      table.insert(game.files, file)
    end
  end
  world:destroy()
  return game, faults
end

---@param root string
---@param into string
---@param target tumble.PackTarget
---@return string[] faults
local function assemble(root, into, target)
  local copy = into .. "/game"
  local game, strays = copyGame(root, copy)
  if strays[1] then return strays end
  -- The copy is checked, and not the game, in case it needs something that was left out.
  local faults, warnings = check(copy, { isAlone = true })
  if warnings[1] then io.stderr:write(table.concat(warnings, "\n"), "\n") end
  if faults[1] then return faults end
  game.world =
    Game._open { root = copy, game = value.parse(textFile.read(copy .. "/game.json") or ""), isInert = true }
  faults = target.faultsOf(game)
  if not faults[1] then target.addEngine(into, game) end
  game.world:destroy()
  return faults
end

---@param output string as it was given
local function refuseIfInUse(output)
  local folder = files.absolute(output)
  if path.isfile(folder) then error(output .. " is a file; name a new folder", 0) end
  if not path.isdir(folder) or files.isPacked(folder) then return end
  for _, name in ipairs(files.namesIn(folder)) do
    if not name:find("^%.") then
      error(output .. " is not empty; name a new folder, or one that was packed before", 0)
    end
  end
end

---An earlier pack stays whole until the new one is. A wrong call, or a failure to write, is raised.
---@param game string its folder
---@param output string
---@param target tumble.PackTarget
---@return string[] faults of the game, which stop it from being packed
return function(game, output, target)
  local root, folder = files.absolute(game):gsub("/game%.json$", ""), files.absolute(output)
  if not path.isfile(root .. "/game.json") then error(game .. " is not a folder with a game.json", 0) end
  if (root .. "/"):sub(1, #folder + 1) == folder .. "/" then
    error(("%s holds the game itself; name a new folder"):format(output), 0)
  end
  refuseIfInUse(output)
  target.prepare()
  local isNew, draft = not path.isdir(folder), folder .. "/.packing"
  files.remove(draft)
  local isDone, result = pcall(assemble, root, draft, target)
  local isPacked = isDone and not result[1]
  for _, part in ipairs(isPacked and PARTS or {}) do
    files.remove(folder .. "/" .. part)
    if path.exists(draft .. "/" .. part) then
      assert(os.rename(draft .. "/" .. part, folder .. "/" .. part))
    end
  end
  files.remove(draft)
  if isNew and not isPacked then path.rmdir(folder) end
  return isDone and result or error(result, 0)
end
