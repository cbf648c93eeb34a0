# A sphere carries along half the mass that it displaces, so one of no mass starts to rise at 2 g.
about: a ball a thousand times lighter than water is let go under it
params: {density: 1, cells: 48}
dt: 0.002
pace: 0.06
room: [1, 1, 1]
water: {method: grid, depth: 1, cells: $cells}
bodies:
  - {name: ball, sphere: 0.1, at: [0.5, 0.5, 0.4], density: $density}
