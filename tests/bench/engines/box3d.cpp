// A scene in an installed Box3D 0.1, on one thread, with its defaults and four substeps.
#include "scene.h"
#include <box3d/box3d.h>
#include <numeric>

static void add_shape(b3BodyId body, const SceneShape &shape, float friction) {
  b3ShapeDef def = b3DefaultShapeDef();
  def.baseMaterial.friction = friction;
  const std::vector<float> &v = shape.v;
  std::vector<b3Vec3> points;
  for (size_t i = 0; i + 2 < v.size(); i += 3) points.push_back({v[i], v[i + 1], v[i + 2]});
  if (shape.kind == "ball") {
    b3Sphere sphere = {{0, 0, 0}, v[0]};
    b3CreateSphereShape(body, &def, &sphere);
  } else if (shape.kind == "capsule") {
    b3Capsule capsule = {{0, -v[1], 0}, {0, v[1], 0}, v[0]};
    b3CreateCapsuleShape(body, &def, &capsule);
  } else if (shape.kind == "box") {
    b3BoxHull box = b3MakeOffsetBoxHull(v[0], v[1], v[2], points[1]);
    b3CreateHullShape(body, &def, &box.base);
  } else if (shape.kind == "hull") {
    b3CreateHullShape(body, &def, b3CreateHull(points.data(), (int)points.size(), (int)points.size()));
  } else {
    std::vector<int32_t> indices(points.size());
    std::iota(indices.begin(), indices.end(), 0);
    b3MeshDef mesh = {};
    mesh.vertices = points.data(), mesh.vertexCount = (int)points.size();
    mesh.indices = indices.data(), mesh.triangleCount = mesh.vertexCount / 3;
    mesh.weldVertices = mesh.identifyEdges = true, mesh.weldTolerance = 0.001f;
    b3CreateMeshShape(body, &def, b3CreateMesh(&mesh, nullptr, 0), {1, 1, 1});
  }
}

int main() {
  Scene scene = read_scene();
  b3WorldDef settings = b3DefaultWorldDef();
  settings.gravity = {0, -scene.gravity, 0};
  settings.enableSleep = scene.can_sleep;
  b3WorldId world = b3CreateWorld(&settings);
  std::vector<b3BodyId> ids;
  for (const SceneBody &body : scene.bodies) {
    b3BodyDef def = b3DefaultBodyDef();
    def.type = body.type == "static"    ? b3_staticBody
               : body.type == "dynamic" ? b3_dynamicBody
                                        : b3_kinematicBody;
    def.position = {body.x, body.y, body.z};
    def.angularVelocity = {0, 0, body.spin};
    ids.push_back(b3CreateBody(world, &def));
    for (const SceneShape &shape : body.shapes) add_shape(ids.back(), shape, scene.friction);
  }
  auto local = [&](const SceneJoint &j, int i) {
    return b3Vec3{j.x - scene.bodies[i].x, j.y - scene.bodies[i].y, j.z - scene.bodies[i].z};
  };
  b3Quat z_to_y = b3MakeQuatFromAxisAngle({1, 0, 0}, -B3_PI / 2);
  for (const SceneJoint &j : scene.joints) {
    b3SphericalJointDef def = b3DefaultSphericalJointDef();
    def.base.bodyIdA = ids[j.a], def.base.localFrameA = {local(j, j.a), z_to_y};
    def.base.bodyIdB = ids[j.b], def.base.localFrameB = {local(j, j.b), z_to_y};
    def.enableConeLimit = j.limit > 0, def.coneAngle = j.limit;
    b3CreateSphericalJoint(world, &def);
  }
  auto anchor = [&](const SceneJoint &j, int i) { return b3Body_GetWorldPoint(ids[i], local(j, i)); };
  run(
      scene, [&] { b3World_Step(world, 1.0f / 60, 4); },
      [&](size_t i) { return b3Body_GetPosition(ids[i]).y; },
      [&](const SceneJoint &j) { return b3Distance(anchor(j, j.a), anchor(j, j.b)); });
}
