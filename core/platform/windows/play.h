// What sets play.exe apart from tumble.exe.
#pragma once

// The way from the program's folder to the one that has runtime/ and fonts/, such as "/engine".
extern const char *tb_engine_place;
