local tumble = require "tumble"

local OK, GAME_FAULT, WRONG_CALL = 0, 1, 2
local HEADLESS_TICKS, SCREENSHOT_TICKS = 600, 1

local run = {}

run.summary = "plays a game folder or a scene file"

run.usage = ([[
usage: tumble run PATH [OPTION...]

Plays a game folder or a scene file in a window. Escape quits and F1 cycles the debug view, unless the game
uses those keys.

  --headless             run as fast as possible, with no window, for %d ticks unless --ticks is given
  --screenshot FILE.png  run with no window, for %d tick unless --ticks is given, and save the last frame
  --debug[=only]         start with colliders, contacts, velocities and joints over the art, or alone
  --ticks N              stop after N ticks
  --seed N               seed the world's random numbers
  --hash                 print the hash of the final state as the last line]]):format(
  HEADLESS_TICKS,
  SCREENSHOT_TICKS
)

---@class tumble.RunOptions
---@field path string
---@field headless? boolean
---@field hash? boolean
---@field debug? "over"|"only"
---@field ticks? integer
---@field seed? integer
---@field screenshot? string

---@param pattern string
---@return fun(text: string): number?
local function wholeNumber(pattern)
  return function(text) return #text <= 15 and text:find(pattern) and tonumber(text) or nil end
end

-- An option with no `read` is a switch. One with an `implied` value takes another only after "=".
---@type table<string, { wanted?: string, implied?: string, read?: fun(text: string): any }>
local OPTIONS = {
  headless = {},
  hash = {},
  debug = {
    wanted = '"over" or "only"',
    implied = "over",
    read = function(text) return (text == "over" or text == "only") and text or nil end,
  },
  ticks = { wanted = "a whole number, 0 or more", read = wholeNumber("^%d+$") },
  seed = { wanted = "a whole number", read = wholeNumber("^%-?%d+$") },
  screenshot = {
    wanted = "a file name that ends in .png",
    read = function(text) return text:match("^.+%.[Pp][Nn][Gg]$") end,
  },
}

---@param args string[]
---@return tumble.RunOptions? options
---@return string? fault
local function parse(args)
  local options, index = {}, 1
  while args[index] do
    local word = args[index]
    local name, value = word:match("^%-%-([^=]+)"), word:match("=(.*)")
    local option = OPTIONS[name]
    if word:sub(1, 1) ~= "-" then
      if options.path then return nil, ('one PATH is enough, but "%s" is a second'):format(word) end
      options.path = word
    elseif not option then
      return nil, "there is no option " .. word
    elseif not option.read then
      if value then return nil, ("--%s takes no value"):format(name) end
      options[name] = true
    else
      value = value or option.implied
      if not value then
        index = index + 1
        value = args[index]
      end
      options[name] = value and option.read(value)
      if not options[name] then
        return nil,
          ("--%s needs %s"):format(name, option.wanted) .. (value and ', not "' .. value .. '"' or "")
      end
    end
    index = index + 1
  end
  if not options.path then return nil, "give the PATH of a game folder or a scene file" end
  return options
end

---@param message any
local function report(message) io.stderr:write(tostring(message), "\n") end

---@param status integer
---@param message any
---@return integer status
local function fail(status, message)
  report(status == WRONG_CALL and "tumble run: " .. message or message)
  return status
end

---@param world tumble.World
---@param options tumble.RunOptions
---@return integer status
local function runHeadless(world, options)
  local ok, fault = pcall(world.step, world, options.ticks or HEADLESS_TICKS)
  return ok and OK or fail(GAME_FAULT, fault)
end

---@param world tumble.World
---@param options tumble.RunOptions
---@return integer status
local function runDrawn(world, options)
  -- These load SDL and OpenGL, which a headless run must do without.
  local player, reason = require("tumble.player.window").open(world, options.screenshot ~= nil)
  if not player then return fail(WRONG_CALL, reason) end
  local playback = require("tumble.player.playback").new(world, player, report, options.debug)
  if options.screenshot then
    playback:step(options.ticks or SCREENSHOT_TICKS)
    playback:draw()
    reason = player:screenshot(options.screenshot)
  else
    playback:play(options.ticks)
  end
  player:close()
  if reason then return fail(WRONG_CALL, reason) end
  return playback.fault and GAME_FAULT or OK
end

---@param args string[] what follows "run"
---@return integer status
function run.main(args)
  local options, mistake = parse(args)
  if not options then return fail(WRONG_CALL, mistake .. "\nSee tumble run --help.") end
  local file, unreadable = io.open(options.path)
  if not file then return fail(WRONG_CALL, unreadable) end
  file:close()

  local loaded, world = pcall(tumble.load, options.path, { seed = options.seed })
  if not loaded then return fail(GAME_FAULT, world) end
  local status = (options.headless and not options.screenshot and runHeadless or runDrawn)(world, options)
  local hash = status == OK and options.hash and world:hash()
  local destroyed, fault = pcall(world.destroy, world)
  if not destroyed then return fail(GAME_FAULT, fault) end
  if hash then print(hash) end
  return status
end

return run
