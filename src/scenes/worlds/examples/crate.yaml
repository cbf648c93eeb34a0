about: a crate on a rope falls into a tank
params:
  density: {value: 500, min: 50, max: 3000, unit: kg/m^3, help: of the crate}
  slack: 0.5
  cells: 64
room: [2, 1, 1]
water: {method: grid, depth: 0.4, cells: $cells}
bodies:
  - {name: hook, sphere: 0.02, at: [1, 0.5, 0.95], fixed: true}
  - {name: crate, box: [0.3, 0.2, 0.2], at: [1, 0.5, 0.7], density: $density, color: orange}
links:
  - {name: rope, between: [hook, crate], kind: rope, length: $slack}
probes:
  - {name: gauge, at: [0.2, 0.5, 0.05]}
