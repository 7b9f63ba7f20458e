-- What an editor reads of an entity's animation.
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

local animation = {}

---@param entity tumble.Entity that has an Animator
---@param index integer of one of its tracks, from 1
---@param time number
---@return number
function animation.sample(entity, index, time)
  local animator =
    ffi.cast("const TbAnimator *", C.tb_entity_trait(entity._core, entity._handle, C.TB_ANIMATOR)) --[[@as any]]
  assert(animator ~= nil and index >= 1 and index <= animator.tracks.count, "no such track")
  return C.tb_track_sample(animator.tracks.items + (index - 1), time)
end

---@param entity tumble.Entity
---@return string[] names of those that its SpriteAnimator can play
function animation.spriteClips(entity)
  local names = {}
  while true do
    local name = C.tb_sprite_clip_name(entity._core, entity._handle, #names)
    if name == nil then return names end
    names[#names + 1] = ffi.string(name)
  end
end

return animation
