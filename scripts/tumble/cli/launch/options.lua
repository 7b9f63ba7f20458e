-- Reads the command lines of the commands that play a game.

---@class tumble.RunOptions
---@field path string
---@field file? string the recording to replay
---@field headless? boolean
---@field hash? boolean
---@field profile? boolean
---@field shipped? boolean
---@field debug? "over"|"only"
---@field ticks? integer
---@field seed? integer
---@field solver? tumble.Solver
---@field screenshot? string
---@field record? string
---@field progress? string
---@field saves? string

local options = {}

---@param pattern string
---@return fun(text: string): number?
local function wholeNumber(pattern)
  return function(text) return #text:gsub("^%-", "") <= 15 and text:find(pattern) and tonumber(text) or nil end
end

local FILE_OF_A_RUN =
  { only = "run", wanted = "a file name", read = function(text) return text:match("^[^-].*") end }

-- An option with no `read` is a switch. One with an `implied` value takes another only after "=".
---@type table<string, { wanted?: string, implied?: string, only?: string, read?: fun(text: string): any }>
local OPTIONS = {
  headless = {},
  hash = {},
  profile = {},
  shipped = { only = "run" },
  debug = {
    wanted = '"over" or "only"',
    implied = "over",
    read = function(text) return (text == "over" or text == "only") and text or nil end,
  },
  ticks = { wanted = "a whole number, 0 or more", read = wholeNumber("^%d+$") },
  seed = { only = "run", wanted = "a whole number of up to 15 digits", read = wholeNumber("^%-?%d+$") },
  solver = {
    only = "run",
    wanted = '"wide" or "library"',
    read = function(text) return (text == "wide" or text == "library") and text or nil end,
  },
  record = FILE_OF_A_RUN,
  progress = FILE_OF_A_RUN,
  saves = { only = "run", wanted = "a folder", read = FILE_OF_A_RUN.read },
  screenshot = {
    wanted = "a file name that ends in .png",
    read = function(text) return text:match("^.+%.[Pp][Nn][Gg]$") end,
  },
}

---@param command "run"|"replay"
---@param args string[]
---@return tumble.RunOptions? options
---@return string? fault
function options.parse(command, args)
  local given, words, index = {}, {}, 1
  while args[index] do
    local word = args[index]
    local name, value = word:match("^%-%-([^=]+)"), word:match("=(.*)")
    local option = OPTIONS[name]
    if word:sub(1, 1) ~= "-" then
      words[#words + 1] = word
    elseif not option or (option.only or command) ~= command then
      return nil, "there is no option " .. word
    elseif not option.read then
      if value then return nil, ("--%s takes no value"):format(name) end
      given[name] = true
    else
      value = value or option.implied
      if not value then
        index = index + 1
        value = args[index]
      end
      given[name] = value and option.read(value)
      if not given[name] then
        return nil,
          ("--%s needs %s"):format(name, option.wanted) .. (value and ', not "' .. value .. '"' or "")
      end
    end
    index = index + 1
  end
  given.path, given.file = words[1], words[2]
  if not given.path then return nil, "give the PATH of a game folder or a scene file" end
  if command == "run" and given.file then
    return nil, ('one PATH is enough, but "%s" is a second'):format(given.file)
  end
  if command == "replay" and #words ~= 2 then
    return nil, "give the game's PATH, and then one recording's FILE"
  end
  return given
end

return options
