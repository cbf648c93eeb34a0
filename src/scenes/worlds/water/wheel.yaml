about: a jet turns a water wheel
dt: 0.016
pace: 0.5
head_start: 0.6
camera: {yaw: 6, pitch: 9, orbit: 2, sway: 10}
params: {particles: 4500, method: pbf, iterations: 3, substeps: 0, gravity: 9.81, viscosity: 0.001,
  length: 1.7, width: 0.34, height: 1.3, fill: 0.15, paddle: 0, period: 1.7, tilt: 0,
  box_density: 0.5, box_size: 0.6, show: liquid}
let:
  box: $box_size * min($length, min($width, $height))
  radius: min(0.24 * $length, 0.33 * (1 - $fill) * $height)
  x: 0.52 * $length
  y: $width / 2
  z: $fill * $height + 1.1 * $radius
  pipe: min(0.22 * $radius, 0.3 * $width)
  spout: $x - 0.05 * $radius
  high: $z + 1.5 * $radius
gravity: [0, 0, -$gravity]
tank: {tilt: $tilt, tip: on}
room: [$length, $width, $height]
water:
  method: particles
  particles: $particles
  depth: $fill * $height
  recycle: on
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
  - {name: wheel, cylinder: [0.3 * $radius, 0.8 * $width], at: [$x, $y, $z], rotate: [90, 0, 0],
     density: 700, color: "#a85a28"}
  - {repeat: 8, name: blade$i, box: [0.7 * $radius, 0.8 * $width, 0.07 * $radius], log: false,
     rotate: [0, -45 * $i, 0], density: 700, color: "#f0a040",
     at: [$x + 0.65 * $radius * cos(45 * $i), $y, $z + 0.65 * $radius * sin(45 * $i)]}
  - {repeat: [24, 2], box: [0.09 * $radius, 0.03 * $radius, 0.26 * $radius], solid: off,
     rotate: [0, -15 * $i, 0], color: "#c87430", at: [$x + 0.9 * $radius * cos(15 * $i),
     $y + 0.82 * $width * ($j - 0.5), $z + 0.9 * $radius * sin(15 * $i)]}
  - {name: axle, cylinder: [0.09 * $radius, $width], at: [$x, $y, $z], rotate: [90, 0, 0],
     fixed: true, log: false, color: "#d8dce4"}
  - {cylinder: [1.15 * $pipe, $spout], at: [$spout / 2, $y, $high], rotate: [0, 90, 0], solid: off,
     color: "#9aa4b4"}
links:
  - {between: [axle, wheel], kind: hinge, at: [$x, $y, $z], damping: 60 * $radius^3.5 * $width}
  # A hinge whose motor stands still is a weld.
  - {repeat: 8, between: [wheel, blade$i], kind: hinge, speed: 0}
sources:
  - {emits: water, cylinder: [$pipe, $pipe], at: [$spout - $pipe / 2, $y, $high], rotate: [0, 90, 0],
     velocity: [0.5 * sqrt($gravity * $radius), 0, 0]}
