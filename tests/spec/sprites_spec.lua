local ffi = require "ffi"
local json = require "dkjson"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"
local C = require("tumble.ffi.library").C

local picture

-- A world whose folder has art/strip.png, 64 by 32, and these files.
local function newWorld(files)
  if not picture then
    local pipe = assert(io.popen("convert -size 64x32 xc:red png:-"))
    picture = pipe:read("*a")
    pipe:close()
  end
  files = files or {}
  files["art/strip.png"], files["game.json"] = picture, "{}"
  local folder = scratch.folder(files)
  return tumble.world { root = folder }, folder
end

local function onGrid(fields, world)
  world = world or newWorld()
  fields.frameW, fields.frameH = fields.frameW or 16, fields.frameH or 16
  local entity =
    world:spawn { id = "it", Renderable2D = { image = "art/strip.png" }, SpriteAnimator = fields }
  return entity.SpriteAnimator, world, entity
end

-- Four trimmed frames, of 100 ms unless there are `durations`.
local function aseprite(meta, form, durations)
  local frames = {}
  for i = 1, 4 do
    local frame = json.encode {
      frame = { x = 10 * (i - 1), y = 1, w = 10, h = 12 },
      spriteSourceSize = { x = i, y = 3, w = 10, h = 12 },
      sourceSize = { w = 20, h = 16 },
      duration = durations and durations[i] or 100,
    }
    frames[i] = form == "hash" and ('"strip %d.aseprite": %s'):format(i - 1, frame) or frame
  end
  meta.image = meta.image or "strip.png"
  local pattern = form == "hash" and '{"frames": {%s}, "meta": %s}' or '{"frames": [%s], "meta": %s}'
  return pattern:format(table.concat(frames, ","), json.encode(meta))
end

local function onSheet(text, fields)
  local world, folder = newWorld { ["art/strip.json"] = text }
  fields = fields or {}
  fields.sheet = "art/strip.json"
  local entity = world:spawn { id = "it", Renderable2D = {}, SpriteAnimator = fields }
  return entity.SpriteAnimator, world, entity, folder
end

-- The frame at each tenth of a second, with a full stop once the clip has ended.
local function watch(sprite, world, tenths)
  local seen = ""
  for _ = 1, tenths do
    seen = seen .. sprite.frame .. (sprite.finished and "." or "")
    world:step(6)
  end
  return seen
end

local function cel(entity)
  local it = ffi.new("TbCel")
  assert(C.tb_sprite_cel(entity._core, entity._handle, it))
  local region = it.region
  return {
    image = ffi.string(it.image.path),
    region = { region.x, region.y, region.width, region.height },
    offset = { it.offset[0], it.offset[1] },
    size = { it.size[0], it.size[1] },
    mirrored = it.is_mirrored,
  }
end

after_each(scratch.clean)

describe("a SpriteAnimator on a grid", function()
  it("plays each kind of clip", function()
    for expected, clip in pairs {
      ["12312312"] = { from = 1, to = 3 },
      ["32132132"] = { from = 3, to = 1 },
      ["1233.3.3.3.3."] = { from = 1, to = 3, mode = "once" },
      ["12321232"] = { from = 1, to = 3, mode = "pingPong" },
      ["123211.1.1."] = { from = 1, to = 3, mode = "pingPong", times = 2 },
      ["45455.5.5.5."] = { frames = { 4, 5 }, times = 2 },
      ["77077077"] = { 7, 7, 0 },
      ["00110011"] = { from = 0, to = 1, fps = 5 },
      ["66666666"] = { frames = { 6 }, mode = "pingPong" },
    } do
      local sprite, world = onGrid { clips = { it = clip }, clip = "it" }
      assert.equal(expected, watch(sprite, world, 8))
    end
  end)

  it("loops every frame without a clip, and keeps to the tick for ten minutes", function()
    local sprite, world = onGrid { fps = 20 }
    for tick = 1, 36000 do
      world:step()
      if sprite.frame ~= math.floor(tick / 3) % 8 then error("wrong at tick " .. tick) end
    end
    assert.equal(0.4, sprite.duration)
  end)

  it("cuts cells inside a margin and gaps, and leaves the Renderable2D alone", function()
    local sprite, world, entity = onGrid { frameW = 14, frameH = 12, margin = 2, spacing = 1 }
    sprite.time = 0.6
    assert.same({ 32, 15, 14, 12 }, cel(entity).region)
    world:step()
    assert.same({ 6, 0, 0 }, { sprite.frame, entity.Renderable2D.regionX, entity.Renderable2D.regionW })
  end)

  it("starts a new clip over, but not the same one; and pauses, hurries and seeks", function()
    local sprite, world =
      onGrid { clips = { a = { 0, 1, 2 }, b = { from = 4, to = 7, mode = "once" } }, clip = "a" }
    world:step(6)
    sprite.clip = "a"
    assert.equal(1, sprite.frame)
    sprite.clip, sprite.playing = "b", false
    assert.same({ 0.4, "44" }, { sprite.duration, watch(sprite, world, 2) })
    sprite.playing, sprite.speed = true, 2
    assert.equal("467.", watch(sprite, world, 3))
    sprite.time = 0
    world:step()
    assert.same({ 4, false }, { sprite.frame, sprite.finished })
  end)

  it("goes on from a saved scene", function()
    local world, folder = newWorld()
    local sprite = onGrid({ clips = { a = { from = 2, to = 6, mode = "pingPong" } }, clip = "a" }, world)
    world:step(33)
    world:save("saved.json")
    local again = tumble.load(folder .. "/saved.json")
    assert.equal(watch(sprite, world, 9), watch(again:find("it").SpriteAnimator, again, 9))
  end)

  it("refuses a bad clip, and stays as it was", function()
    local sprite, world = onGrid { clips = { walk = { 1, 2 } }, clip = "walk" }
    scratch.fails(
      function() sprite.clip = "wlak" end,
      'SpriteAnimator.clip: there is no clip "wlak"',
      '"walk"?'
    )
    for message, clip in pairs {
      ['clips.a: needs "to"'] = { from = 1 },
      ['clips.a: needs "from" and "to", or "frames"'] = { fps = 3 },
      ['clips.a.fsp: no such key (did you mean "fps"?)'] = { frames = { 1 }, fsp = 3 },
      ["clips.a.mode: no such mode"] = { frames = { 1 }, mode = "ping" },
      ["clips.a.fps: must be from"] = { frames = { 1 }, fps = 0 },
      ["clips.a[1]: must be a whole number"] = { 1, 1.5 },
      ["clips.a.frames: must have from 1"] = { frames = {} },
      ["clips.a: has both"] = { frames = { 1 }, from = 1, to = 2 },
    } do
      scratch.fails(function() sprite.clips = { a = clip } end, message)
    end
    assert.same({ { walk = { 1, 2 } }, "121" }, { sprite.clips, watch(sprite, world, 3) })
    scratch.fails(
      function() world:spawn { SpriteAnimator = { clip = "run" } } end,
      'no clip "run", nor any other'
    )
    local bare = world:spawn {}
    scratch.fails(function() bare:add("SpriteAnimator", { clip = "run" }) end, 'no clip "run"')
    assert.is_nil(bare.SpriteAnimator)
    sprite.clips = { run = { 5 } }
    assert.equal("", sprite.clip)
  end)

  it("warns once of a frame beyond the grid", function()
    scratch.quietly(finally)
    local _, world, entity = onGrid { clips = { a = { 9 } }, clip = "a" }
    world:step(5)
    assert.equal(1, #world:events("warning"))
    assert.matches("holds 8 frames of 16x16", world:events("warning")[1].message)
    assert.same({ 16, 0, 16, 16 }, cel(entity).region)
  end)
end)

describe("an Aseprite sheet", function()
  it("gives trimmed frames their own durations, in either form", function()
    for _, form in ipairs { "hash", "array" } do
      local sprite, world, entity = onSheet(aseprite({}, form, { 100, 300, 100, 200 }))
      assert.equal("01112330", watch(sprite, world, 8))
      assert.same({
        image = "art/strip.png",
        region = { 10, 1, 10, 12 },
        offset = { 2, 3 },
        size = { 20, 16 },
        mirrored = false,
      }, cel(entity))
    end
  end)

  it("plays tags in each direction, as often as they repeat", function()
    for expected, tag in pairs {
      ["12312312"] = { "forward" },
      ["32132132"] = { "reverse" },
      ["12321232"] = { "pingpong" },
      ["32123212"] = { "pingpong_reverse" },
      ["1231233.3."] = { "forward", "2" },
      ["3211.1.1.1.1."] = { "pingpong_reverse", "1" },
      ["12321233."] = { "pingpong", "3" },
    } do
      local tags = { { name = "it", from = 1, to = 3, direction = tag[1], ["repeat"] = tag[2] } }
      local sprite, world = onSheet(aseprite { frameTags = tags }, { clip = "it" })
      assert.equal(expected, watch(sprite, world, 8))
    end
  end)

  it("lets clips change its tags and use its slices", function()
    local sprite, world, entity = onSheet(
      aseprite {
        frameTags = { { name = "die", from = 2, to = 3 } },
        slices = { { name = "eye", keys = { { frame = 1, bounds = { x = 0, y = 5, w = 6, h = 4 } } } } },
      },
      { clips = { die = { mode = "once" }, wink = { "eye", 0 } }, clip = "die" }
    )
    assert.equal("233.", watch(sprite, world, 3))
    sprite.clip = "wink"
    assert.same(
      { { 10, 3, 4, 4 }, { 2, 0 }, { 6, 4 } },
      { cel(entity).region, cel(entity).offset, cel(entity).size }
    )
    sprite.clip = ""
    assert.equal("01230", watch(sprite, world, 5))
  end)

  it("finds its image from any base folder, within the game's", function()
    for _, image in ipairs {
      "../art/strip.png",
      "art/strip.png",
      "out/strip.png",
      [[C:\Art\strip.png]],
      "/strip.png",
    } do
      local _, _, entity = onSheet(aseprite { image = image })
      assert.equal("art/strip.png", cel(entity).image)
    end
    scratch.quietly(finally)
    local outside = scratch.folder { ["other.png"] = picture }
    local _, world, entity =
      onSheet(aseprite { image = ".." .. outside:match(".*(/.*)"):gsub("^", "/..") .. "/other.png" })
    world:step()
    assert.equal("art/other.png", cel(entity).image)
    assert.matches("placeholder", world:events("warning")[1].message)
  end)

  it("says where it is faulty", function()
    local function tagged(tag) return aseprite { frameTags = { tag } } end
    for message, text in pairs {
      ["art/strip.json:1: this is not valid JSON"] = '{"frames": [',
      ["Export Sprite Sheet"] = '{"frames": []}',
      ["frames[3]: lies outside"] = aseprite({}):gsub('"x":30', '"x":60'),
      ["frames[0]: is rotated"] = aseprite({}):gsub('"duration"', '"rotated":true,"duration"', 1),
      ["frames[1].duration: must be from 1"] = aseprite({}, "array", { 1, 0, 1, 1 }),
      ["meta.frameTags[0].to: must be from 1 to 3, not 4"] = tagged { name = "a", from = 1, to = 4 },
      ["direction: no such direction"] = tagged { name = "a", from = 1, to = 2, direction = "up" },
      ["repeat: must be a number"] = tagged { name = "a", from = 1, to = 2, ["repeat"] = "x" },
    } do
      scratch.fails(function() onSheet(text) end, "SpriteAnimator.sheet", message)
    end
  end)

  it("is read again by a reload, and a faulty edit changes nothing", function()
    local sprite, world, _, folder =
      onSheet(aseprite { frameTags = { { name = "a", from = 0, to = 1 } } }, { clip = "a" })
    scratch.write(folder, "art/strip.json", "{")
    assert.matches("art/strip.json:1", world:reload()[1])
    assert.equal("01", watch(sprite, world, 2))
    scratch.write(folder, "art/strip.json", aseprite { frameTags = { { name = "a", from = 2, to = 3 } } })
    assert.same({}, world:reload())
    assert.equal("23", watch(sprite, world, 2))
  end)
end)

describe("the frames of an Aseprite export", function()
  local function tag(name, from, to, direction)
    return { name = name, from = from, to = to, direction = direction }
  end
  local IDLE_AND_WALK = { tag("idle", 0, 1), tag("walk", 2, 3) }

  -- Each name is followed by "=" and the column of its picture. A "*" stands for ".aseprite".
  local function exported(names, meta, form)
    local frames = {}
    for name, column in names:gsub("%*", ".aseprite"):gmatch("%s*(.-)=(%d)") do
      local frame = { frame = { x = 4 * column, y = 0, w = 4, h = 4 }, duration = 100 }
      frame.filename = form == "array" and name or nil
      table.insert(frames, (form == "array" and "" or ('"%s":'):format(name)) .. json.encode(frame))
    end
    meta.image = "strip.png"
    local pattern = form == "array" and '{"frames": [%s], "meta": %s}' or '{"frames": {%s}, "meta": %s}'
    return pattern:format(table.concat(frames, ","), json.encode(meta))
  end

  -- The columns that a lap of each clip shows, with "-" for nothing, and then the warnings.
  local function play(text, clips)
    local sprite, world, entity = onSheet(text)
    local laps, warnings = {}, {}
    for clip in pairs(clips) do
      sprite.clip, laps[clip] = clip, ""
      for tenth = 0, math.floor(sprite.duration * 10 - 0.5) do
        sprite.time = tenth / 10
        local region = cel(entity).region
        laps[clip] = laps[clip] .. (region[3] == 0 and "-" or region[1] / 4)
      end
    end
    for warning in world._nextWarning, world do
      table.insert(warnings, warning)
    end
    return laps, warnings
  end

  for _, case in ipairs {
    { "after Ignore Empty", "h 0*=0 h 2*=1 h 3*=2 h 4*=3", { idle = "0-", walk = "12", [""] = "0-123" } },
    { "with the first and last empty", "h 1*=0 h 2*=1", { idle = "-0", walk = "1-" } },
    { "in any order", "h 3*=3 h 1*=1 h 0*=0 h 2*=2", { idle = "01", walk = "23" } },
    { "sorted as text", "h 10*=3 h 8*=1 h 9*=2", { it = "123" }, { tag("it", 8, 10) } },
    { "of one tag", "h #walk 0*=0 h #walk 1*=1", { walk = "01", [""] = "01" } },
    { "of one tag, with one empty", "h #walk 1*=0", { walk = "-0" } },
    { "after Split Tags", "h #walk 1*=3 h #walk 0*=2 h #idle 0*=0", { idle = "0-", walk = "23" } },
    {
      "of split tags that overlap, leave frames out or have one frame",
      "h #all 0*=0 h #all 1*=1 h #all 2*=2 h #mid*=1 h #hit 2*=3",
      { all = "012", mid = "1", ["hit 2"] = "3", [""] = "0123" },
      { tag("all", 1, 3), tag("mid", 2, 2), tag("hit 2", 7, 7) },
    },
    { "of a sprite that is named as its tag", "walk 0*=0 walk 1*=1 walk 2*=2 walk 3*=3", { walk = "23" } },
    { "of a still whose name ends in a number", "level 2*=5", { [""] = "5" }, {} },
    { "named by number alone", "3=2 2=1 0=0", { idle = "0-", walk = "12" } },
    { "counted from 1", "h 1*=0 h 2*=1 h 3*=2 h 4*=3", { idle = "01", walk = "23" } },
    { "named by tag and frame", "walk_3=2 idle_0=0 walk_2=1", { idle = "0-", walk = "12" } },
    { "counted from 1 in each tag", "walk/01=2 walk/02=3 idle/01=0 idle/02=1", { idle = "01", walk = "23" } },
    { "whose names tell nothing", "d=0 c=1 b=2 a=3", { idle = "01", walk = "23" } },
    { "of several sprites with no tags", "b 0*=0 b 1*=1 a 0*=2", { [""] = "012" }, {} },
  } do
    it("are found " .. case[1], function()
      for _, form in ipairs { "hash", "array" } do
        local text = exported(case[2], { frameTags = case[4] or IDLE_AND_WALK }, form)
        assert.same({ case[3], {} }, { play(text, case[3]) })
      end
    end)
  end

  it("go by their places for the versions that renumbered tags", function()
    local versions = { ["1.2.34-x64"] = "23", ["1.3-beta14"] = "23", ["1.2.35"] = "12", ["1.3.2"] = "12" }
    for version, lap in pairs(versions) do
      local meta = { app = "http://www.aseprite.org/", version = version, frameTags = IDLE_AND_WALK }
      assert.equal(lap, play(exported("h 0*=0 h 2*=1 h 3*=2 h 4*=3", meta), { walk = true }).walk)
    end
  end)

  it("leave out a tag that was not exported, and keep a slice that lasts into one that was", function()
    local slices = { { name = "eye", keys = { { frame = 0, bounds = { x = 0, y = 0, w = 2, h = 2 } } } } }
    local text = exported("h #walk 0*=5 h #walk 1*=6", { frameTags = IDLE_AND_WALK, slices = slices })
    assert.equal("5", play(text, { eye = true }).eye)
    scratch.fails(function() onSheet(text, { clip = "idle" }) end, 'there is no clip "idle"', "walk")
    local unnamed = exported("a=0 b=1", { frameTags = IDLE_AND_WALK })
    scratch.fails(function() onSheet(unnamed) end, "its tags count frames that were not exported")
  end)

  it("lose their Inner Padding, and the place on the canvas that Split Grid gives", function()
    local function shown(frame, trim)
      local entry = { frame = frame, spriteSourceSize = trim, sourceSize = { w = 16, h = 16 } }
      local it = cel(select(3, onSheet(json.encode { frames = { entry }, meta = { image = "strip.png" } })))
      return { it.region, it.offset }
    end
    assert.same(
      { { 22, 2, 10, 12 }, { 3, 1 } },
      shown({ x = 20, y = 0, w = 14, h = 16 }, { x = 3, y = 1, w = 10, h = 12 })
    )
    assert.same(
      { { 16, 0, 16, 16 }, { 0, 0 } },
      shown({ x = 16, y = 0, w = 16, h = 16 }, { x = 32, y = 16, w = 16, h = 16 })
    )
  end)

  it("have their warnings reported by check", function()
    local scene = { entities = { { SpriteAnimator = { sheet = "art/strip.json" } } } }
    local _, folder = newWorld {
      ["art/strip.json"] = exported("h (A) 0*=0 h (B) 0*=1", {}),
      ["main.json"] = json.encode(scene),
    }
    scratch.write(folder, "game.json", '{ "scene": "main.json" }')
    local _, output, messages = scratch.tumble { "check", folder }
    assert.equal(1, select(2, (output .. messages):gsub("art/strip.json[^\n]*Split Layers", "")))
  end)

  it("give one warning of what Tumble cannot show, and of a clip's only if it is played", function()
    local FOUR, box = "h 0*=0 h 1*=1 h 2*=2 h 3*=3", { x = 0, y = 0, w = 2, h = 2 }
    local function sliced(...) return exported(FOUR, { slices = { { name = "it", keys = { ... } } } }) end
    for feature, text in pairs {
      ["Split Layers"] = exported("h (Body) 0*=0 h (Hat) 0*=1", {}),
      ["several layers or sprites"] = exported("a 0*=0 b 0*=1", { frameTags = { tag("a", 0, 0) } }),
      ["tags reach frame 3, and its frames end at 1"] = exported(
        "h 0*=0 h 1*=1",
        { frameTags = IDLE_AND_WALK }
      ),
      ["an image of 32x32"] = exported(FOUR, { size = { w = 32, h = 32 } }),
    } do
      local _, world = onSheet(text)
      world:spawn { SpriteAnimator = { sheet = "art/strip.json", clips = { other = { 0 } } } }
      assert.matches('^"art/strip.json": .*' .. feature, world:_nextWarning())
      assert.is_nil(world:_nextWarning())
    end
    for feature, text in pairs {
      ["9%-slices"] = sliced { frame = 0, bounds = box, center = box },
      ["pivot"] = sliced { frame = 0, bounds = box, pivot = { x = 1, y = 1 } },
      ["several keys"] = sliced({ frame = 0, bounds = box }, { frame = 1, bounds = box }),
      ["shares its name"] = exported(FOUR, { frameTags = { tag("it", 0, 1), tag("it", 2, 3) } }),
      ["nested tag"] = exported(FOUR, { frameTags = { tag("it", 0, 3), tag("in", 1, 2, "reverse") } }),
    } do
      local sprite, world = onSheet(text)
      assert.is_nil(world:_nextWarning())
      for _, clip in ipairs { "it", "", "it" } do
        sprite.clip = clip
      end
      assert.matches('^"art/strip.json": the %a+ "it" .*' .. feature, world:_nextWarning())
      assert.is_nil(world:_nextWarning())
      assert.is_nil(select(2, onSheet(text, { clip = "it", clips = { it = { 0 } } })):_nextWarning())
    end
  end)
end)

describe("a CharacterAnimator2D", function()
  local function character(clips, fields)
    local world = newWorld()
    world:spawn { Transform = { y = 102 }, Collider2D = { halfW = 5000 } }
    local hero = world:spawn {
      RigidBody2D = { bodyType = "kinematic" },
      Collider2D = {},
      CharacterController2D = { player = 1 },
    }
    local sprite, _, art = onGrid({ clips = clips }, world)
    art.parent = hero
    art:add("CharacterAnimator2D", fields)
    return sprite, world, art
  end

  local function clipsOfAJump(sprite, world)
    local seen = {}
    for tick = 1, 150 do
      world.input:set("moveX", tick > 5 and tick < 20 and 1 or 0)
      world.input:set("jump", tick == 10 and 1 or 0)
      world:step()
      if seen[#seen] ~= sprite.clip then table.insert(seen, sprite.clip) end
    end
    return table.concat(seen, " ")
  end

  it("picks clips from its parent's controller, and does without those that are missing", function()
    local clips = { idle = { 0 }, walk = { 1 }, jump = { 2 }, fall = { 3 } }
    assert.equal("idle walk jump fall idle", clipsOfAJump(character(clips)))
    clips.fall = nil
    assert.equal("idle walk jump idle", clipsOfAJump(character(clips)))
    assert.equal("idle run idle", clipsOfAJump(character({ idle = { 0 }, run = { 1 } }, { walk = "run" })))
  end)

  it("turns the sprite alone, and keeps its facing at rest", function()
    local _, world, art = character { idle = { 0 } }
    world:hold("moveX", -1, 3)
    world:step(3)
    assert.is_true(cel(art).mirrored)
    assert.same({ 1, 1, false }, { art.Transform.sx, art.parent.Transform.sx, art.Renderable2D.flipX })
    art.CharacterAnimator2D.facesLeft = true
    world:hold("moveX", -1, 1)
    assert.is_false(cel(art).mirrored)
  end)

  it("waits for a script's clip to end", function()
    local sprite, world = character { idle = { 0 }, wave = { from = 4, to = 6, mode = "once" } }
    sprite.clip = "wave"
    assert.equal("45600", watch(sprite, world, 5))
  end)

  it("warns once of a clip that was named and is missing", function()
    scratch.quietly(finally)
    local _, world = character({ idle = { 0 }, run = { 1 } }, { walk = "rnu" })
    world:hold("moveX", 1, 10)
    assert.equal(1, #world:events("warning"))
    assert.matches('CharacterAnimator2D.walk: there is no clip "rnu"', world:events("warning")[1].message)
  end)
end)
