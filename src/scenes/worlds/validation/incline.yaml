# They gain speed at g sin(slope) / (1 + k), where k is 2/5 for the ball and 1/2 for the cylinder.
about: a ball and a cylinder roll down an incline
params:
  slope: {value: 30, min: 0, max: 50, unit: degrees}
let: {x: -2 * cos($slope) + 0.2 * sin($slope), z: 2 * sin($slope) + 0.2 * cos($slope)}
bodies:
  - {box: [5, 1.5, 0.1], rotate: [0, $slope, 0], fixed: true}
  - {name: ball, sphere: 0.15, at: [$x, -0.35, $z]}
  - {name: cylinder, cylinder: [0.15, 0.4], at: [$x, 0.35, $z], rotate: [90, 0, 0]}
