about: a wooden chess pawn, from a mesh, falls into water and floats on its side
params: {cells: 48}
dt: 0.02
pace: 0.6
room: [1.2, 0.8, 0.9]
water: {method: grid, depth: 0.35, cells: $cells, beach: 10}
bodies:
  - {name: pawn, mesh: pawn.obj, scale: 0.5, at: [0.6, 0.4, 0.6], rotate: [10, 30, 0], density: 600,
     color: wood}
probes:
  - {name: gauge, at: [0.1, 0.1, 0.05]}
