# At rest, the share of each body that is under water is its density over the water's.
about: Four shapes of one density come to float in particle water
params:
  density: {value: 500, min: 10, max: 2000}
  particles: 16000
dt: 0.02
room: [0.75, 0.6, 0.45]
water: {method: particles, depth: 0.22, particles: $particles, viscosity: 0.002}
bodies:
  - {name: ball, sphere: 0.08, at: [0.2, 0.16, 0.24], density: $density}
  - {name: slab, box: [0.2, 0.18, 0.09], at: [0.55, 0.16, 0.24], density: $density}
  - {name: log, cylinder: [0.06, 0.22], rotate: [0, 90, 0], at: [0.2, 0.44, 0.24], density: $density}
  - {name: pill, capsule: [0.06, 0.1], rotate: [0, 90, 20], at: [0.55, 0.44, 0.24], density: $density}
probes:
  - {repeat: [2, 2], name: gauge$i$j, at: [0.03 + 0.69 * $i, 0.03 + 0.54 * $j, 0.05]}
