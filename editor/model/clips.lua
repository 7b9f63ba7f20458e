-- The clips that an entity can play, whether of a sprite or of a model.
local animation = require "tumble.ffi.animation"

local clips = {}

---@param entity tumble.Entity
---@return string? trait that plays them
---@return string[] names
function clips.of(entity)
  if entity.SpriteAnimator then return "SpriteAnimator", animation.spriteClips(entity) end
  return nil, {}
end

return clips
