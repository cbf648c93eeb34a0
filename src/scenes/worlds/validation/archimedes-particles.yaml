# At rest, the share of each body that is under water is its density over the water's.
# The drag lowers them gently: a flat one that ducked would keep a puddle, one particle deep.
about: Four shapes of one density come to float in particle water
params:
  density: {value: 500, min: 10, max: 2000}
  particles: 20000
dt: 0.02
room: [0.72, 0.6, 0.45]
water: {method: particles, depth: 0.21, particles: $particles}
bodies:
  - {name: ball, sphere: 0.09, at: [0.19, 0.16, 0.22],
     density: $density, drag: 0.05 * $density}
  - {name: slab, box: [0.26, 0.25, 0.18], at: [0.52, 0.18, 0.22],
     density: $density, drag: 0.2 * $density}
  - {name: log, cylinder: [0.07, 0.22], rotate: [0, 90, 0], at: [0.19, 0.44, 0.22],
     density: $density, drag: 0.05 * $density}
  - {name: pill, capsule: [0.07, 0.1], rotate: [0, 90, 20], at: [0.52, 0.47, 0.22],
     density: $density, drag: 0.05 * $density}
probes:
  - {repeat: [2, 2], name: gauge$i$j, at: [0.02 + 0.68 * $i, 0.02 + 0.56 * $j, 0.05]}
