-- A mesh on a skeleton, with clips. As in glTF, it faces +Z and its left is +X.
local Mesh = require "art.kit.mesh"
local color = require "art.kit.color"

local SOFTNESS = 0.07 -- how far either side of a joint its two bones share the skin

---@class art.Bone
---@field name string
---@field index integer
---@field parent? art.Bone
---@field at art.Point in the figure, at rest. No bone is turned at rest

---By bone: how far it is moved from its rest, and its turns and scales.
---@alias art.Pose table<string, art.Place>

---@class art.Clip
---@field name string
---@field seconds number
---@field poses art.Pose[] evenly spaced, from the start to the end

---@class art.Figure
---@field name string
---@field bones art.Bone[] each after its parent
---@field named table<string, art.Bone>
---@field parts { mesh: art.Mesh, chain: art.Bone[] }[]
---@field clips art.Clip[]
local Figure = {}
Figure.__index = Figure

---@param name string
---@return art.Figure
function Figure.new(name)
  return setmetatable({ name = name, bones = {}, named = {}, parts = {}, clips = {} }, Figure)
end

---@param name string
---@return art.Bone
function Figure:find(name) return self.named[name] or error(self.name .. " has no bone " .. name, 3) end

---@param name string
---@param parent string?
---@param at art.Point
function Figure:bone(name, parent, at)
  local bone = { name = name, index = #self.bones + 1, parent = parent and self:find(parent), at = at }
  self.bones[bone.index], self.named[name] = bone, bone
end

---@param ... string one bone, or a chain that runs up or down, at whose joints the part bends
---@return art.Mesh part to fill, in the figure's axes
function Figure:part(...)
  local part = { mesh = Mesh.new(), chain = {} }
  for i, name in ipairs { ... } do
    part.chain[i] = self:find(name)
  end
  table.insert(self.parts, part)
  return part.mesh
end

---@param chain art.Bone[]
---@param point art.Point
---@return art.Bone first
---@return art.Bone second
---@return number share of the second
function Figure.weigh(chain, point)
  for i = #chain, 2, -1 do
    local joint, before = chain[i].at[2], chain[i - 1].at[2]
    local share = color.smoothstep(-SOFTNESS, SOFTNESS, (point[2] - joint) * (joint > before and 1 or -1))
    if share > 0 then return chain[i - 1], chain[i], share end
  end
  return chain[1], chain[1], 0
end

---@param name string
---@param seconds number
---@param steps integer it has one key more
---@param poseAt fun(phase: number): art.Pose for a phase from 0 to 1
function Figure:clip(name, seconds, steps, poseAt)
  local poses = {}
  for step = 0, steps do
    poses[step + 1] = poseAt(step / steps)
    for bone in pairs(poses[step + 1]) do
      self:find(bone)
    end
  end
  table.insert(self.clips, { name = name, seconds = seconds, poses = poses })
end

return Figure
