#include "pair.h"

typedef float real;
typedef vfloat vreal;
typedef vint vmask;

#define LANES VF_LANES
#define PULL_FACTOR PAIR_PULL_FACTOR
#define vr_load vf_load
#define vr_store vf_store
#define vr_splat vf_splat
#define vr_keep vf_keep
#define vr_sum vf_sum
#define convert frame_convert
#define pull_at(square, row) pair_pull(square)
#define depth_at pair_depth

#include "direct_tile.h"

const struct direct_kernels SIMD_EXPORT(direct_single_kernels) = {load, accelerate, binding, store};
