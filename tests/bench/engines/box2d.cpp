// A scene in an installed Box2D 3.2, on one thread, with its defaults and four substeps.
#include "scene.h"
#include <algorithm>
#include <box2d/box2d.h>
#include <cstdlib>

static void add_shape(b2BodyId body, const SceneShape &shape, float friction) {
  b2ShapeDef def = b2DefaultShapeDef();
  def.material.friction = friction;
  const std::vector<float> &v = shape.v;
  if (shape.kind == "ball") {
    b2Circle circle = {{0, 0}, v[0]};
    b2CreateCircleShape(body, &def, &circle);
  } else if (shape.kind == "capsule") {
    b2Capsule capsule = {{0, -v[1]}, {0, v[1]}, v[0]};
    b2CreateCapsuleShape(body, &def, &capsule);
  } else if (shape.kind == "box") {
    b2Polygon box = b2MakeOffsetBox(v[0], v[1], {v[3], v[4]}, b2Rot_identity);
    b2CreatePolygonShape(body, &def, &box);
  } else {
    std::vector<b2Vec2> points;
    for (size_t i = 0; i < v.size(); i += 3) points.push_back({v[i], v[i + 1]});
    b2Hull hull = b2ComputeHull(points.data(), (int)points.size());
    b2Polygon polygon = b2MakePolygon(&hull, 0);
    b2CreatePolygonShape(body, &def, &polygon);
  }
}

template <class Work> static double time_ms(Work work) {
  std::clock_t start = std::clock();
  work();
  return 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC;
}

static double median(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  return samples[(samples.size() - 1) / 2];
}

// As tumble_snapshots.lua. The buffers are made beforehand, outside the time.
static void time_snapshots(b2WorldId world) {
  auto step = [&] { b2World_Step(world, 1.0f / 60, 4); };
  for (int i = 0; i < 100; i++) step();
  int room = 2 * b2World_Snapshot(world, nullptr, 0), sizes[8];
  std::vector<std::vector<uint8_t>> ring(8, std::vector<uint8_t>(room));
  std::vector<double> takes, restores;
  for (int round = 0; round < 12; round++) {
    for (int i = 0; i < 8; i++) {
      step();
      takes.push_back(time_ms([&] { sizes[i] = b2World_Snapshot(world, ring[i].data(), room); }));
    }
    step();
    restores.push_back(time_ms([&] {
      if (sizes[0] > room || !b2World_Restore(world, ring[0].data(), sizes[0])) std::exit(1);
    }));
  }
  std::printf("%.4f %.4f\n", median(takes), median(restores));
}

int main() {
  Scene scene = read_scene();
  b2WorldDef settings = b2DefaultWorldDef();
  settings.gravity = {0, -scene.gravity};
  settings.enableSleep = scene.can_sleep;
  b2WorldId world = b2CreateWorld(&settings);
  std::vector<b2BodyId> ids;
  for (const SceneBody &body : scene.bodies) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = body.type == "static"    ? b2_staticBody
               : body.type == "dynamic" ? b2_dynamicBody
                                        : b2_kinematicBody;
    def.position = {body.x, body.y};
    def.angularVelocity = body.spin;
    ids.push_back(b2CreateBody(world, &def));
    for (const SceneShape &shape : body.shapes) add_shape(ids.back(), shape, scene.friction);
  }
  auto local = [&](const SceneJoint &j, int i) {
    return b2Vec2{j.x - scene.bodies[i].x, j.y - scene.bodies[i].y};
  };
  for (const SceneJoint &j : scene.joints) {
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    def.base.bodyIdA = ids[j.a], def.base.localFrameA.p = local(j, j.a);
    def.base.bodyIdB = ids[j.b], def.base.localFrameB.p = local(j, j.b);
    def.enableLimit = j.limit > 0, def.lowerAngle = -j.limit, def.upperAngle = j.limit;
    b2CreateRevoluteJoint(world, &def);
  }
  if (std::getenv("SNAPSHOTS")) {
    time_snapshots(world);
    return 0;
  }
  auto anchor = [&](const SceneJoint &j, int i) { return b2Body_GetWorldPoint(ids[i], local(j, i)); };
  run(
      scene, [&] { b2World_Step(world, 1.0f / 60, 4); },
      [&](size_t i) { return b2Body_GetPosition(ids[i]).y; },
      [&](const SceneJoint &j) { return b2Distance(anchor(j, j.a), anchor(j, j.b)); });
}
