-- A skeleton with two arms and two legs, and the clips that every character needs.
-- A stance says where the feet are, and the legs are solved to reach them, so a planted foot does not slide.
local Figure = require "art.kit.figure"
local color = require "art.kit.color"

local sin, cos, TURN = math.sin, math.cos, 2 * math.pi
local FOOT = 0.16 -- from the ankle to the toes

local biped = { SIDES = { { "L", 1 }, { "R", -1 } } }

---Where the joints are at rest, with the limbs hanging straight. Those in pairs are the left ones.
---@class art.Build
---@field hip art.Point
---@field knee number its height, as for the rest
---@field ankle number
---@field waist number
---@field chest number
---@field neck number
---@field shoulder art.Point
---@field elbow number
---@field wrist number
---@field eyes art.Point
---@field tassel art.Point where something that swings, such as a plait, joins the head

---@class art.Limb
---@field ahead? number of the foot, from its rest
---@field lift? number
---@field toes? number radians that they point down
---@field swing? number of the arm, forward
---@field spread? number away from the body
---@field bend? number of the elbow
---@field wrist? number

---@class art.Stance
---@field drop? number of the hips
---@field back? number
---@field lean? number radians forward, from the hips
---@field hunch? number the same, from the waist
---@field twist? number of the chest, to the left
---@field tilt? number of the spine, to the right
---@field nod? number of the head, down from level
---@field look? number to the left
---@field blink? number from 0 to 1
---@field tassel? art.Place
---@field L? art.Limb
---@field R? art.Limb

---@param name string
---@param build art.Build
---@return art.Figure
function biped.new(name, build)
  local figure = Figure.new(name)
  figure:bone("hips", nil, { 0, build.hip[2], 0 })
  figure:bone("spine", "hips", { 0, build.waist, 0 })
  figure:bone("chest", "spine", { 0, build.chest, 0 })
  figure:bone("head", "chest", { 0, build.neck, 0 })
  figure:bone("eyes", "head", build.eyes)
  figure:bone("tassel", "head", build.tassel)
  for _, side in ipairs(biped.SIDES) do
    local function limb(parent, x, names, heights)
      for i, bone in ipairs(names) do
        figure:bone(bone .. "." .. side[1], parent, { x * side[2], heights[i], 0 })
        parent = bone .. "." .. side[1]
      end
    end
    local shoulder, hip = build.shoulder, build.hip
    limb("chest", shoulder[1], { "upperArm", "lowerArm", "hand" }, { shoulder[2], build.elbow, build.wrist })
    limb("hips", hip[1], { "upperLeg", "lowerLeg", "foot" }, { hip[2], build.knee, build.ankle })
  end
  return figure
end

---@param a number
---@param b number
---@param opposite number
---@return number radians between the sides a and b of a triangle
local function angleBetween(a, b, opposite)
  return math.acos(math.max(-1, math.min(1, (a * a + b * b - opposite * opposite) / (2 * a * b))))
end

---@param figure art.Figure
---@param stance art.Stance
---@return art.Pose
local function solve(figure, stance)
  local function height(bone) return figure:find(bone).at[2] end
  local thigh, shin = height("upperLeg.L") - height("lowerLeg.L"), height("lowerLeg.L") - height("foot.L")
  local drop, back, lean, hunch = stance.drop or 0, stance.back or 0, stance.lean or 0, stance.hunch or 0
  local twist, tilt = stance.twist or 0, stance.tilt or 0
  local pose = {
    hips = { 0, -drop, -back, rx = lean },
    spine = { rx = hunch / 2, ry = twist / 2, rz = tilt },
    chest = { rx = hunch / 2, ry = twist / 2 },
    head = { rx = (stance.nod or 0) - 0.8 * (lean + hunch), ry = (stance.look or 0) - twist, rz = -tilt / 2 },
    eyes = { sy = 1 - 0.9 * (stance.blink or 0) },
    tassel = stance.tassel,
  }
  for _, side in ipairs(biped.SIDES) do
    local name, limb = side[1], stance[side[1]] or {}
    local toes = limb.toes or 0
    local ahead = (limb.ahead or 0) + back
    local below = thigh + shin - drop - (limb.lift or 0) - FOOT * sin(math.max(0, toes))
    local reach = math.sqrt(ahead * ahead + below * below)
    local forward = math.atan2(ahead, below) + angleBetween(thigh, reach, shin)
    local knee = math.pi - angleBetween(thigh, shin, reach)
    pose["upperLeg." .. name] = { rx = -forward - lean }
    pose["lowerLeg." .. name] = { rx = knee }
    pose["foot." .. name] = { rx = forward - knee + toes }
    pose["upperArm." .. name] = { rx = -(limb.swing or 0), rz = side[2] * (limb.spread or 0.14) }
    pose["lowerArm." .. name] = { rx = -(limb.bend or 0.2) }
    pose["hand." .. name] = { rx = -(limb.wrist or 0) }
  end
  return pose
end

---@param figure art.Figure
---@param name string
---@param seconds number
---@param steps integer
---@param stanceAt fun(phase: number): art.Stance
function biped.clip(figure, name, seconds, steps, stanceAt)
  figure:clip(name, seconds, steps, function(phase) return solve(figure, stanceAt(phase)) end)
end

---Its lengths are shares of the leg's, so that it suits any build.
---@class art.Gait
---@field speed number metres a second at which the planted foot keeps still
---@field stride number how far that foot travels under the body
---@field planted number the share of the time for which it is down
---@field lift number
---@field drop number
---@field bob number above 0 the hips dip over the planted foot, as in a run; below 0 they vault over it
---@field back? number
---@field lean number
---@field hunch? number
---@field swing number of the arms, either side of `reach`
---@field reach? number
---@field bend number

---@param figure art.Figure
---@return number
local function legLength(figure) return figure:find("hips").at[2] - figure:find("foot.L").at[2] end

---The left foot lands at the start, and the right half way through.
---@param figure art.Figure
---@param name string
---@param gait art.Gait
function biped.gait(figure, name, gait)
  local leg = legLength(figure)
  local stride, planted = gait.stride * leg, gait.planted
  ---@return art.Limb
  local function limb(phase)
    local swing = -cos(TURN * (phase + 0.08))
    local result = { swing = (gait.reach or 0) + gait.swing * swing, bend = gait.bend * (1 + 0.3 * swing) }
    if phase < planted then
      local t = phase / planted
      result.ahead, result.toes = stride * (0.45 - t), 0.6 * color.smoothstep(0.6, 1, t)
    else
      -- The heel kicks up behind, and the foot then reaches past where it will land.
      local t = (phase - planted) / (1 - planted)
      result.ahead = stride * (color.smoothstep(0, 1, t) - 0.55 - (0.7 - planted) * 0.5 * sin(TURN * t))
      result.lift = gait.lift * leg * sin(math.pi * t ^ 0.8)
      result.toes = 0.6 * (1 - t) ^ 2 + 1.6 * gait.lift * sin(TURN * t) * (1 - 0.6 * t)
    end
    return result
  end
  biped.clip(figure, name, stride / planted / gait.speed, 24, function(phase)
    local overFoot = TURN * (phase - planted / 2)
    return {
      drop = leg * (gait.drop + gait.bob * cos(2 * overFoot)),
      back = leg * (gait.back or 0),
      lean = gait.lean,
      hunch = (gait.hunch or 0) + gait.bob * cos(2 * overFoot - 0.6),
      twist = 0.3 * gait.swing * cos(TURN * (phase + 0.08)),
      tilt = -0.04 * cos(overFoot),
      tassel = { rx = gait.speed / 9 + 4 * gait.bob * sin(2 * overFoot), rz = 0.35 * sin(overFoot) },
      L = limb(phase % 1),
      R = limb((phase + 0.5) % 1),
    }
  end)
end

---Adds `idle`, `walk`, `run`, `jump`, `fall` and `cheer`.
---@param figure art.Figure
---@param walkSpeed number
---@param runSpeed number
function biped.addBasics(figure, walkSpeed, runSpeed)
  local leg = legLength(figure)

  biped.clip(figure, "idle", 6, 48, function(phase)
    local breath, step = sin(3 * TURN * phase), math.floor(48 * phase + 0.5)
    local function glance(from, to)
      return color.smoothstep(from, from + 0.07, phase) - color.smoothstep(to, to + 0.07, phase)
    end
    local look = 0.55 * (glance(0.25, 0.45) - glance(0.62, 0.8))
    local function limb(ahead) return { ahead = ahead * leg, spread = 0.17 + 0.025 * breath, bend = 0.3 } end
    return {
      drop = leg * (0.02 - 0.01 * breath),
      hunch = -0.03 * breath,
      twist = look / 4,
      tilt = 0.03 * sin(TURN * phase),
      look = look,
      blink = (step == 6 or step == 23 or step == 40) and 1 or 0,
      tassel = { rz = 0.1 * sin(2 * TURN * phase) },
      L = limb(0.06),
      R = limb(-0.06),
    }
  end)

  -- stylua: ignore start
  biped.gait(figure, "walk", {
    speed = walkSpeed, stride = 1, planted = 0.52, lift = 0.16, drop = 0.075, bob = -0.035,
    lean = 0.04, swing = 0.55, bend = 0.4,
  })
  biped.gait(figure, "run", {
    speed = runSpeed, stride = 1.1, planted = 0.23, lift = 0.5, drop = 0.07, bob = 0.06,
    lean = 0.24, swing = 0.95, bend = 1.3,
  })
  -- stylua: ignore end

  biped.clip(figure, "jump", 0.6, 8, function(phase)
    local flutter = 0.06 * sin(TURN * phase)
    return {
      lean = 0.1,
      hunch = -0.2,
      nod = -0.15,
      twist = 0.25,
      tassel = { rx = 0.1 + flutter },
      L = { ahead = 0.3 * leg, lift = 0.45 * leg, toes = 0.4, swing = -0.7, spread = 0.45, bend = 0.7 },
      R = {
        ahead = -0.35 * leg,
        lift = 0.05 * leg,
        toes = 1,
        swing = 2.4 + flutter,
        spread = 0.7,
        bend = 0.25,
      },
    }
  end)

  biped.clip(figure, "fall", 0.5, 12, function(phase)
    local function limb(angle)
      return {
        ahead = leg * (0.08 + 0.2 * cos(angle)),
        lift = leg * (0.14 - 0.09 * sin(angle)),
        toes = 0.3,
        swing = 0.3 * cos(angle),
        spread = 1.9 + 0.25 * sin(angle),
        bend = 0.4,
      }
    end
    local angle = TURN * phase
    return { nod = 0.25, tassel = { rx = 1.5 + 0.2 * sin(angle) }, L = limb(angle), R = limb(angle + math.pi) }
  end)

  biped.clip(figure, "cheer", 0.6, 16, function(phase)
    local hop = sin(TURN * phase)
    local air = math.max(0, hop)
    local limb =
      { lift = 0.4 * leg * air, toes = 0.5 * air, spread = 2.1 + 0.35 * hop, bend = 0.4 - 0.3 * hop }
    return {
      drop = leg * (0.04 - 0.2 * hop - 0.2 * air),
      hunch = -0.15 * hop,
      nod = -0.2,
      blink = 0.6,
      tassel = { rx = 0.5 - 0.5 * cos(TURN * phase) },
      L = limb,
      R = limb,
    }
  end)
end

return biped
