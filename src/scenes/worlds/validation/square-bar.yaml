# Reid 1963: it floats flat below 0.21 of the water's density or above 0.79, and with a corner down
# from 0.28 to 0.72.
about: a long square bar finds its way of floating
params:
  density: {value: 500, min: 10, max: 2000}
  cells: 48
dt: 0.02
room: [0.6, 0.45, 0.35]
water: {method: grid, depth: 0.2, cells: $cells, beach: 20}
bodies:
  - {name: bar, box: [0.12, 0.36, 0.12], rotate: [0, 20, 0], at: [0.3, 0.225, 0.22], density: $density}
