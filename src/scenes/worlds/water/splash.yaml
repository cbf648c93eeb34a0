about: a paddle drives waves that break against the far wall
dt: 0.02
pace: 0.6
head_start: 0.5
camera: {yaw: 13, pitch: 19, orbit: 3, sway: 15}
params: {particles: 5000, method: pbf, iterations: 3, substeps: 0, gravity: 9.81, viscosity: 0.001,
  length: 2, width: 0.8, height: 1.3, fill: 0.27, paddle: 0.2, period: 1.7, tilt: 0,
  box_density: 0.5, box_size: 0.6, show: liquid}
let:
  box: $box_size * min($length, min($width, $height))
  heap: $length * min($fill / 0.85, 1)
  top: $fill * $height * $length / $heap
gravity: [0, 0, -$gravity]
tank: {tilt: $tilt, tip: on}
room: [$length, $width, $height]
water:
  method: particles
  particles: $particles
  fill: [{box: [$heap, $width, $top], at: [$heap / 2, $width / 2, $top / 2]}]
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
