-- Light bodies bear heavy ones at default settings.
local Stage = require "tests.spec.support.stage"

Stage.each(describe, function(newStage, dimensions)
  local function block(stage, fields)
    for _, half in ipairs { "halfW", "halfH", "halfD", "radius" } do
      fields[half] = fields[half] or 0.25
    end
    fields.mass = fields.mass or 1
    return stage:box(fields)
  end

  -- A row of bodies along X from the origin, each held to the last. Returns the end one.
  local function row(stage, type, count, pitch, fields)
    local last
    for i = 1, count do
      local link = fields(i == count)
      link.x = (i - 0.5) * pitch
      link = block(stage, link)
      stage:joint {
        type = type,
        entityA = link,
        entityB = last,
        anchorAX = -pitch / 2,
        anchorBX = last and pitch / 2 or 0,
      }
      last = link
    end
    return last
  end

  describe("a stack", function()
    for _, case in ipairs {
      { light = 1, load = 1000, shape = "box" },
      { light = 4, load = 300, shape = "box" },
      { light = 2, load = 1000, shape = dimensions == 2 and "circle" or "sphere" },
      { light = 3, load = 500, shape = dimensions == 2 and "box" or "cylinder", drop = 0.5 },
    } do
      it(("of %d kilograms bears a %s of %d"):format(case.light, case.shape, case.load), function()
        local stage, top = newStage(), case.light * 0.5 + 0.25
        stage:floor()
        for level = 1, case.light do
          block(stage, { y = level * 0.5 - 0.25 })
        end
        local load = block(
          stage,
          { y = top + (case.drop or 0), shape = case.shape, halfHeight = 0.25, mass = case.load }
        )
        stage:step(300)
        assert.near(top, load.Transform.y, 0.03)
        assert.near(0, load.Transform.x, 0.03)
      end)
    end

    it("of a light plank on two light rollers bears a tonne", function()
      local stage = newStage()
      stage:floor()
      for x = -1, 1, 2 do
        stage:ball { x = x, y = 0.25, radius = 0.25, mass = 1 }
      end
      block(stage, { y = 0.55, halfW = 1.5, halfH = 0.05, lockRotX = dimensions == 3 or nil, mass = 2 })
      local load = block(stage, { y = 0.85, mass = 1000 })
      stage:step(300)
      assert.near(0.85, load.Transform.y, 0.03)
    end)
  end)

  describe("a chain", function()
    for _, case in ipairs {
      { links = 20, pitch = 0.2, load = 100, type = "revolute" },
      { links = 8, pitch = 0.5, load = 1000, type = "revolute", round = true },
      { links = 10, pitch = 0.1, load = 100, type = "revolute" },
      { links = 20, pitch = 0.2, load = 1000, type = "revolute" },
      { links = 40, pitch = 0.15, load = 200, type = dimensions == 2 and "revolute" or "spherical" },
    } do
      it(
        ("of %d links swings %d times the mass of one, and stretches by under 3%%"):format(
          case.links,
          case.load
        ),
        function()
          local stage, longest, lowest = newStage(), 0, 0
          local at = row(stage, case.type, case.links, case.pitch, function(isLast)
            local shape = isLast and case.round and stage.round or "box"
            return {
              shape = shape,
              halfW = case.pitch / 2,
              halfH = 0.03,
              halfD = 0.03,
              mass = isLast and case.load or 1,
            }
          end).Transform
          for _ = 1, 300 do
            stage:step()
            longest, lowest =
              math.max(longest, math.sqrt(at.x ^ 2 + at.y ^ 2 + at.z ^ 2)), math.min(lowest, at.y)
          end
          local length = (case.links - 0.5) * case.pitch
          assert.near(length, longest, 0.03 * length)
          assert.near(-length, lowest, 0.03 * length)
        end
      )
    end
  end)

  describe("a heavy load comes to rest, and does not bob,", function()
    local function assertCalm(stage, load, y)
      stage:body(load).canSleep, stage:body(load).vx = false, 0.05
      stage:step(300)
      local first = load.Transform.y
      assert.near(y, first, 0.03)
      for _ = 1, 120 do
        stage:step()
        assert.near(first, load.Transform.y, 0.002)
      end
    end

    for _, type in ipairs { "revolute", "rope", "distance", "fixed" } do
      it("under light links with " .. type .. " joints", function()
        for links, mass in pairs { [2] = 1000, [5] = 100, [15] = 500 } do
          local stage, last = newStage(), nil
          local arm = (type == "rope" or type == "distance") and 0 or 0.1
          for i = 1, links do
            local link = block(
              stage,
              { y = 0.1 - 0.2 * i, halfW = 0.03, halfH = 0.05, halfD = 0.03, mass = i == links and mass or 1 }
            )
            stage:joint {
              type = type,
              entityA = link,
              entityB = last,
              anchorAY = arm,
              anchorBY = last and -arm or 0,
            }
            last = link
          end
          assertCalm(stage, last, 0.1 - 0.2 * links)
        end
      end)
    end

    it("on light slabs", function()
      local stage = newStage()
      stage:floor()
      for level = 1, 5 do
        block(stage, { y = level * 0.16 - 0.08, halfH = 0.08 })
      end
      assertCalm(stage, block(stage, { y = 0.88, halfH = 0.08, mass = 500 }), 0.88)
    end)
  end)

  describe("a welded beam", function()
    for _, case in ipairs {
      { parts = 5, load = 50, shape = "box" },
      { parts = 3, load = 500, shape = "box" },
      { parts = 8, load = 20, shape = "box" },
      { parts = 4, load = 50, shape = dimensions == 2 and "circle" or "sphere" },
    } do
      it(
        ("of %d parts, each a %s, holds out %d times the mass of one"):format(
          case.parts,
          case.shape,
          case.load
        ),
        function()
          local stage = newStage()
          local tip = row(
            stage,
            "fixed",
            case.parts,
            0.5,
            function(isLast) return { shape = case.shape, mass = isLast and case.load or 1 } end
          )
          stage:step(300)
          assert.near(0, tip.Transform.y, 0.05)
        end
      )
    end
  end)
end, { "wide" })
