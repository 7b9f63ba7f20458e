-- Where a player's progress is kept, and the file's format. docs/game_flow.md describes both.
local plainData = require "tumble.util.plain_data"
local sources = require "tumble.ffi.sources"
local textFile = require "tumble.ffi.text_file"
local userFolder = require "tumble.ffi.user_folder"
local value = require "tumble.ffi.value"

local progressFile = {}

local FORMAT, VERSION, MOST_MEGABYTES = "tumble progress", 2, 16
local MOST_BYTES, NO_SUCH_FILE = MOST_MEGABYTES * 2 ^ 20, 2

progressFile.VERSION = VERSION

---@param text? string
---@return string?
local function folderName(text)
  return (text or ""):lower():gsub("[^%w\128-\255]+", "-"):sub(1, 200):match("^%-?([^-].-)%-?$")
end

---@param world tumble.World
---@return string name of the folder that its players' files are kept in
function progressFile.folderOf(world)
  local game = world.game
  return game.saveFolder or folderName(game.title) or folderName(world.root:match("[^/]*$")) or "game"
end

---@param world tumble.World
---@return string? path nil if the user has no home
function progressFile.usual(world)
  local folder = userFolder("data")
  return folder and ("%s/tumble/%s/progress.json"):format(folder, progressFile.folderOf(world))
end

---@param data any
---@return boolean
function progressFile.isData(data)
  if type(data) ~= "table" then return false end
  for key in next, data do
    if type(key) ~= "string" then return false end
  end
  return (pcall(plainData.copy, data, ""))
end

---@param spelled any as JSON is parsed
---@param version any of the format; in the first, a key is only ever a string
---@return table? data nil if it is damaged
function progressFile.dataOf(spelled, version)
  local data = version == 1 and spelled or version == VERSION and plainData.unspell(spelled)
  return progressFile.isData(data) and data or nil
end

---@param path string
---@return table? data
---@return string warning
local function setAside(path)
  local number = 0
  repeat
    number = number + 1
    local taken = io.open(("%s.damaged-%d"):format(path, number))
  until not (taken and taken:close())
  local aside = ("%s.damaged-%d"):format(path, number)
  local moved, reason = os.rename(path, aside)
  if moved then
    return {}, ("%s is damaged, so the game starts afresh; it is kept as %s"):format(path, aside)
  end
  return nil, ("%s is damaged, and cannot be moved aside (%s)"):format(path, reason)
end

---@param path string
---@return table? data nil if the file must not be written over
---@return string? warning
function progressFile.read(path)
  local text, reason, code = textFile.read(path, MOST_MEGABYTES)
  if not text then return code == NO_SUCH_FILE and {} or nil, code ~= NO_SUCH_FILE and reason or nil end
  local saved = value.parse(text)
  if type(saved) ~= "table" then saved = {} end
  saved.version = value.number(saved.version)
  -- A file that was named by mistake must stay where it is.
  if text ~= "" and not text:find(FORMAT, 1, true) and not path:find("progress%.json$") then
    return nil, path .. " holds something other than progress"
  end
  if saved.format == FORMAT and type(saved.version) == "number" and saved.version > VERSION then
    return nil, ("%s has version %s, and needs a newer Tumble"):format(path, saved.version)
  end
  local data = saved.format == FORMAT and progressFile.dataOf(saved.data, saved.version)
  if data then return data end
  return setAside(path)
end

---@param world tumble.World
---@param path string
---@param data table
---@return string? fault
function progressFile.write(world, path, data)
  local text = ('{"format":"%s","version":%d,"data":%s}\n'):format(FORMAT, VERSION, plainData.spell(data))
  if #text > MOST_BYTES then return ("%s would be over the limit of %d MB"):format(path, MOST_MEGABYTES) end
  return sources.write(world, path, text)
end

return progressFile
