#include "physics/shapes/geometry.h"

TbMat3 tb_parallel_axis(double mass, TbVec3 offset) {
  TbMat3 outer = tb_mat3_scale(tb_mat3_outer(offset, offset), -1);
  return tb_mat3_scale(tb_mat3_add(tb_mat3_diagonal(tb_splat(tb_length_squared(offset))), outer), mass);
}

TbMass tb_mass_combine(TbMass a, TbMass b) {
  double mass = a.mass + b.mass;
  if (mass == 0) return a;
  TbVec3 offset = tb_sub(b.center, a.center);
  TbMat3 inertia =
      tb_mat3_add(tb_mat3_add(a.inertia, b.inertia), tb_parallel_axis(a.mass * b.mass / mass, offset));
  return (TbMass){mass, tb_add_scaled(a.center, offset, b.mass / mass), inertia};
}

TbMass tb_mass_place(TbMass mass, TbPose pose, double density) {
  return (TbMass){mass.mass * density, tb_pose_apply(pose, mass.center),
                  tb_mat3_scale(tb_mat3_rotate(mass.inertia, pose.rotation), density)};
}
