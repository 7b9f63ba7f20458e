-- Compiles a game's shaders, and tries the uniforms that its scenes give them. Only a graphics driver can.
local importers = require "tumble.importers"

local shaders = {}

---@class tumble.check.ShaderUse
---@field path string
---@field uniforms? table
---@field user? string the entity that gives those
---@field is3D? boolean

---@param world tumble.World
---@return tumble.check.ShaderUse[]
function shaders.usesIn(world)
  local uses = {}
  for _, trait in ipairs { "Effect2D", "Effect3D", "ScreenShader" } do
    for entity in world:each(trait) do
      local path = entity[trait].shader
      if path ~= "" then
        table.insert(
          uses,
          { path = path, uniforms = entity[trait].uniforms, user = entity.id, is3D = trait == "Effect3D" }
        )
      end
    end
  end
  return uses
end

---A file that no entity names may be meant for either dimension.
---@param painter tumble.Painter
---@param world tumble.World
---@param use tumble.check.ShaderUse
---@return string? fault
local function try(painter, world, use)
  if use.is3D then return painter:tryShader3D(world, use.path, use.uniforms) end
  local fault = painter:setShader(0, world, use.path, use.uniforms)
  if fault and not use.user then return painter:tryShader3D(world, use.path) end
  return fault
end

---@param world tumble.World
---@param paths string[] of the game's files
---@param surveys tumble.check.Survey[]
---@param report tumble.check.Report
function shaders.check(world, paths, surveys, report)
  local uses = {}
  for _, path in ipairs(paths) do
    if importers.kindOf(path) == "shader" then table.insert(uses, { path = path }) end
  end
  for _, survey in ipairs(surveys) do
    for _, use in ipairs(survey.shaders) do
      table.insert(uses, {
        path = use.path,
        uniforms = use.uniforms,
        is3D = use.is3D,
        user = ('entity "%s" in %s'):format(use.user, survey.path),
      })
    end
  end
  if not uses[1] then return end
  local isLoaded, Player = pcall(require, "tumble.ffi.player")
  local player, reason = nil, nil
  if isLoaded then
    player, reason = Player.open { title = "", width = 16, height = 16, resizable = false, offscreen = true }
  end
  if not player then
    return report:add(uses[1].path, 1, ("no shader was compiled: %s"):format(reason or Player), true)
  end
  for _, use in ipairs(uses) do
    local fault = try(player.painter, world, use)
    report:adopt(use.path, fault and use.user and ("%s; used by %s"):format(fault, use.user) or fault)
  end
  player:close()
end

return shaders
