-- Where the ragdolls and the bullets of crowds.lua begin.
local layout =
  { BULLETS_A_ROOM = 10, BULLET_RADIUS = 0.05, BULLET_SPEED = 100, HALF_ROOM = 5, HALF_WALL = 0.05 }

-- Each part is upright, and joined to its parent at (x, jointY). A hinge bends one way; the rest swing any way.
layout.RAGDOLL = {
  { x = 0, y = 1, halfW = 0.14, halfH = 0.15 },
  { x = 0, y = 1.35, halfW = 0.15, halfH = 0.2, parent = 1, jointY = 1.15, limit = 0.5 },
  { x = 0, y = 1.68, halfW = 0.1, halfH = 0.12, parent = 2, jointY = 1.55, limit = 0.6 },
}
for side = -1, 1, 2 do
  for _, limb in ipairs {
    { x = 0.23, top = 1.5, halfW = 0.05, halfH = 0.15, parent = 2 },
    { x = 0.09, top = 0.85, halfW = 0.07, halfH = 0.21, parent = 1 },
  } do
    for lower = 0, 1 do
      local jointY = limb.top - 2 * lower * limb.halfH
      table.insert(layout.RAGDOLL, {
        x = side * limb.x,
        y = jointY - limb.halfH,
        halfW = limb.halfW,
        halfH = limb.halfH,
        parent = lower == 1 and #layout.RAGDOLL or limb.parent,
        jointY = jointY,
        limit = lower == 1 and 2 or 1.2,
        isHinge = lower == 1,
      })
    end
  end
end

-- Ragdolls fall in heaps of five, each thrown sideways. Gives where the feet of one are, and its speed along X.
function layout.ragdoll(number) return math.floor(number / 5) * 8, 0.5 + number % 5 * 2, math.sin(number + 1) end

-- The centre of a room.
function layout.room(number) return number % 32 * 12, math.floor(number / 32) * 12 end

-- Where a bullet starts in its room, and its angle.
function layout.bullet(number)
  return (number % layout.BULLETS_A_ROOM - 4.5) * 0.8, 4 * math.sin(number), number
end

return layout
