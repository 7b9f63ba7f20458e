-- Past each limit of docs/limits.md the refusal is clear, in a process with a cap on its memory and its time.
local Sandbox = require "tests.spec.support.sandbox"
local lfs = require "lfs"
local scratch = require "tests.spec.support.scratch"
local tiled = require "tests.spec.support.tiled"
local tumble = require "tumble"
local C = require("tumble.ffi.library").C

local box
before_each(function() box = Sandbox.new() end)
after_each(scratch.clean)

-- AddressSanitizer reserves terabytes of addresses, so there it is the memory in use that is capped.
local IS_SANITIZED = scratch.read("/proc/self/maps"):find("libasan")
local CAP = IS_SANITIZED and "export ASAN_OPTIONS=$ASAN_OPTIONS:hard_rss_limit_mb=3000; timeout 300"
  or "ulimit -v 1000000; timeout 60"

local function capped(arguments) return box:shell(CAP .. ' "$TUMBLE" ' .. arguments) end

local function refuses(file, ...)
  local result = capped("run " .. file .. " --headless --ticks 2")
  for _, text in ipairs { ... } do
    assert.matches(text, result.stderr, 1, true)
  end
  assert.equal(1, result.status)
end

local function runs(code)
  box:write("main.lua", 'local tumble = require "tumble"\n' .. code)
  return capped("lua main.lua")
end

local function scene(entities) box:write("s.json", '{"entities": [' .. entities .. "]}") end

local function repeated(text, count) return text:rep(count, ",") end

describe("a file", function()
  it("is at most 256 MB", function()
    box:shell("truncate -s 257M s.json big.replay; mkfifo pipe.json")
    refuses("s.json", '"s.json" is over the limit of 256 MB')
    assert.matches("big.replay: is over the limit of 256 MB", capped("replay . big.replay --headless").stderr)
    scene('{"prefab": "pipe.json"}')
    refuses("s.json", '"pipe.json" is not a regular file')
  end)

  it("of progress is at most 16 MB, and is left alone if it is more", function()
    box:shell("truncate -s 17M progress.json")
    local result =
      runs('local w = tumble.world { progress = "progress.json" } w.progress:set("a", 1) w:step()')
    assert.matches("progress.json: is over the limit of 16 MB", result.stderr)
    assert.equal(17 * 2 ^ 20, lfs.attributes(box.folder .. "/progress.json", "size"))
  end)

  it("of JSON has a bound on its values and its depth", function()
    scene(repeated("0", 2 ^ 23))
    refuses("s.json", "s.json:1: the file holds more than 8388608 values")
    scene(("[\n"):rep(1e6))
    refuses("s.json", "s.json:999: lists and objects nest at most 1000 deep")
  end)

  it("that is wrong throughout shows its first faults", function()
    scene(repeated('{"x": 1}', 1e4))
    refuses("s.json", "entities[99].x: no such trait", "and 9900 more faults")
  end)

  it("is not saved if it could not be opened again", function()
    local world = tumble.world { root = box.folder }
    world:save("s.json")
    world:spawn { id = "caf\233" }
    scratch.fails(function() world:save("s.json") end, "not UTF-8")
    assert.equal(0, tumble.load(box.folder .. "/s.json"):count("Transform"))
  end)
end)

describe("entities", function()
  local function chain(length, link, last)
    for i = 1, length do
      box:write(
        ("p%d.json"):format(i),
        i == length and last or link(('{"prefab": "p%d.json"}'):format(i + 1))
      )
    end
    scene('{"prefab": "p1.json"}')
  end
  local function tenfold(use) return '{"children": [' .. repeated(use, 10) .. "]}" end

  it("are at most 4,194,304", function()
    scene(repeated("{}", 2 ^ 22 + 1))
    refuses("s.json", "s.json:1: entities: would bring the world to 4194305 entities")
  end)

  it("nest 256 deep, and prefabs 32", function()
    scene(('{"children": ['):rep(257) .. ("]}"):rep(257))
    refuses("s.json", "at most 256 deep")
    chain(32, tostring, "{}")
    assert.equal(1, tumble.load(box.folder .. "/s.json"):count("Transform"))
    chain(33, tostring, "{}")
    refuses("s.json", "p32.json:1: prefab: prefabs nest at most 32 deep")
    chain(32, function(use) return ('{"children": ['):rep(490) .. use .. ("]}"):rep(490) end, "{}")
    refuses("s.json", "at most 256 deep")
  end)

  it("are counted before prefabs multiply them", function()
    chain(10, tenfold, "{}")
    refuses("s.json", "1111111111 entities", "prefabs that multiply")
    chain(5, tenfold, ('{"extensions": "%s"}'):format(("x"):rep(1e6)))
    refuses("s.json", "values, and the limit is 8388608")
    chain(20, tenfold, '{"prefab": "p1.json"}')
    refuses("s.json", 'p20.json:1: prefab: "p1.json" contains itself')
  end)

  it("have a bound on the points of a shape", function()
    scene('{"Collider2D": {"points": [' .. repeated("0", 20002) .. "]}}")
    refuses("s.json", "points: has 10001 rows, and the limit is 10000")
    scene('{"Collider3D": {"heights": [' .. repeated("[0, 0]", 4098) .. "]}}")
    refuses("s.json", "heights: has 4098 rows, and the limit is 4097")
  end)
end)

describe("a map", function()
  local function tmx(inside) box:write("m.tmx", '<map tilewidth="8" tileheight="8">' .. inside .. "</map>") end

  -- A square layer, whose data is what a shell command prints.
  local function layer(command, side)
    local data = box:shell(command .. " | gzip -1 | base64").stdout
    local form = '<layer width="%d" height="%d"><data encoding="base64" compression="gzip">%s</data></layer>'
    return form:format(side, side, data)
  end

  it("has a bound on its cells, and unpacks no more than they take", function()
    tmx('<layer width="100000" height="100000"><data encoding="base64">AAAA</data></layer>')
    refuses("m.tmx", "m.tmx:1: layer 1: a map holds at most 16777216 cells")
    tmx(layer("head -c 50000000 /dev/zero", 2))
    refuses("m.tmx", "holds more than the 16 bytes that it should")
  end)

  it("has a bound on what its tiles and objects come to", function()
    local points = ("1,2 "):rep(5000)
    tiled.image(box.folder .. "/t.png", 8, 8, function() return 0 end)
    box:write("ones", ("\1\0\0\0"):rep(100 * 100))
    tmx(
      '<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="t.png"/><tile id="0"><objectgroup>'
        .. ('<object><polygon points="0,0 3,0 %s"/></object></objectgroup></tile></tileset>'):format(points)
        .. layer("cat ones", 100)
    )
    refuses("m.tmx", "m.tmx:1: layer 1", "over the limit of 8388608 values")
    box:write("t.tx", ('<template><object><polyline points="%s"/></object></template>'):format(points))
    tmx("<objectgroup>" .. ('<object template="t.tx"/>'):rep(2e4) .. "</objectgroup>")
    refuses("m.tmx", "over the limit of 8388608 values")
  end)

  it("cannot multiply or nest without end through other maps", function()
    local function chain(length, uses)
      local form =
        '<object id="%d"><properties><property name="Tilemap.path" value="%d.tmx"/></properties></object>'
      for i = 1, length do
        local objects = {}
        for id = 1, i < length and uses or 0 do
          objects[id] = form:format(id, i + 1)
        end
        tmx("<objectgroup>" .. table.concat(objects) .. "</objectgroup>")
        box:write(i .. ".tmx", box:read("m.tmx"))
      end
    end
    chain(10, 10)
    refuses("1.tmx", "over the limit of 8388608 values")
    chain(40, 1)
    refuses("1.tmx", "33.tmx:1: maps nest at most 32 deep")
  end)

  it("in XML has a bound on its elements and their depth", function()
    tmx(("<a/>"):rep(2 ^ 21))
    refuses("m.tmx", "m.tmx:1: the file has over 2097152 elements")
    tmx(("<a>"):rep(1e5))
    refuses("m.tmx", "the limit is 256")
    tmx(("<group>"):rep(65) .. ("</group>"):rep(65))
    refuses("m.tmx", "groups nest at most 64 deep")
  end)

  it("in XML has no entity expanded, and no DTD opened", function()
    box:write("m.tmx", '<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><map class="&b;"/>')
    refuses("m.tmx", "may not declare entities")
    -- Opening a pipe that nothing writes to would never return.
    box:shell("mkfifo map.dtd")
    box:write("m.tmx", '<!DOCTYPE map SYSTEM "map.dtd"><map tilewidth="8" tileheight="8"/>')
    assert.equal(0, capped("run m.tmx --headless --ticks 1").status)
  end)
end)

describe("a mesh", function()
  local CORNERS = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
  local TOO_LARGE = "over the limit of 1000000 triangles or 3000000 vertices"

  local function use(mesh, text)
    box:write(mesh, text)
    scene(('{"Renderable3D": {"mesh": "%s"}}'):format(mesh))
  end

  local function gltf(nodes, count)
    local form = [[{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [%s],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"componentType": 5126, "count": %d, "type": "VEC3"}]}]]
    return form:format(nodes, count)
  end

  it("loads with 1,000,000 triangles, and not with one more", function()
    use("a.obj", CORNERS .. ("f 1 2 3\n"):rep(1e6))
    assert.equal(0, capped("run s.json --headless --ticks 1").status)
    use("a.obj", CORNERS .. ("f 1 2 3 1\n"):rep(5e5) .. "f 1 2 3")
    refuses("s.json", '"a.obj"', TOO_LARGE)
  end)

  it("in OBJ has a bound on its vertices, and on the corners of a face", function()
    use("a.obj", CORNERS:rep(1e6 + 1) .. "f 1 2 3")
    refuses("s.json", TOO_LARGE)
    use("a.obj", CORNERS .. "f" .. (" 1"):rep(10001))
    refuses("s.json", "the face at line 4 is over the limit of 10000 corners")
  end)

  it("in OBJ has a bound on its materials, and any number of groups", function()
    local function faces(form, count)
      local lines = {}
      for i = 1, count do
        lines[i] = form:format(i) .. "\nf 1 2 3\n"
      end
      use("a.obj", CORNERS .. table.concat(lines))
    end
    faces("usemtl m%d", 10001)
    refuses("s.json", "over the limit of 10000 materials")
    faces("o part%d\nusemtl m", 3e5)
    assert.equal(0, capped("run s.json --headless --ticks 1").status)
  end)

  it("in glTF counts a mesh at each of its nodes, before any buffer is read", function()
    use("a.gltf", gltf('{"mesh": 0}', 2e9))
    refuses("s.json", TOO_LARGE)
    local json = gltf(repeated('{"mesh": 0}', 1001), 3000):gsub('"scene".-}%],', "")
    local lengths = require("ffi").new("uint32_t[3]", 2, 20 + #json, #json)
    use("a.glb", "glTF" .. require("ffi").string(lengths, 12) .. "JSON" .. json)
    refuses("s.json", TOO_LARGE)
  end)

  it("in glTF cannot multiply or nest its nodes without end", function()
    local function chain(length, form)
      local nodes = {}
      for i = 1, length do
        nodes[i] = form:format(i, i)
      end
      use("a.gltf", gltf(table.concat(nodes, ",") .. ', {"mesh": 0}', 3))
    end
    chain(40, '{"children": [%d, %d]}')
    refuses("s.json", "node 1 is a child twice")
    chain(1000, '{"children": [%d]}')
    refuses("s.json", "its nodes nest over 1000 deep")
  end)

  it("that is written as a collider's points has at most 3,000,000", function()
    scene('{"Collider3D": {"shape": "trimesh", "points": [' .. repeated("0", 3 * 3000001) .. "]}}")
    refuses("s.json", "s.json:1: the file holds more than 8388608 values")
    box:write(
      "main.lua",
      [[local points = {}
      for i = 1, 3 * 3000001 do points[i] = 0 end
      require("tumble").world():spawn { Collider3D = { shape = "trimesh", points = points } }]]
    )
    assert.matches("has 3000001 rows, and the limit is 3000000", box:shell('"$TUMBLE" lua main.lua').stderr)
  end)
end)

describe("an image", function()
  it("is at most 16,384 pixels a side", function()
    scene('{"Renderable2D": {"image": "big.png"}}')
    for _, size in ipairs { "\0\1\0\0\0\1\0\0", "\0\0\64\1\0\0\0\1" } do
      box:write("big.png", "\137PNG\r\n\26\n\0\0\0\rIHDR" .. size .. "\8\6\0\0\0" .. ("\0"):rep(8) .. "IDAT")
      assert.matches("over the limit of 16384 pixels", capped("run s.json --headless --ticks 1").stderr)
    end
  end)

  for _, name in ipairs { "a.png", "a.jpg" } do
    it("that is cut short does not replace the one in use: " .. name, function()
      box:shell(("convert -size 8x8 xc:red %s; convert -size 90x90 plasma: new.%s"):format(name, name))
      local world = tumble.world { root = box.folder }
      world:spawn { Renderable2D = { image = name } }
      local whole = box:read("new." .. name)
      box:write(name, whole:sub(1, -200))
      assert.same({ ('"%s" is cut short; export it again'):format(name) }, world:reload())
      assert.equal(8, C.tb_world_image(world._handle, name).width)
      box:write(name, whole)
      assert.same({}, world:reload())
      assert.equal(90, C.tb_world_image(world._handle, name).width)
    end)
  end
end)

describe("a path", function()
  local TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n"
  local GLTF = [[{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "%s", "byteLength": 36}],
    "images": [{"uri": "%s"}]}]]
  local world

  before_each(function()
    local ffi = require "ffi"
    local corners = ffi.string(ffi.new("float[9]", 0, 0, 0, 1, 0, 0, 0, 1, 0), 36)
    box:write("game/in.bin", corners)
    box:write("out.bin", corners)
    box:write("out.mtl", "newmtl m\nKd 1 0 0\n")
    box:write("out.json", "{}")
    tiled.image(box.folder .. "/out.png", 2, 2, function() return 0 end)
    assert(lfs.link(box.folder, box.folder .. "/game/link", true))
    world = tumble.world { root = box.folder .. "/game" }
  end)

  for _, way in ipairs { "../", "..\\\\", "link/", "ABSOLUTE" } do
    it("in a scene or a mesh cannot leave the game's folder by " .. way, function()
      scratch.quietly(finally)
      local out = way:gsub("ABSOLUTE", box.folder .. "/") .. "out"
      local reason = way == "ABSOLUTE" and "is an absolute path" or "leaves the game's folder"
      for _, definition in ipairs {
        { prefab = out .. ".json" },
        { Script = { path = out .. ".lua" }, Tilemap = { path = out .. ".json" } },
        { Renderable2D = { image = out .. ".png" } },
      } do
        scratch.fails(function() world:spawn(definition) end, reason)
      end
      box:write("game/a.gltf", GLTF:format(out .. ".bin", "in.png"))
      scratch.fails(
        function() world:spawn { Renderable3D = { mesh = "a.gltf" } } end,
        "its buffer cannot be read"
      )
      for mesh, text in pairs {
        ["b.gltf"] = GLTF:format("in.bin", out .. ".png"),
        ["c.obj"] = ("mtllib %s.mtl\n%s"):format(out, TRIANGLE),
      } do
        box:write("game/" .. mesh, text)
        world:spawn { Renderable3D = { mesh = mesh } }
        world:step()
        assert.matches("is drawn without", table.remove(world:events("warning")).message)
      end
    end)
  end

  it("cannot leave it through a file that becomes a link during play", function()
    box:write("game/p.json", '{"tags": ["inside"]}')
    world:spawn { prefab = "p.json" }
    box:shell("ln -sf ../out.json game/p.json")
    assert.matches("leaves the game's folder", world:reload()[1])
    assert.same({ "inside" }, world:spawn({ prefab = "p.json" }).tags)
  end)
end)

for _, d in ipairs { "2D", "3D" } do
  describe("in " .. d, function()
    it("a crowd at one point is refused, and play goes on once it has gone", function()
      local result = runs(([[
        local world = tumble.world()
        world:spawn { Transform = { x = 1e4 }, ColliderXD = {} }
        local a = world:spawn { Transform = { x = 1e4 }, RigidBodyXD = {}, ColliderXD = {} }
        local crowd = world:spawn {}
        for i = 1, 30000 do world:spawn({ id = "c" .. i, RigidBodyXD = {}, ColliderXD = {} }, crowd) end
        print(pcall(world.step, world))
        crowd:destroy()
        world:step()
        print(#a:touching())]]):gsub("XD", d))
      assert.matches('^false.*entity "c%d+": too many colliders overlap here.*\n1\n$', result.stdout)
    end)

    for count, outcome in pairs { [1000] = "^false.*too many colliders overlap", [730] = "^true" } do
      it(count .. " bodies at one point fit in a gigabyte", function()
        local result = runs(([[local world = tumble.world()
          for _ = 1, %d do world:spawn { RigidBodyXD = {}, ColliderXD = {} } end
          print(pcall(world.step, world))]]):format(count):gsub("XD", d))
        assert.matches(outcome, result.stdout)
      end)
    end

    it("a body that flies off is stopped and named", function()
      local result = runs(([[
        local world = tumble.world()
        local a = world:spawn { id = "rocket", RigidBodyXD = { constantForceX = 1e15 }, ColliderXD = {} }
        local b = world:spawn { id = "lift", Transform = { y = 9.9e8 }, RigidBodyXD = { bodyType = "kinematic", vy = 9e6 } }
        world:step(200)
        print(a.RigidBodyXD.bodyType, b.RigidBodyXD.bodyType, a.Transform.x <= 1e9 and b.Transform.y <= 1e9)
        world:save("s.json")
        tumble.load("s.json")]]):gsub("XD", d))
      assert.same({ 0, "static\tstatic\ttrue\n" }, { result.status, result.stdout })
      assert.matches('"rocket": was made static.*"lift": was made static', result.stderr)
    end)

    it("a character that falls for ever is held at the edge, and named once", function()
      local result = runs(([[
        local world, y = tumble.world(), "XD" == "2D" and 1e9 - 5 or 5 - 1e9
        local hero = world:spawn { id = "hero", Transform = { y = y }, RigidBodyXD = { bodyType = "kinematic" },
          ColliderXD = {}, CharacterControllerXD = {} }
        world:step(200)
        print(math.abs(hero.Transform.y), #world:events("warning"))]]):gsub("XD", d))
      assert.same({ 0, "1000000000\t1\n" }, { result.status, result.stdout })
      assert.matches('"hero": is held at', result.stderr)
    end)
  end)
end

describe("a full disk", function()
  it("loses no scene, game.json, recording or progress, and leaves nothing behind", function()
    box:game { { id = "a" } }
    box:run(". --headless --ticks 5 --record run.replay")
    box:write("progress.json", '{"format": "tumble progress", "version": 1, "data": {"best": 1}}')
    box:write(
      "main.lua",
      [[
      local world = require("tumble").load(".", { progress = "progress.json" })
      print(pcall(world.save, world, "scene.json"))
      print(pcall(world.saveGame, world))
      world.progress:set("best", 2)
      world:step()]]
    )
    local function listing() return box:shell("md5sum $(ls | grep -v ^std)").stdout end
    local before = listing()
    local full =
      '(ulimit -f 0; "$TUMBLE" lua main.lua; "$TUMBLE" run . --headless --ticks 5 --record run.replay)'
    local output = box:shell(full .. " 2>&1 | cat").stdout
    for _, name in ipairs { "scene.json", "game.json", "progress.json", "run.replay" } do
      assert.matches(name .. ":? cannot be written", output)
    end
    assert.equal(before, listing())
  end)
end)
