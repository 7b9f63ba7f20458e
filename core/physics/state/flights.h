// Scratch memory of continuous collision.
#pragma once

#include "physics/shapes/time_of_impact.h"
#include "physics/solver/impact.h"
#include "physics/tree/tree.h"

// The next thing that a body would hit.
typedef struct TbCourse {
  TbToi toi;
  int fixtures[2]; // its own, and the other
  int other_stamp; // as that one's path was when this was found
} TbCourse;

// A body that is being followed through the tick.
typedef struct TbFlight {
  int body;
  TbPath path;
  double turned;        // about Z, as the path starts
  TbQuat spin_rotation; // how it had turned when it had the spin that it has
  int stamp;            // counts its changes of path
  int impacts;          // those that jam it count for more
  bool is_fast;         // it could pass through something static
  bool is_frozen;       // it has had all its impacts, and stays where it is
  bool was_driven;      // by an impact with something that moves
  bool may_sense, is_near_static;
  TbCourse course;
} TbFlight;

typedef struct TbAppointment {
  double time;
  int flight, stamp;
} TbAppointment;

typedef struct TbFlights {
  TB_ARRAY(TbFlight) all;
  TbInts flight_of;             // for each body; TB_NONE outside a step
  TB_ARRAY(uint8_t) paces;      // for each awake body
  TB_ARRAY(TbAppointment) heap; // the earliest first
  TbTree tree;                  // of where fixtures that move go, if any body has ccd
  TbInts in_tree, found;        // fixtures
  TB_ARRAY(TbImpactRow) rows;
  TB_ARRAY(double) gaps; // for each row
} TbFlights;
