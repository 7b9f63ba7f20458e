-- OBJ and MTL files as the formats allow them, and as exporters write them.
local Studio = require "tests.spec.support.studio_3d"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local RED, GREEN, BLUE, WHITE = unpack(Studio.QUARTERS)

-- A square 8 wide that faces +Z.
local CORNERS = "v -4 -4 0\nv 4 -4 0\nv 4 4 0\nv -4 4 0\n"
local MAPPED = CORNERS .. "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl skin\nf 1/1 2/2 3/3 4/4\n"

local function utf16(text) return "\255\254" .. text:gsub(".", "%0\0") end

describe("a material", function()
  local files = {}
  local studio = Studio.new(function(box)
    Studio.writeImages(box)
    box:shell("convert quarters.png -quality 100 plain.jpg")
    local exif = "\255\225\0\34Exif\0\0MM\0*\0\0\0\8\0\1\1\18\0\3\0\0\0\1\0\3\0\0\0\0\0\0"
    box:write("turned.jpg", "\255\216" .. exif .. box:read("plain.jpg"):sub(3))
    box:write("-s 2.png", box:read("quarters.png"))
    for name, text in pairs(files) do
      box:write(name, text)
    end
  end)
  local function shows(name, scenes, check) it(name, studio:test(scenes, check)) end

  local count = 0
  local function drawn(obj, image)
    count = count + 1
    files[count .. ".obj"] = obj
    return { Studio.front(), { Renderable3D = { mesh = count .. ".obj", glow = 1, image = image } } }
  end
  local function painted(statements, image)
    files["m" .. count .. ".mtl"] = "newmtl skin\n" .. statements
    return drawn(("mtllib m%d.mtl\n"):format(count) .. MAPPED, image)
  end

  shows("has its colour, however it is spelt and whatever stands beside it", {
    painted("Kd 1 0.2 0\nPr 0.5\nPm 0\nPs 0\nPc 0\naniso 0.000000\nanisor 0.000000\nillum 2\nKs 1 1 1"),
    painted("\t kd 1,0 \\\r\n .2 0 # orange"),
    painted("Kd 1 0.2 0\nd 1\nTr 1"),
    painted("Kd 1 0.2 0\nnewmtl skin\nKd 0 0 1"),
  }, function(...)
    for i, picture in ipairs { ... } do
      assert.equal("#ff3300", picture:color(100, 100), "scene " .. i)
    end
    assert.equal("", studio.messages)
  end)

  shows("is grey by one number, clear by Tr, and tints its texture", {
    painted("Kd 0.2"),
    painted("Kd 1 1 1\nTr 0.8"),
    painted("Kd 0.6 0.6 0.6\nmap_Kd quarters.png"),
  }, function(grey, clear, tinted)
    assert.same({ "#333333", "#333333" }, { grey:color(100, 100), clear:color(100, 100) })
    assert.equal("#999999", tinted:color(120, 120))
  end)

  shows("scales, shifts and clamps its texture", {
    painted("map_Kd -s 3 3 1 quarters.png"),
    painted("map_Kd -s 2 quarters.png"),
    painted("map_Kd -o 0.5 -0.5 -blendu off -mm 0 1 -bm 1 quarters.png"),
    painted("map_Kd -clamp on -s 2 2 quarters.png"),
    painted('map_Kd -s 1 1 "-s 2.png"\nmap_d -s 1 1 "-s 2.png"'),
  }, function(thrice, wide, shifted, clamped, quoted)
    for tile = 0, 8 do
      local x, y = 100 + (tile % 3 - 1) * 80 / 3, 100 + (math.floor(tile / 3) - 1) * 80 / 3
      assert.same(Studio.QUARTERS, Studio.quarters(thrice, 80 / 3, x, y))
    end
    assert.same({ GREEN, RED, WHITE, BLUE }, Studio.quarters(wide, 40))
    assert.same({ WHITE, BLUE, GREEN, RED }, Studio.quarters(shifted, 80))
    assert.same({ GREEN, GREEN, GREEN, GREEN }, Studio.quarters(clamped, 40, 120, 80))
    assert.same(Studio.QUARTERS, Studio.quarters(quoted, 80))
  end)

  shows("takes its texture as it is stored, while an image over it is turned upright", {
    painted("map_Kd turned.jpg"),
    painted("Kd 1", "turned.jpg"),
  }, function(stored, upright)
    assert.near(0, select(2, stored:rgb(80, 80)), 4)
    assert.near(255, select(2, upright:rgb(80, 80)), 4)
  end)

  files["a b.mtl"], files["c.mtl"] = "newmtl Material #1\nKd 1 0 0", utf16("newmtl b\r\nKd 0 0 1")
  local halves = CORNERS .. "usemtl Material #1\nf 1 2 3\nusemtl b\nf 1 3 4\n"
  shows("is found in any of several files, wherever they are named", {
    drawn("mtllib a b.mtl c.mtl\n" .. halves),
    drawn(halves .. "mtllib c.mtl\nmtllib a b.mtl # late"),
    drawn("mtllib c.mtl\n" .. CORNERS .. "f 1 2 3\nusemtl b\nf 1 3 4\n"),
    drawn("v -4 -4 0\nv 4 -4 0 1 0 0 1\nv 4 4 0 1 0 0\nv -4 -4 0 1 0 0\nv -4 4 0\nv 4 4 0\nf 4 2 3\nf 1 6 5"),
  }, function(together, late, unpainted, dyed)
    for picture, colors in pairs {
      [together] = { RED, BLUE },
      [late] = { RED, BLUE },
      [unpainted] = { WHITE, BLUE },
      [dyed] = { RED, WHITE },
    } do
      assert.same(colors, { picture:color(120, 120), picture:color(80, 80) })
    end
  end)
end)

describe("an OBJ file", function()
  after_each(scratch.clean)

  local function load(obj, mtl)
    local world = tumble.world { root = scratch.folder { ["a.obj"] = obj, ["a.mtl"] = mtl } }
    world:spawn { Collider3D = { shape = "trimesh", mesh = "a.obj" } }
    world:step()
    return world
  end

  it("has the same triangle however it is spelt", function()
    local plain = "v 0 0 0.5\nv 4 0 0.5\nv 0 4 0.5\nf 1 2 3\n"
    for i, text in ipairs {
      plain,
      "\239\187\191" .. plain,
      utf16(plain),
      plain:gsub("\n", "\r"),
      plain:gsub("\n", " # note\r\n\t "),
      plain:gsub("0%.5", ".5"),
      plain:gsub("0%.5", "+5e-1 2"),
      plain:gsub("0%.5", "\\\n0,5"),
      plain:gsub("f 1 2 3\n", "vt 0\nvp 1\ns 1\nf -3/1 -2/1 -1/1"),
      "# from C:\\models\\\n" .. plain,
    } do
      local world = load(text)
      assert.equal(4.5, world:raycast3D(1, 2, 5, 0, 0, -1).distance, "spelling " .. i)
      assert.same({ false, {} }, { world:raycast3D(3, 2, 5, 0, 0, -1) ~= nil, world:events("warning") })
    end
  end)

  it("is refused at the line of a vertex that lacks a number", function()
    scratch.fails(function() load("v 0 0 \\\n0\nv 1 0\n" .. MAPPED) end, '"a.obj"', "line 3")
  end)

  it("is refused at the line of a face whose vertex is not there", function()
    for _, corner in ipairs { "5", "0", "-5", "x", "3.5" } do
      scratch.fails(function() load(CORNERS .. "f 1 2 " .. corner) end, 'line 5 has the corner "' .. corner)
    end
  end)

  it("may have a concave face, before its vertices", function()
    local world = load("f 1 2 3 4 5\nv 0 0 0\nv 4 0 0\nv 4 4 0\nv 2 1 0\nv 0 4 0\n")
    local function hits(x, y) return world:raycast3D(x, y, 5, 0, 0, -1) ~= nil end
    assert.same({ true, true, false }, { hits(0.2, 3), hits(3.8, 3), hits(2.2, 2) })
  end)

  it(
    "finds the MTL file that was renamed with it",
    function() assert.same({}, load("mtllib old.mtl\n" .. MAPPED, "newmtl skin"):events("warning")) end
  )

  it("is refused if it has no faces", function()
    for _, text in ipairs { "", CORNERS .. "l 1 2" } do
      scratch.fails(function() load(text) end, '"a.obj": it has no faces')
    end
  end)

  it("has one warning, which names each thing that cannot be shown once", function()
    scratch.quietly(finally)
    local warnings = load(
      "mtllib a.mtl\n" .. MAPPED .. "l 1 2\nl 2 3\ncurv 0 1 1 2\nusemtl other\n",
      "map_Kd early.png\nnewmtl skin\nmap_Bump -bm 1 b.png\nKd spectral a.rfl\nmap_d a.png\nnewmtl c\nbump c.png"
    ):events("warning")
    assert.equal(1, #warnings)
    for _, feature in ipairs {
      "a bump map %(bump%) at line 3 of a.mtl",
      "a colour that is not RGB at line 4",
      "opacity map",
      "lines %(l%) at line 12 of a.obj",
      "curves",
      "a material that no MTL file defines at line 15",
    } do
      assert.equal(1, select(2, warnings[1].message:gsub(feature, "")), feature)
    end
  end)
end)
