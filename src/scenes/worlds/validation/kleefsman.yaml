# Kleefsman, Fekken, Veldman, Iwanowski and Buchner 2005: p1 peaks at 10.9 kPa, at 0.41 s.
about: a dam breaks against a box on the floor
params: {cells: 161}
pace: 0.3
room: [3.22, 1, 1]
water:
  method: grid
  cells: $cells
  fill: [{box: [1.228, 1, 0.55], at: [2.606, 0.5, 0.275]}]
bodies:
  - {box: [0.161, 0.403, 0.161], at: [0.744, 0.5, 0.0805], fixed: true, color: orange}
probes:
  - {name: p1, at: [0.8245, 0.5, 0.021]}
  - {name: p3, at: [0.8245, 0.5, 0.101]}
  - {name: reservoir, at: [2.638, 0.5, 0]}
