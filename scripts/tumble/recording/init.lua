-- A recorded run, and its file: one JSON object a line. docs/determinism.md has the format.
local audit = require "tumble.ffi.audit"
local changes = require "tumble.recording.changes"
local coreState = require "tumble.ffi.core_state"
local progressFile = require "tumble.progress.file"
local setOf = require "tumble.util.set_of_words"
local spell = require("tumble.util.plain_data").spell
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"

---@class tumble.Recording
---@field version integer of the format that it was read from
---@field simulation integer the version of the simulation that gave its hashes
---@field seed number
---@field progress table what the player had saved when it began
---@field solver? tumble.Solver that overrode the scenes
---@field ticks integer
---@field hashes table<integer, string> of what each tick changed; that of tick 0 covers the scene as loaded
---@field sketches table<integer, string> the same, in a form that tells where two runs differ
---@field drawn table<integer, number[]> the labels of variables that are left out from each tick on
---@field answers table<integer, tumble.Answer[]> the disk's, by the tick that they came in or before
---@field changes table<integer, tumble.Change[]> by the tick that they came before

local recording = { SIGNATURE = '{"format":"tumble recording"' }

local VERSION = 2
local BAD_SKETCH = "a sketch must be text of letters, digits, spaces and -_."

recording.SIMULATION = coreState.SIMULATION

---@param seed number
---@param progress? table
---@return tumble.Recording
function recording.new(seed, progress)
  return {
    version = VERSION,
    simulation = recording.SIMULATION,
    seed = seed,
    progress = progress or {},
    ticks = 0,
    hashes = {},
    sketches = {},
    drawn = {},
    answers = {},
    changes = {},
  }
end

---The hashes of version 1 were of the whole world.
---@param run tumble.Recording
---@return boolean
function recording.isCheckable(run) return run.version == VERSION and run.simulation == recording.SIMULATION end

---@generic T
---@param lists table<integer, T[]>
---@param tick integer
---@param item T
function recording.append(lists, tick, item)
  lists[tick] = lists[tick] or {}
  table.insert(lists[tick], item)
end

---@param run tumble.Recording
---@return string
function recording.headerLine(run)
  return ('%s,"version":%d,"simulation":%d,"seed":%s,"hash":"%s","sketch":"%s"%s%s}\n'):format(
    recording.SIGNATURE,
    VERSION,
    run.simulation,
    spell(run.seed),
    run.hashes[0],
    run.sketches[0],
    run.solver and ',"solver":' .. spell(run.solver) or "",
    next(run.progress)
        and (',"progressVersion":%d,"progress":%s'):format(progressFile.VERSION, spell(run.progress))
      or ""
  )
end

---@param text string.buffer
---@param tick integer
---@param report tumble.AuditReport
---@param hasSketch boolean
function recording.putHashLine(text, tick, report, hasSketch)
  audit.putHash(text:putf('{"tick":%d,"hash":"', tick), report)
  if hasSketch then audit.putSketch(text:put('","sketch":"'), report) end
  text:put('"}\n')
end

---@param run tumble.Recording
---@param lines string from `putHashLine`
function recording.takeHashLines(run, lines)
  for tick, hash, rest in lines:gmatch('(%d+),"hash":"(%x+)"([^}]*)') do
    run.hashes[tonumber(tick)], run.sketches[tonumber(tick)] = hash, rest:match(':"(.*)"')
  end
end

---@param tick integer
---@param label number
---@return string
function recording.drawnLine(tick, label) return ('{"tick":%d,"drawn":"%013x"}\n'):format(tick, label) end

-- The disk's answers are bytes, and JSON holds only text.
local ESCAPES, BYTES = {}, {}
for byte = 0, 255 do
  local escaped = ("%%%02X"):format(byte)
  ESCAPES[string.char(byte)], BYTES[escaped] = escaped, string.char(byte)
end

---@param bytes string
---@return string
local function escape(bytes) return (bytes:gsub('[%z\1-\31\127-\255%%"\\]', ESCAPES)) end

---@param text string
---@return string
local function unescape(text) return (text:gsub("%%%x%x", BYTES)) end

---@param tick integer
---@param kept tumble.Answer
---@return string
function recording.answerLine(tick, kept)
  local between = kept.between and ',"between":true' or ""
  return ('{"tick":%d,"asked":"%s"%s,"answer":"%s"}\n'):format(
    tick,
    escape(kept.asked),
    between,
    escape(kept.answer)
  )
end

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

---@param item any
---@return boolean
local function isSketch(item) return item == nil or type(item) == "string" and not item:find("[^%w._ -]") end

---@param header any
---@return string? fault
local function checkHeader(header)
  if type(header) ~= "table" or header.format ~= "tumble recording" then
    return "this is not the start of a recording; make one with tumble run PATH --record FILE"
  end
  if type(header.version) == "number" and header.version > VERSION then
    return ("the recording has version %s, and this Tumble reads only up to version %d; update Tumble"):format(
      header.version,
      VERSION
    )
  end
  local hasSeed = type(header.seed) == "number" and math.abs(header.seed) < math.huge
  if (header.version ~= 1 and header.version ~= VERSION) or not hasSeed or not isHash(header.hash) then
    return "the recording is damaged: its first line needs a version, a seed and a hash"
  end
  if not isSketch(header.sketch) then return "the recording is damaged: " .. BAD_SKETCH end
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

---Each takes a line, less its tick, or returns its fault. They are by its sorted keys.
---@type table<string, fun(run: tumble.Recording, tick: integer, entry: table): string?>
local TAKERS = {}

function TAKERS.hash(run, tick, entry)
  if not isHash(entry.hash) then return "a hash must be 16 of 0-9 and a-f" end
  if not isSketch(entry.sketch) then return BAD_SKETCH end
  run.ticks, run.hashes[tick], run.sketches[tick] = tick, entry.hash, entry.sketch
end

function TAKERS.drawn(run, tick, entry)
  if type(entry.drawn) ~= "string" or not isHash("000" .. entry.drawn) then
    return "what was drawn must be 13 of 0-9 and a-f"
  end
  recording.append(run.drawn, tick, tonumber("0x" .. entry.drawn))
end

TAKERS["answer, asked"] = function(run, tick, entry)
  if
    type(entry.asked) ~= "string"
    or type(entry.answer) ~= "string"
    or type(entry.between or false) ~= "boolean"
  then
    return "what the disk was asked and its answer must be text, and between must be true or false"
  end
  local kept =
    { asked = unescape(entry.asked), answer = unescape(entry.answer), between = entry.between or nil }
  recording.append(run.answers, tick, kept)
end

TAKERS["hash, sketch"], TAKERS["answer, asked, between"] = TAKERS.hash, TAKERS["answer, asked"]

---@param run tumble.Recording
---@param tick integer
---@param entry table
---@return string? fault
local function takeChange(run, tick, entry)
  local fault = changes.check(entry)
  if not fault then recording.append(run.changes, tick, entry) end
  return fault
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
  return (TAKERS[changes.keysOf(entry)] or takeChange)(run, tick, entry)
end

-- The keys whose values are names or hashes. Any other string is a number in quotes, or a choice.
local VERBATIM = setOf "format hash sketch drawn input asked answer control text composing key label rebind"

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
      run = recording.new(entry.seed, entry.progress)
      run.version, run.solver, run.simulation = entry.version, entry.solver, entry.simulation or 1
      run.hashes[0], run.sketches[0] = entry.hash, entry.sketch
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
