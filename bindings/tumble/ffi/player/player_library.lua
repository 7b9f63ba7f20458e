-- The player library's C API. Requiring this module loads SDL and OpenGL.
return require("tumble.ffi.library").load("tumble_player", "player")
