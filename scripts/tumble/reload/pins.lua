-- A joint with no world anchor holds its body where it started. An edit that moves the body starts it there.
local authoring = require "tumble.ffi.authoring"
local pairing = require "tumble.reload.pairing"
local schema = require "tumble.ffi.schema"

local pins = {}

local TRAITS = { "Joint2D", "Joint3D" }
---The prefix of each point's fields, by the flag that says that it was given.
local POINTS = { hasAnchorB = "anchorB", hasTarget = "target" }

---Has a joint measure again whichever of its world anchor and its target was not given.
---@param joint table a Joint2D or Joint3D
local function release(joint)
  for flag in pairs(POINTS) do
    if not joint[flag] then joint[flag] = false end
  end
end

---A point that an edit gives replaces all of the measured one, and one that it removes is measured again.
---@param joint table
---@param trait string
---@param old table its fields before the edit
---@param new table
function pins.followFields(joint, trait, old, new)
  for flag, prefix in pairs(POINTS) do
    if new[flag] and not old[flag] then
      for axis in (trait == "Joint3D" and "XYZ" or "XY"):gmatch(".") do
        joint[prefix .. axis] = new[prefix .. axis] or 0
      end
    end
    if old[flag] and not new[flag] then joint[flag] = false end
  end
end

---@param definition table
---@return table? facts that decide where its own joint holds it, if the joint measures that
local function pinningOf(definition)
  local joint = definition.Joint2D or definition.Joint3D
  if not joint or joint.entityA or joint.entityB or joint.hasAnchorB or joint.hasTarget then return nil end
  local prefix = schema.jointType(joint.type).pins
  return prefix
    and {
      prefix = prefix,
      pose = definition.Transform,
      x = joint.anchorAX,
      y = joint.anchorAY,
      z = joint.anchorAZ,
    }
end

---Before a joint measures again, puts its body in the whole pose that the file gives. Play may have swung it aside.
---@param entity tumble.Entity
---@param old table its definition before the edit
---@param definition table
function pins.restorePose(entity, old, definition)
  local pinning = pinningOf(definition)
  local hadJoint = old.Joint2D or old.Joint3D
  if not (pinning and hadJoint) or pairing.isEqual(pinning, pinningOf(old)) then return end
  for _, field in ipairs(schema.traits.Transform.fieldNames) do
    entity.Transform[field] = (definition.Transform or {})[field]
      or schema.describe("Transform", field).default
  end
end

---@param world tumble.World
---@return table<table, string> places for each joint to the world, text that differs once its anchor A has moved
local function placesIn(world)
  local places = {}
  for _, trait in ipairs(TRAITS) do
    for holder, joint in world:each(trait) do
      local body = joint.entityB == "" and (joint.entityA == "" and holder or world:find(joint.entityA))
      if body then
        local frame, depth = authoring.frame(body), trait == "Joint3D" and joint.anchorAZ or 0
        local p, q, s = frame.position, frame.rotation, frame.scale
        places[joint] = table.concat(
          { p.x, p.y, p.z, q.x, q.y, q.z, s.x, s.y, s.z, joint.anchorAX, joint.anchorAY, depth },
          " "
        )
      end
    end
  end
  return places
end

---@param world tumble.World
---@return fun() follow to call after an edit
function pins.watch(world)
  local before = placesIn(world)
  return function()
    local after = placesIn(world)
    for _, trait in ipairs(TRAITS) do
      for _, joint in world:each(trait) do
        if before[joint] and before[joint] ~= after[joint] then release(joint) end
      end
    end
  end
end

return pins
