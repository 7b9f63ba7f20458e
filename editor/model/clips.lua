-- The clips that an entity can play, whether of a sprite or of a model.
local animation = require "tumble.ffi.animation"
local models = require "tumble.ffi.models"

---@class editor.Clips
---@field trait "SpriteAnimator"|"ModelAnimator" that plays them
---@field entity tumble.Entity that has them, which may be a child
---@field names string[]
---@field durations? table<string, number> of a model's

local clips = {}

---@param stage editor.Stage
---@param entity tumble.Entity
---@return editor.Clips?
function clips.of(stage, entity)
  local sprite = entity.SpriteAnimator and entity
  for _, child in ipairs((sprite or entity.Renderable3D) and {} or entity:children()) do
    sprite = sprite or child.SpriteAnimator and child
  end
  if sprite then
    return { trait = "SpriteAnimator", entity = sprite, names = animation.spriteClips(sprite) }
  end
  local hasModel, model = pcall(models.of, entity)
  local facts = hasModel and stage:modelOf(model)
  if not (facts and facts.clips[1]) then return nil end
  local found = { trait = "ModelAnimator", entity = model, names = {}, durations = {} }
  for i, clip in ipairs(facts.clips) do
    found.names[i], found.durations[clip.name] = clip.name, clip.duration
  end
  return found
end

return clips
