-- The core's digest of what each tick changed.
local entities = require "tumble.ffi.entities"
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

---Something in the core that differs between two runs.
---@class tumble.AuditFinding
---@field isPresence boolean an entity was spawned or destroyed in only one
---@field slot? integer of its entity; nil for the world itself
---@field entity? tumble.Entity unless this run has none there
---@field trait? string
---@field field? string with no trait, a few words

local audit = { SLOTS = 2 ^ C.TB_SLOT_BITS }

local finding = ffi.new("TbFinding") --[[@as any]]

---A tick's hash and sketch. They become strings only on request, which costs more than working them out.
---@alias tumble.AuditReport any

---@return tumble.AuditReport
function audit.newReport() return ffi.new("TbAuditReport") end

---@param world tumble.CoreWorld
---@param tick integer
---@param isWhole boolean it covers all that there is, and not only what has changed
---@param watch tumble.Watch that has had its pass for this tick
---@param report tumble.AuditReport to fill in
function audit.tick(world, tick, isWhole, watch, report)
  C.tb_audit_tick(world._handle, tick, isWhole, watch, report)
end

---@param report tumble.AuditReport
---@return string
function audit.hashOf(report) return ffi.string(report.hash, 16) end

---@param report tumble.AuditReport
---@return string
function audit.sketchOf(report) return ffi.string(report.sketch, report.length) end

---@param text string.buffer
---@param report tumble.AuditReport
function audit.putHash(text, report) text:putcdata(report.hash, 16) end

---@param text string.buffer
---@param report tumble.AuditReport
function audit.putSketch(text, report) text:putcdata(report.sketch, report.length) end

---@param world tumble.CoreWorld
function audit.stop(world)
  local core = rawget(world, "_handle")
  if core then C.tb_audit_stop(core) end
end

---@param text any const char *
---@return string?
local function stringOrNil(text) return text ~= nil and ffi.string(text) or nil end

---@param world tumble.CoreWorld
---@param sketch string another run's, of the last tick
---@return tumble.AuditFinding?
function audit.find(world, sketch)
  local kind = C.tb_audit_find(world._handle, sketch, finding)
  if kind == C.TB_FOUND_NOTHING then return nil end
  return {
    isPresence = kind == C.TB_FOUND_PRESENCE,
    slot = finding.slot >= 0 and finding.slot or nil,
    entity = entities.find(world, tonumber(finding.entity) --[[@as number]]),
    trait = stringOrNil(finding.trait),
    field = stringOrNil(finding.field),
  }
end

return audit
