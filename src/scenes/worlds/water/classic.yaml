about: balls that overlap are pushed apart, three times a step
dt: 1
pace: 90
duration: 1200
camera: {yaw: 18, pitch: 18, orbit: 3, sway: 16}
# Balls of radius 8, which settle ten deep and fall by 0.1 a step.
params: {particles: 3600, method: position, iterations: 3, substeps: 0, gravity: 0.1,
  viscosity: 0.001, length: 480, width: 160, height: 384, fill: 0.5, paddle: 0, period: 200,
  tilt: 0, box_density: 0.5, box_size: 0.6, show: liquid}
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
