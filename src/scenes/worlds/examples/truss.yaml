# By statics, over the weight: top 1, tie 1.414, tip -1, post -1, brace 1.414, bottom -2.
about: a truss holds a load out from a wall, and breaks above about 250 kg
params:
  load: {value: 100, min: 1, max: 10000, unit: kg, help: at the tip}
camera: {yaw: 10, pitch: 8, low: [-0.2, -0.3, -0.5], high: [2.3, 0.3, 1.3]}
bodies:
  - {name: high, box: [0.15, 0.3, 0.3], at: [0, 0, 1], fixed: true, log: false}
  - {name: low, box: [0.15, 0.3, 0.3], at: [0, 0, 0], fixed: true, log: false}
  - {name: upper, sphere: 0.04, mass: 0.05, at: [1, 0, 1], log: false}
  - {name: lower, sphere: 0.04, mass: 0.05, at: [1, 0, 0], log: false}
  - {name: weight, sphere: 0.14, mass: $load, at: [2, 0, 0]}
links:
  - {name: top, between: [high, upper], strength: 5000}
  - {name: tie, between: [upper, weight], strength: 5000}
  - {name: tip, between: [lower, weight], strength: 5000}
  - {name: post, between: [upper, lower], strength: 5000}
  - {name: brace, between: [high, lower], strength: 5000}
  - {name: bottom, between: [low, lower], strength: 5000}
