-- Makes Ember Hop's pictures, sounds and map.
require "art.ember_hop.backdrops"
require "art.ember_hop.lettering"
require "art.ember_hop.map"
require "art.ember_hop.sounds"
