# At rest, the share of each body that is under water is its density over the water's.
about: four shapes of one density come to float
params:
  density: {value: 500, min: 10, max: 2000}
  cells: 64
dt: 0.02
room: [1, 0.75, 0.5]
water: {method: grid, depth: 0.25, cells: $cells, beach: 20}
bodies:
  - {name: ball, sphere: 0.08, at: [0.3, 0.22, 0.27], density: $density}
  - {name: slab, box: [0.2, 0.18, 0.09], at: [0.7, 0.22, 0.27], density: $density}
  - {name: log, cylinder: [0.06, 0.22], rotate: [0, 90, 0], at: [0.3, 0.53, 0.27], density: $density}
  - {name: pill, capsule: [0.06, 0.1], rotate: [0, 90, 20], at: [0.7, 0.53, 0.27], density: $density}
probes:
  - {name: gauge, at: [0.5, 0.05, 0.05]}
