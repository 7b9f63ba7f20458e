-- `world.saves`: games that are saved in the middle of play.
local errors = require "tumble.ffi.errors"
local value = require "tumble.ffi.value"
local spell = require("tumble.util.plain_data").spell

---@class tumble.SaveRequest
---@field call "write"|"read"|"delete"
---@field slot string
---@field text? string that a read has found

---@class tumble.Saves
---@field private world tumble.World
---@field private folder string|false
---@field private store tumble.SaveStore|false until it is needed
---@field private requests tumble.SaveRequest[] for the end of this tick
local Saves = {}

local SEALED = errors.sealed(Saves, "world.saves", "call its methods")
local LONGEST_SLOT, MOST_WARNINGS = 80, 20

---@param world tumble.World
function Saves.attach(world)
  local self = setmetatable({ world = world, folder = false, store = false, requests = {} }, SEALED)
  world:_provide("saves", self)
  world:_hook("tickEnded", function() self:_serveAll() end)
end

---@param folder any
function Saves:_open(folder)
  if type(folder) ~= "string" or folder == "" then errors.fail("saves must be the path of a folder") end
  self.folder, self.store = folder, false
end

---Most games never save, so the code that does is loaded only now.
---@return tumble.SaveStore
---@private
function Saves:_store()
  self.store = self.store or require("tumble.saves.store").new(self.world, self.folder or nil)
  return self.store --[[@as tumble.SaveStore]]
end

---A replay gets the answer that was recorded, and leaves the disk alone.
---@param question string
---@param work fun(store: tumble.SaveStore): string
---@return string
---@private
function Saves:_ask(question, work)
  local answer = self.world:_tell("askDisk", question) or work(self:_store())
  self.world:_tell("diskAnswered", question, answer)
  return answer
end

---@param slot any
---@param call string
---@return string
local function checkSlot(slot, call)
  if type(slot) == "number" and slot % 1 == 0 then slot = ("%.0f"):format(slot) end
  if type(slot) ~= "string" or slot == "" or #slot > LONGEST_SLOT or slot:find("%c") then
    errors.fail(
      "saves:%s: the slot must be a whole number, or a name of 1 to %d bytes on one line",
      call,
      LONGEST_SLOT
    )
  end
  return slot
end

---@param slot string
---@return string? text
---@return string? fault
---@private
function Saves:_fetch(slot)
  local answer = self:_ask("read " .. slot, function(store)
    local text, fault = store:read(slot)
    if not text then
      return "!"
        .. (fault or ('there is no saved game "%s"%s'):format(slot, errors.options(slot, store:list())))
    end
    fault = require("tumble.saves.file").split(text)
    return fault and ("!%s: %s"):format(store:placeOf(slot), fault) or text
  end)
  if answer:sub(1, 1) == "!" then return nil, answer:sub(2) end
  return answer
end

---@param slot string
---@param opening string
---@param losses string[]
---@private
function Saves:_warn(slot, opening, losses)
  local seen, count = {}, 0
  for _, loss in ipairs(losses) do
    if not seen[loss] and count < MOST_WARNINGS then
      self.world:_warn(('saved game "%s": %s%s'):format(slot, opening, loss))
    end
    seen[loss], count = true, count + (seen[loss] and 0 or 1)
  end
  if count > MOST_WARNINGS then
    self.world:_warn(('saved game "%s": and %d more'):format(slot, count - MOST_WARNINGS))
  end
end

---@param slot string
---@return string? fault
---@private
function Saves:_write(slot)
  local world = self.world
  local scripts, losses = require "tumble.saves.describe"(world)
  local text = require("tumble.saves.file").join(scripts, require("tumble.ffi.core_state").describe(world))
  self:_warn(slot, "left out: ", losses)
  return self:_ask("write " .. slot, function(store) return store:write(slot, text) or "" end):match(".+")
end

---@param slot string
---@param text string
---@return string? fault
---@private
function Saves:_read(slot, text)
  local world, fault, scripts, core = self.world, require("tumble.saves.file").split(text)
  local saved = value.parse(scripts)
  if fault or type(saved) ~= "table" then return ("%s: it is damaged"):format(self:_store():placeOf(slot)) end
  local scripting, snapshots = world:_scripting(), world:_snapshotter()
  local before, repeats, depth = snapshots:take(), world:_setRepeating(true), scripting.guard.depth
  scripting.isPredicting, scripting.guard.depth = true, depth + 1
  local ok, result = pcall(require "tumble.saves.resume", world, saved, core)
  local warnings = {}
  for warning in world._nextWarning, world do
    table.insert(warnings, warning)
  end
  if not ok then snapshots:restore(before) end
  before:release()
  scripting.isPredicting, scripting.guard.depth = false, depth
  if ok then
    self:_warn(slot, "", table.move(result, 1, #result, #warnings + 1, warnings))
    world:_tell("savedGameRead")
    scripting.behaviours:callAll("onRestore")
  end
  world:_setRepeating(repeats)
  return not ok and ("%s cannot be used: %s"):format(self:_store():placeOf(slot), tostring(result)) or nil
end

---@param request tumble.SaveRequest
---@return string? fault
---@private
function Saves:_serve(request)
  local slot = request.slot
  if request.call == "write" then return self:_write(slot) end
  if request.call == "delete" then
    return self:_ask("delete " .. slot, function(store) return store:delete(slot) or "" end):match(".+")
  end
  local text, fault = request.text, nil
  if not text then
    text, fault = self:_fetch(slot)
  end
  return fault or self:_read(slot, text --[[@as string]])
end

---The script that asked has long since returned, so a fault is an event, and the game goes on.
function Saves:_serveAll()
  local world, requests = self.world, self.requests
  if not requests[1] then return end
  self.requests = {}
  local repeats = world:_setRepeating(true)
  for _, request in ipairs(requests) do
    local fault = self:_serve(request)
    if fault then
      world:_warn(("saves:%s: %s"):format(request.call, fault))
      local scripting = world:_scripting()
      scripting.events:emit("saveFailed", { call = request.call, slot = request.slot, message = fault })
    end
  end
  world:_setRepeating(repeats)
end

---@param request tumble.SaveRequest
---@private
function Saves:_request(request)
  if self.world:_isInScript() then return table.insert(self.requests, request) end
  local fault = self:_serve(request)
  if fault then errors.fail("saves:%s: %s", request.call, fault) end
  self.world:_scripting().guard:settle()
end

---Saves the whole game, at the end of this tick.
---@param slot string|integer
function Saves:write(slot) self:_request { call = "write", slot = checkSlot(slot, "write") } end

---Replaces the whole game, at the end of this tick. One that is missing or damaged is an error here.
---@param slot string|integer
function Saves:read(slot)
  local request, isComing = { call = "read", slot = checkSlot(slot, "read") }, false
  for _, earlier in ipairs(self.requests) do
    isComing = isComing or earlier.slot == request.slot and earlier.call ~= "read"
  end
  if not isComing then
    local fault
    request.text, fault = self:_fetch(request.slot)
    if fault then errors.fail("saves:read: %s", fault) end
  end
  self:_request(request)
end

---Does nothing if there is no such game.
---@param slot string|integer
function Saves:delete(slot) self:_request { call = "delete", slot = checkSlot(slot, "delete") } end

---@return string[] slots sorted
function Saves:list()
  return value.parse(self:_ask("list", function(store) return spell(store:list()) end)) or {}
end

return Saves
