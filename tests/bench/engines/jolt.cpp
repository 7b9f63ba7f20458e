// A scene in an installed Jolt 5.5, on one thread, with its defaults.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/ConeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "scene.h"

using namespace JPH;

// Layer 0 is static, and layer 1 moves.
struct Layers : BroadPhaseLayerInterface {
  uint GetNumBroadPhaseLayers() const override { return 2; }
  BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override { return BroadPhaseLayer(layer); }
};

// Jointed bodies do not collide.
struct Jointed : GroupFilter {
  std::vector<std::vector<uint32>> partners;
  bool CanCollide(const CollisionGroup &a, const CollisionGroup &b) const override {
    for (uint32 partner : partners[a.GetGroupID()])
      if (partner == b.GetGroupID()) return false;
    return true;
  }
};

static RefConst<Shape> make_shape(const SceneShape &shape) {
  const std::vector<float> &v = shape.v;
  if (shape.kind == "ball") return new SphereShape(v[0]);
  if (shape.kind == "capsule") return new CapsuleShape(v[1], v[0]);
  if (shape.kind == "box") return new BoxShape(Vec3(v[0], v[1], v[2]));
  Array<Vec3> points;
  for (size_t i = 0; i < v.size(); i += 3) points.push_back(Vec3(v[i], v[i + 1], v[i + 2]));
  if (shape.kind == "hull") return ConvexHullShapeSettings(points).Create().Get().GetPtr();
  TriangleList triangles;
  for (size_t i = 0; i < points.size(); i += 3)
    triangles.push_back(Triangle(points[i], points[i + 1], points[i + 2]));
  return MeshShapeSettings(triangles).Create().Get().GetPtr();
}

static RefConst<Shape> make_shape(const SceneBody &body) {
  if (body.shapes.size() == 1) return make_shape(body.shapes[0]);
  StaticCompoundShapeSettings compound;
  for (const SceneShape &s : body.shapes)
    compound.AddShape(Vec3(s.v[3], s.v[4], s.v[5]), Quat::sIdentity(), make_shape(s));
  return compound.Create().Get().GetPtr();
}

int main() {
  Scene scene = read_scene();
  RegisterDefaultAllocator();
  Factory::sInstance = new Factory;
  RegisterTypes();
  TempAllocatorImpl scratch(256 << 20);
  JobSystemSingleThreaded jobs(cMaxPhysicsJobs);
  Layers layers;
  ObjectVsBroadPhaseLayerFilter any_tree;
  ObjectLayerPairFilter any_pair;
  PhysicsSystem world;
  world.Init(16384, 0, 65536, 32768, layers, any_tree, any_pair);
  world.SetGravity(Vec3(0, -scene.gravity, 0));
  Ref<Jointed> jointed = new Jointed;
  jointed->partners.resize(scene.bodies.size());
  for (const SceneJoint &j : scene.joints)
    jointed->partners[j.a].push_back(j.b), jointed->partners[j.b].push_back(j.a);
  std::vector<Body *> bodies;
  for (const SceneBody &b : scene.bodies) {
    EMotionType type = b.type == "static"    ? EMotionType::Static
                       : b.type == "dynamic" ? EMotionType::Dynamic
                                             : EMotionType::Kinematic;
    BodyCreationSettings def(make_shape(b), RVec3(b.x, b.y, b.z), Quat::sIdentity(), type,
                             b.type != "static");
    def.mFriction = scene.friction, def.mLinearDamping = def.mAngularDamping = 0,
    def.mAllowSleeping = scene.can_sleep;
    def.mAngularVelocity = Vec3(0, 0, b.spin);
    if (!scene.joints.empty()) def.mCollisionGroup = CollisionGroup(jointed, bodies.size(), 0);
    bodies.push_back(world.GetBodyInterface().CreateBody(def));
    world.GetBodyInterface().AddBody(bodies.back()->GetID(), EActivation::Activate);
  }
  for (const SceneJoint &j : scene.joints) {
    ConeConstraintSettings cone;
    PointConstraintSettings point;
    cone.mPoint1 = cone.mPoint2 = point.mPoint1 = point.mPoint2 = RVec3(j.x, j.y, j.z);
    cone.mTwistAxis1 = cone.mTwistAxis2 = Vec3::sAxisY(), cone.mHalfConeAngle = j.limit;
    world.AddConstraint(j.limit > 0 ? cone.Create(*bodies[j.a], *bodies[j.b])
                                    : point.Create(*bodies[j.a], *bodies[j.b]));
  }
  world.OptimizeBroadPhase();
  auto anchor = [&](const SceneJoint &j, int i) {
    const SceneBody &b = scene.bodies[i];
    return bodies[i]->GetWorldTransform() * Vec3(j.x - b.x, j.y - b.y, j.z - b.z);
  };
  auto step = [&] {
    if (world.Update(1.0f / 60, 1, &scratch, &jobs) != EPhysicsUpdateError::None) std::abort();
  };
  run(
      scene, step, [&](size_t i) { return bodies[i]->GetPosition().GetY(); },
      [&](const SceneJoint &j) { return (anchor(j, j.a) - anchor(j, j.b)).Length(); });
}
