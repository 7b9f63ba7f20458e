return require "tumble.ffi.color"
