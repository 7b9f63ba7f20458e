-- A recorded run, and its file: one JSON object a line. docs/determinism.md has the format.
local changes = require "tumble.recording.changes"
local coreState = require "tumble.ffi.core_state"
local progressFile = require "tumble.progress.file"
local spell = require("tumble.util.plain_data").spell
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"

---@class tumble.Recording
---@field simulation integer the version of the simulation that gave its hashes
---@field seed number
---@field progress table what the player had saved when it began
---@field solver? tumble.Solver that overrode the scenes
---@field ticks integer
---@field hashes table<integer, string> of the state after each tick, from tick 0
---@field changes table<integer, tumble.Change[]> by the tick that they came before

local recording = { SIGNATURE = '{"format":"tumble recording"' }

local VERSION = 1

recording.SIMULATION = coreState.SIMULATION

---@param seed number
---@param hash string
---@param progress? table
---@return tumble.Recording
function recording.new(seed, hash, progress)
  return {
    simulation = recording.SIMULATION,
    seed = seed,
    progress = progress or {},
    ticks = 0,
    hashes = { [0] = hash },
    changes = {},
  }
end

---@param run tumble.Recording
---@return string
function recording.headerLine(run)
  return ('%s,"version":%d,"simulation":%d,"seed":%s,"hash":"%s"%s%s}\n'):format(
    recording.SIGNATURE,
    VERSION,
    run.simulation,
    spell(run.seed),
    run.hashes[0],
    run.solver and ',"solver":' .. spell(run.solver) or "",
    next(run.progress)
        and (',"progressVersion":%d,"progress":%s'):format(progressFile.VERSION, spell(run.progress))
      or ""
  )
end

---@param tick integer
---@param hash string
---@return string
function recording.hashLine(tick, hash) return ('{"tick":%d,"hash":"%s"}\n'):format(tick, hash) end

---@param tick integer
---@param change tumble.Change
---@return string
function recording.changeLine(tick, change)
  local line = '{"tick":' .. tick
  for _, key in ipairs(changes.keys(change)) do
    line = ('%s,"%s":%s'):format(line, key, spell(change[key]))
  end
  return line .. "}\n"
end

---@param item any
---@return boolean
local function isHash(item) return type(item) == "string" and #item == 16 and not item:find("[^0-9a-f]") end

---@param header any
---@return string? fault
local function checkHeader(header)
  if type(header) ~= "table" or header.format ~= "tumble recording" then
    return "this is not the start of a recording; make one with tumble run PATH --record FILE"
  end
  if type(header.version) == "number" and header.version > VERSION then
    return ("the recording has version %s, and this Tumble reads only version %d; update Tumble"):format(
      header.version,
      VERSION
    )
  end
  local hasSeed = type(header.seed) == "number" and math.abs(header.seed) < math.huge
  if header.version ~= VERSION or not hasSeed or not isHash(header.hash) then
    return "the recording is damaged: its first line needs a version, a seed and a hash"
  end
  local simulation = header.simulation
  if simulation ~= nil and not (type(simulation) == "number" and simulation >= 1 and simulation % 1 == 0) then
    return "the recording is damaged: its simulation must be a whole number from 1"
  end
  if header.solver ~= nil and header.solver ~= "wide" and header.solver ~= "library" then
    return 'the recording is damaged: its solver must be "wide" or "library"'
  end
  if header.progress == nil then return nil end
  header.progress = progressFile.dataOf(header.progress, header.progressVersion or 1)
  if not header.progress then
    return "the recording is damaged: its progress must be an object of plain data"
  end
end

---@param entry table a line, less its tick
---@return string? fault
local function checkEntry(entry)
  if next(entry) ~= "hash" or next(entry, "hash") then return changes.check(entry) end
  return not isHash(entry.hash) and "a hash must be 16 of 0-9 and a-f" or nil
end

---@param run tumble.Recording
---@param entry any
---@return string? fault
local function take(run, entry)
  if type(entry) ~= "table" then return "this line is not a JSON object" end
  local tick = run.ticks + 1
  if entry.tick ~= tick then
    return ("tick %d should come next, not %s"):format(tick, tostring(entry.tick))
  end
  entry.tick = nil
  local fault = checkEntry(entry)
  if fault then return fault end
  if entry.hash then
    run.ticks, run.hashes[tick] = tick, entry.hash
  else
    run.changes[tick] = run.changes[tick] or {}
    table.insert(run.changes[tick], entry)
  end
end

-- The keys whose values are names or hashes. Any other string is a number in quotes, or a choice.
local VERBATIM = { format = true, hash = true, input = true }

---@param line string
---@return any
local function parseLine(line)
  local entry = value.parse(line)
  for key, item in pairs(type(entry) == "table" and entry or {}) do
    if type(item) == "string" and not VERBATIM[key] then entry[key] = value.number(item) or item:lower() end
  end
  return entry
end

---@param bytes string
---@return tumble.Recording? run
---@return string? fault that begins with its line
function recording.parse(bytes)
  local run, number = nil, 0
  for line, ending in textFile.decode(bytes):gmatch("([^\n]*)(\n?)") do
    number = number + 1
    local entry = parseLine(line)
    -- A crash may cut the last line short. One that is blank or a comment leaves room for a value.
    local isSkipped = entry == nil and (run and ending == "" or value.parse(line .. "\n0") == 0)
    if run and not isSkipped then
      local fault = entry == nil and value.findFault(line) or take(run, entry)
      if fault then
        local advice = ("Delete the lines from here on to keep the first %d ticks"):format(run.ticks)
        return nil, ("%d: the recording is damaged: %s. %s"):format(number, fault, advice)
      end
    elseif not isSkipped then
      local fault = checkHeader(entry)
      if fault then return nil, ("%d: %s"):format(number, fault) end
      run = recording.new(entry.seed, entry.hash, entry.progress)
      run.solver, run.simulation = entry.solver, entry.simulation or 1
    end
  end
  return run, not run and "1: the file is empty, so it is not a recording" or nil
end

---@param path string
---@return tumble.Recording? run
---@return string? fault
function recording.read(path)
  local text, fault = textFile.readBytes(path)
  if not text then return nil, fault end
  local run, damage = recording.parse(text)
  return run, damage and ("%s:%s"):format(path, damage)
end

return recording
