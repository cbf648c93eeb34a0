about: a column collapses, as in Martin and Moyce's experiment
dt: 0.0125
pace: 0.375
duration: 5
camera: {yaw: 12, pitch: 16, orbit: 2, sway: 10}
params: {particles: 5000, method: pbf, iterations: 3, substeps: 0, gravity: 9.81, viscosity: 0.001,
  length: 1.8, width: 0.5, height: 1, fill: 0.18, paddle: 0, period: 1.7, tilt: 0, box_density: 0.5,
  box_size: 0.6, show: liquid}
let:
  box: $box_size * min($length, min($width, $height))
  column: sqrt($fill * $height * $length / 2)
refuse:
  - if: $column > min($length, $height / 2)
    because: a column twice as high as wide does not fit the tank; lower fill
gravity: [0, 0, -$gravity]
tank: {tilt: $tilt, tip: on}
room: [$length, $width, $height]
water:
  method: particles
  particles: $particles
  fill: [{box: [$column, $width, 2 * $column], at: [$column / 2, $width / 2, $column]}]
  solver: $method
  iterations: $iterations
  substeps: $substeps
  viscosity: $viscosity
  show: $show
  paddle: {body: paddle, stroke: $paddle * $length, period: $period}
bodies:
  - {name: box, box: [$box, 0.76 * $box, 0.54 * $box], rotate: [19, 23, 21], spare: true,
     density: 1000 * $box_density, friction: 0.1, color: "#ff9d33"}
  - {name: paddle, box: [0.025 * $length, $width, 0.62 * $height], fixed: true, log: false,
     at: [0, $width / 2, 0.31 * $height], color: "#ffb428"}
