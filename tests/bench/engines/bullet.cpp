// A scene of boxes and rays in Bullet, in single precision, with its defaults. The check is the mean ray.
#include "scene.h"
#include <btBulletDynamicsCommon.h>

static btRigidBody *make_box(const Scene &scene, const SceneBody &body) {
  const std::vector<float> &v = body.shapes[0].v;
  auto *shape = new btBoxShape(btVector3(v[0], v[1], v[2]));
  btScalar mass = body.type == "dynamic" ? 8 * v[0] * v[1] * v[2] : 0;
  btVector3 inertia(0, 0, 0);
  if (mass > 0) shape->calculateLocalInertia(mass, inertia);
  btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
  info.m_startWorldTransform.setOrigin(btVector3(body.x, body.y, body.z));
  info.m_friction = btSqrt(scene.friction); // Bullet multiplies the two frictions
  auto *made = new btRigidBody(info);
  if (mass > 0 && !scene.can_sleep) made->setActivationState(DISABLE_DEACTIVATION);
  return made;
}

int main() {
  Scene scene = read_scene();
  auto *config = new btDefaultCollisionConfiguration;
  auto *world = new btDiscreteDynamicsWorld(new btCollisionDispatcher(config), new btDbvtBroadphase,
                                            new btSequentialImpulseConstraintSolver, config);
  world->setGravity({0, -scene.gravity, 0});
  world->setForceUpdateAllAabbs(false); // else every static box is refitted each step
  for (const SceneBody &body : scene.bodies) world->addRigidBody(make_box(scene, body));

  const float *ray = scene.rays.data();
  size_t count = scene.rays.size() / 6;
  double total = 0;
  double ms = time_ticks(scene, [&] {
    world->stepSimulation(1.0f / 60, 0);
    for (size_t i = 0; i < count / scene.ticks; i++, ray += 6) {
      btVector3 from(ray[0], ray[1], ray[2]), to = from + btVector3(ray[3], ray[4], ray[5]) * scene.reach;
      btCollisionWorld::ClosestRayResultCallback hit(from, to);
      world->rayTest(from, to, hit);
      total += hit.m_closestHitFraction * scene.reach;
    }
  });
  std::printf("%.3f %.4f\n", ms, total / count);
}
