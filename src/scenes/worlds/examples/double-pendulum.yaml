# For the slow mode set upper=1 and lower=1.41421; for the fast one, lower=-1.41421.
about: two equal masses on rods of one metre
params:
  upper: {value: 120, min: -180, max: 180, unit: degrees, help: the upper rod from straight down}
  lower: {value: 120, min: -180, max: 180, unit: degrees, help: the lower rod from straight down}
let: {x: sin($upper), z: -cos($upper)}
camera: {yaw: 0, pitch: 0, low: [-2.1, -0.1, -2.1], high: [2.1, 0.1, 1.6]}
bodies:
  - {name: pivot, sphere: 0.05, fixed: true, log: false}
  - {name: first, sphere: 0.12, mass: 1, at: [$x, 0, $z]}
  - {name: second, sphere: 0.12, mass: 1, at: [$x + sin($lower), 0, $z - cos($lower)], trail: true}
links:
  - {name: upper, between: [pivot, first]}
  - {name: lower, between: [first, second]}
