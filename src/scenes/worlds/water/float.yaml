about: a box falls in, bobs, and floats or sinks by its density
dt: 0.025
pace: 0.75
duration: 12
camera: {yaw: 22, pitch: 22, orbit: 3, sway: 16}
params: {particles: 5000, method: pbf, iterations: 3, substeps: 0, gravity: 9.81, viscosity: 0.001,
  length: 1.5, width: 0.9, height: 1, fill: 0.42, paddle: 0, period: 1.7, tilt: 0, box_density: 0.5,
  box_size: 0.6, show: liquid}
let:
  box: $box_size * min($length, min($width, $height))
gravity: [0, 0, -$gravity]
tank: {tilt: $tilt, tip: on}
room: [$length, $width, $height]
water:
  method: particles
  particles: $particles
  depth: $fill * $height
  solver: $method
  iterations: $iterations
  substeps: $substeps
  viscosity: $viscosity
  show: $show
  paddle: {body: paddle, stroke: $paddle * $length, period: $period}
bodies:
  - {name: box, box: [$box, 0.76 * $box, 0.54 * $box], rotate: [19, 23, 21],
     at: [$length / 2, $width / 2, $height - 0.684 * $box],
     density: 1000 * $box_density, friction: 0.1, color: "#ff9d33"}
  - {name: paddle, box: [0.025 * $length, $width, 0.62 * $height], fixed: true, log: false,
     at: [0, $width / 2, 0.31 * $height], color: "#ffb428"}
