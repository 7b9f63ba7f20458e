-- A saved game's file: one JSON object on three lines, so that each half can go to its own reader.
-- docs/saved_games.md has the format.
local plainData = require "tumble.util.plain_data"
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"

local file = { MOST_MEGABYTES = 256 }

-- The limit of the JSON reader.
local MOST_VALUES = 2 ^ 23

local FORMAT, VERSION = "tumble saved game", 1

---@param scripts table
---@param core string
---@return string text
function file.join(scripts, core)
  local body = ('"scripts":%s,\n"core":%s}\n'):format(plainData.spell(scripts), core)
  return ('{"format":"%s","version":%d,"digest":"%s",\n%s'):format(
    FORMAT,
    VERSION,
    textFile.digest(body),
    body
  )
end

---@param text string
---@return string? fault if it could be written, but not read again
function file.faultOfSize(text)
  if #text > file.MOST_MEGABYTES * 2 ^ 20 then
    return ("is over the limit of %d MB"):format(file.MOST_MEGABYTES)
  end
  local scripts = #text > 2 * MOST_VALUES and select(2, file.split(text)) or ""
  local fault = #scripts > 2 * MOST_VALUES and value.findFault(scripts)
  return fault and "has too much in its scripts: " .. fault or nil
end

---@param text string
---@return string? fault
---@return string scripts
---@return string core
function file.split(text)
  local first, body = text:match("^%s*([^\n]-),[ \t]*\n(.*)$")
  local header = first and value.parse(first .. "}")
  if type(header) ~= "table" or header.format ~= FORMAT then
    local isAltered = text:sub(1, 200):find(FORMAT, 1, true)
    return isAltered and "it is damaged, or has been laid out anew" or "it is not a saved game", "", ""
  end
  if type(header.version) == "number" and header.version > VERSION then
    return ("it has version %s, and this Tumble reads only version %d; update Tumble"):format(
      header.version,
      VERSION
    ),
      "",
      ""
  end
  local scripts, core = body:match('^"scripts":([^\n]*),[ \t]*\n"core":([^\n]*)}%s*$')
  local tidy = scripts and ('"scripts":%s,\n"core":%s}\n'):format(scripts, core)
  if header.version ~= VERSION or not tidy or textFile.digest(tidy) ~= header.digest then
    return "it is damaged: it has been cut short or altered", "", ""
  end
  return nil, scripts, core
end

return file
