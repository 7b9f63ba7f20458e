// A hit is on a seam if the piece lies wholly behind the face of a neighbour that the query is at. Nothing
// that runs along that face can meet the piece, so dropping the hit never lets a query through a wall.
#include "physics/queries/seams.h"

#include "physics/shapes/meeting.h"
#include "physics/state/units.h"

// In metres. Faces this nearly level are one.
#define FLUSH 1e-4
// A shape that has sunk this far into a surface, as a resting body does, is still on it.
#define SUNK 0.005
// The neighbour is seen from this far before the hit, where its face is nearer than its edge.
#define STEP_BACK 0.01

bool tb_may_have_seams(const TbFixture *fixture) {
  return !fixture->is_sensor && fixture->placed.geometry->kind != TB_SHAPE_PLANE &&
         (fixture->is_static || fixture->placed.geometry->has_parts || fixture->next != TB_NONE ||
          fixture->previous != TB_NONE);
}

// Lists the fixtures of its surface that the query sees near a point, itself among them.
static const TbInts *find_surface(const TbSearch *search, const TbFixture *fixture, TbBounds around) {
  TbSpace *space = search->space;
  TbInts *found = &space->scratch->neighbours;
  int kept = found->count = 0;
  tb_tree_find_overlaps(fixture->is_static ? &space->static_tree : &space->moving_tree, tb_box_from(around),
                        found);
  tb_array_each (index, found) {
    const TbFixture *other = tb_fixture(space, *index);
    if ((fixture->is_static || other->body == fixture->body) && !other->is_sensor &&
        (!other->is_one_way || fixture->is_one_way) && tb_search_wants(search, other))
      found->items[kept++] = *index;
  }
  found->count = kept;
  tb_array_sort(found, tb_ints_compare);
  return found;
}

const TbFixture *tb_search_find_holder(const TbSearch *search, const TbFixture *fixture, TbVec3 point) {
  TbPlacedPiece probe = tb_piece_ball(point, 0);
  const TbInts *surface = find_surface(search, fixture, tb_bounds_around(point, TB_ZERO));
  tb_array_each (index, surface) {
    const TbFixture *other = tb_fixture(search->space, *index);
    if (other != fixture && tb_shape_distance(&other->placed, TB_NONE, &probe, 0) <= 0) return other;
  }
  return NULL;
}

typedef struct Inquiry {
  const TbSearch *search;
  const TbStrike *strike;
  TbImpact impact;
  TbPlacedPiece arrived, before; // the mover at the hit, and a step back
  const TbFixture *neighbour;
  bool is_hidden;
  TbGap face; // the nearest that the hit really landed on
} Inquiry;

static double extent(const TbPlacedPiece *piece, TbVec3 direction) {
  return tb_dot(tb_piece_support(piece, direction), direction) + tb_piece_padding(&piece->piece);
}

// The normal is toward the mover.
static bool measure(const Inquiry *inquiry, const TbPlacedPiece *neighbour, TbGap *gap) {
  const TbSpace *space = inquiry->search->space;
  TbSimplex simplex;
  TbPlacedPiece mover = inquiry->before;
  double padding = tb_piece_padding(&mover.piece) + tb_piece_padding(&neighbour->piece);
  if (tb_gjk_separate(neighbour, &mover, &simplex, gap) && gap->distance + padding > 1e-6) return true;
  // A point on a face has no sure normal, and a small box has.
  double growth = mover.piece.kind == TB_SHAPE_BALL && mover.piece.radius == 0 ? FLUSH : 0;
  if (growth > 0)
    mover = (TbPlacedPiece){{.kind = TB_SHAPE_BOX, .half_size = tb_direction_in(space, tb_splat(growth))},
                            {mover.pose.position, neighbour->pose.rotation}};
  TbRawManifold raw;
  if (!space->provider->collision.collide(space->scratch->backend, neighbour, &mover, SUNK, NULL, &raw))
    return false;
  *gap = (TbGap){tb_raw_manifold_separation(&raw) + growth, raw.normal, TB_ZERO};
  return true;
}

static void ask(void *context, const TbPlacedPiece *neighbour, int index) {
  Inquiry *inquiry = context;
  const TbSearch *search = inquiry->search;
  const TbPlacedPiece *piece = inquiry->strike->piece;
  TbVec3 normal = inquiry->impact.normal;
  TbGap gap;
  bool is_itself = inquiry->neighbour == inquiry->strike->fixture && index == inquiry->strike->index;
  if (is_itself || inquiry->is_hidden || !measure(inquiry, neighbour, &gap)) return;
  if (!search->query->solid && !search->all) {
    TbPlacedPiece outside = tb_piece_ball(tb_add_scaled(inquiry->impact.point, normal, FLUSH), 0);
    inquiry->is_hidden = gap.distance < -FLUSH && tb_gjk_distance(&outside, neighbour) <= 1e-6;
  }
  double level = extent(neighbour, gap.normal),
         height = -extent(&inquiry->arrived, tb_negate(gap.normal)) - level;
  if (extent(piece, gap.normal) > level + FLUSH || height < (search->all ? -FLUSH : -SUNK)) return;
  // A ray that lies in a sheet is on neither side of it, so a wall on either must stop it.
  TbVec3 behind = tb_negate(gap.normal);
  bool is_in_sheet =
      extent(neighbour, behind) + level < FLUSH && extent(&inquiry->arrived, gap.normal) < level + FLUSH;
  if (is_in_sheet && extent(piece, behind) + level > FLUSH) return;
  if (tb_dot(search->sweep.direction, gap.normal) > -1e-6)
    inquiry->is_hidden = true;
  else if (height < FLUSH && gap.distance < inquiry->face.distance &&
           extent(neighbour, normal) > extent(piece, normal) + FLUSH)
    inquiry->face = gap;
}

bool tb_search_mend_hit(const TbSearch *search, const TbStrike *strike, TbImpact *impact) {
  Inquiry inquiry = {search,         strike,         *impact,
                     *strike->mover, *strike->mover, .face = {INFINITY, impact->normal, TB_ZERO}};
  TbVec3 start = strike->mover->pose.position;
  inquiry.arrived.pose.position = tb_add_scaled(start, search->sweep.direction, impact->distance);
  inquiry.before.pose.position = tb_add_scaled(start, search->sweep.direction, impact->distance - STEP_BACK);
  TbBounds around = tb_bounds_around(impact->point, tb_splat(SUNK));
  const TbInts *surface = find_surface(search, strike->fixture, around);
  tb_array_each (index, surface) {
    inquiry.neighbour = tb_fixture(search->space, *index);
    tb_shape_visit(&inquiry.neighbour->placed, around, ask, &inquiry);
  }
  impact->normal = inquiry.face.normal;
  return !inquiry.is_hidden;
}
