#include "physics/navigation/recast/tile.h"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

namespace {

// In cells: how far a border may be straightened, and how far apart heights are sampled.
constexpr float BORDER_ERROR = 1, HEIGHT_SPACING = 8;

// A tile's voxels, in Recast's terms.
struct Grid {
  float low[3], high[3];
  float width, height;
  int size, border, headroom, step; // in cells
};

// Every tile has the same levels, which miss the round heights that floors are put at. A column has only
// 8,191 of them, so a tile whose ground spans more takes them in twos, or fours.
Grid grid_of(const TbVoxels &voxels, const TbTileSurfaces &surfaces) {
  double height = voxels.height, span = surfaces.highest + voxels.headroom - surfaces.lowest;
  while (span / height + 8 > RC_SPAN_MAX_HEIGHT) height *= 2;
  int border = tb_voxels_border(&voxels), size = TB_TILE_CELLS + 2 * border;
  double x = (surfaces.column * TB_TILE_CELLS - border) * voxels.width,
         y = (std::floor(surfaces.lowest / height) - 2 + 0.137) * height,
         z = (surfaces.row * TB_TILE_CELLS - border) * voxels.width, side = size * voxels.width;
  return {{float(x), float(y), float(z)},
          {float(x + side), float(y + span + 6 * height), float(z + side)},
          float(voxels.width),
          float(height),
          size,
          border,
          std::max(int(voxels.headroom / height), 3),
          std::max(int(voxels.step / height + 1e-6), 1)};
}

bool has_too_many_storeys(const rcHeightfield &solid) {
  for (int column = 0; column < solid.width * solid.height; column++) {
    int storeys = 0;
    for (const rcSpan *span = solid.spans[column]; span; span = span->next)
      storeys += span->area != RC_NULL_AREA;
    if (storeys > TB_TILE_STOREYS) return true;
  }
  return false;
}

bool voxelize(rcContext *context, const Grid &grid, const TbTileSurfaces &surfaces,
              rcCompactHeightfield &open) {
  rcHeightfield solid;
  std::vector<unsigned char> areas(surfaces.is_ground, surfaces.is_ground + surfaces.count);
  for (unsigned char &area : areas) area = area ? RC_WALKABLE_AREA : RC_NULL_AREA;
  if (!rcCreateHeightfield(context, solid, grid.size, grid.size, grid.low, grid.high, grid.width,
                           grid.height) ||
      !rcRasterizeTriangles(context, surfaces.points, areas.data(), surfaces.count, solid, grid.step))
    return false;
  // The filter for ledges is left out: it takes a ramp for a drop unless the walker also climbs high steps,
  // and `erode` keeps back from a drop anyway.
  rcFilterLowHangingWalkableObstacles(context, grid.step, solid);
  rcFilterWalkableLowHeightSpans(context, grid.headroom, solid);
  return !has_too_many_storeys(solid) &&
         rcBuildCompactHeightfield(context, grid.headroom, grid.step, solid, open);
}

// The span beside one, or -1.
int span_beside(const rcCompactHeightfield &open, int x, int z, int span, int way) {
  int layer = rcGetCon(open.spans[span], way);
  if (layer == RC_NOT_CONNECTED) return -1;
  return int(open.cells[x + rcGetDirOffsetX(way) + (z + rcGetDirOffsetY(way)) * open.width].index) + layer;
}

// A span, and how many cells it is from one that cannot be walked on.
struct Margin {
  int x, z, span;
  int dx, dz;
};

// The square of the gap between the two cells. Round a corner it counts as less, since the border there will
// be straightened inward.
double gap_squared(int dx, int dz) {
  double x = std::max(std::abs(dx) - 1, 0), z = std::max(std::abs(dz) - 1, 0);
  double gap = std::max(std::sqrt(x * x + z * z) - (x > 0 && z > 0 ? BORDER_ERROR / 2 : 0), 0.0);
  return gap * gap;
}

// Takes away the ground within `radius` cells of a wall or a drop. Recast's own erosion counts steps, and
// leaves only 0.7 of the radius at a corner.
void erode(rcCompactHeightfield &open, double radius) {
  std::vector<double> gaps(size_t(open.spanCount), radius * radius - 1e-6);
  std::vector<Margin> queue;
  auto offer = [&](Margin margin) {
    // Of two that are as near, the one straight across spreads the farther.
    double gap = gap_squared(margin.dx, margin.dz) + 1e-9 * (std::abs(margin.dx) + std::abs(margin.dz));
    if (gap >= gaps[size_t(margin.span)]) return;
    gaps[size_t(margin.span)] = gap;
    open.areas[margin.span] = RC_NULL_AREA;
    queue.push_back(margin);
  };
  for (int z = 0; z < open.height; z++)
    for (int x = 0; x < open.width; x++) {
      const rcCompactCell &cell = open.cells[x + z * open.width];
      for (int span = int(cell.index); span < int(cell.index + cell.count); span++)
        for (int way = 0; way < 4; way++)
          if (rcGetCon(open.spans[span], way) == RC_NOT_CONNECTED)
            offer({x, z, span, rcGetDirOffsetX(way), rcGetDirOffsetY(way)});
    }
  for (size_t i = 0; i < queue.size(); i++)
    for (int way = 0; way < 4; way++) {
      Margin from = queue[i];
      int span = span_beside(open, from.x, from.z, from.span, way);
      int x = rcGetDirOffsetX(way), z = rcGetDirOffsetY(way);
      if (span >= 0) offer({from.x + x, from.z + z, span, from.dx - x, from.dz - z});
    }
}

// Layers are the quicker, but their sweep has room for only as many runs in a row as the row has cells, and
// does not check. Many storeys, or much clutter, make more.
bool partition(rcContext *context, rcCompactHeightfield &open) {
  for (int z = 0; z < open.height; z++) {
    int runs = 0;
    for (int x = 0; x < open.width; x++) {
      const rcCompactCell &cell = open.cells[x + z * open.width];
      for (int span = int(cell.index); span < int(cell.index + cell.count); span++) {
        int before = span_beside(open, x, z, span, 0);
        bool goes_on = before >= 0 && x != open.borderSize && open.areas[before] != RC_NULL_AREA;
        runs += open.areas[span] != RC_NULL_AREA && !goes_on;
      }
    }
    if (runs + 1 >= open.width)
      return rcBuildDistanceField(context, open) &&
             rcBuildRegions(context, open, open.borderSize, 0, TB_TILE_CELLS * TB_TILE_CELLS);
  }
  return rcBuildLayerRegions(context, open, open.borderSize, 0);
}

bool pack(const TbVoxels &voxels, const TbTileSurfaces &surfaces, const rcPolyMesh &mesh,
          const rcPolyMeshDetail &detail, TbTileData &data) {
  std::fill_n(mesh.flags, mesh.npolys, 1);
  dtNavMeshCreateParams tile{};
  tile.verts = mesh.verts;
  tile.vertCount = mesh.nverts;
  tile.polys = mesh.polys;
  tile.polyAreas = mesh.areas;
  tile.polyFlags = mesh.flags;
  tile.polyCount = mesh.npolys;
  tile.nvp = mesh.nvp;
  tile.detailMeshes = detail.meshes;
  tile.detailVerts = detail.verts;
  tile.detailVertsCount = detail.nverts;
  tile.detailTris = detail.tris;
  tile.detailTriCount = detail.ntris;
  tile.tileX = surfaces.column;
  tile.tileY = surfaces.row;
  rcVcopy(tile.bmin, mesh.bmin);
  rcVcopy(tile.bmax, mesh.bmax);
  tile.cs = mesh.cs;
  tile.ch = mesh.ch;
  // Detour joins the edges of two tiles that are within twice this of each other. Storeys are farther apart.
  tile.walkableClimb = float(voxels.headroom / 4);
  return dtCreateNavMeshData(&tile, &data.bytes, &data.size);
}

} // namespace

bool tb_recast_build_tile(const TbVoxels &voxels, const TbTileSurfaces &surfaces, TbTileData &data) {
  data = {};
  if (surfaces.lowest > surfaces.highest) return true;
  rcContext context(false);
  Grid grid = grid_of(voxels, surfaces);
  rcCompactHeightfield open;
  if (!voxelize(&context, grid, surfaces, open)) return false;
  if (open.spanCount == 0) return true;
  // With less than a cell, a border could touch itself.
  erode(open, std::max(voxels.radius / voxels.width, 1.0));
  open.borderSize = grid.border;
  rcContourSet borders;
  rcPolyMesh mesh;
  if (!partition(&context, open) || !rcBuildContours(&context, open, BORDER_ERROR, 0, borders)) return false;
  if (borders.nconts == 0) return true;
  if (!rcBuildPolyMesh(&context, borders, TB_POLYGON_CORNERS, mesh) || mesh.npolys > TB_TILE_POLYGONS)
    return false;
  if (mesh.npolys == 0) return true;
  std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail *)> detail(rcAllocPolyMeshDetail(),
                                                                         rcFreePolyMeshDetail);
  return detail &&
         rcBuildPolyMeshDetail(&context, mesh, open, HEIGHT_SPACING * grid.width, 2 * grid.width, *detail) &&
         pack(voxels, surfaces, mesh, *detail, data);
}
