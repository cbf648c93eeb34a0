about: a plume that parts round a ball
dt: 1 / 30
head_start: 3.5
params:
  render: volume
  show: none
  wind: 0
  buoyancy: 1
  confinement: 1.2
  jitter: 0.2
  fade: 0.2
  viscosity: 0
  diffusivity: 0
  advection: maccormack
  pressure: auto
  walls: open
  nx: 47
  ny: 39
  nz: 56
  tracers: 6000
let:
  height: 2.4
  x: $height * $nx / $nz / 2
  y: $height * $ny / $nz / 2
  open: $walls == open
room: [2 * $x, 2 * $y, $height]
origin: [-$x, -$y, 0]
floor: 1.5
edges: $walls != open
camera:
  yaw: 10
  pitch: 8
  orbit: 4
  sway: 25
  low: ["if($open, -0.7, -$x)", "if($open, -0.3, -$y)", 0]
  high: ["if($open, 0.7, $x)", "if($open, 0.3, $y)", "if($open, 2.3, $height)"]
flow: {show: $show}
air:
  cells: max($nx, max($ny, $nz))
  walls: $walls
  breeze: [$wind, 0]
  viscosity: $viscosity
  advection: $advection
  pressure: $pressure
  buoyancy: $buoyancy
  confinement: $confinement
  fade: $fade
  diffusivity: $diffusivity
  tracers: $tracers
  render: $render
  lifetime: 3.5
  look: {opacity: 15, rim: 0.12}
bodies:
  - {name: ball, sphere: 0.3, at: [0, -0.13, 1.15], color: "#2f8fe8", fixed: true}
  - {box: [0.39, 0.39, 0.42], at: [0, 0, 0.21], color: "#c4552e", solid: false}
  - {box: [0.33, 0.33, 0.01], at: [0, 0, 0.42], color: "#2a2624", solid: false}
sources:
  # Jets that gust and lean each in its own way, so that the column never settles.
  - repeat: 5
    let:
      speed: if(mod($time + $dt / 2, 0.9) < max(0.4, $dt), 1.4, 0.42)
      gust: 2.2 * $jitter
    sphere: 0.093
    stretch: [1, 1, 0.86]
    at: [0.075 * cos(72 * $i), 0.075 * sin(72 * $i), 0.46]
    velocity:
      - $speed * (0.15 * cos(72 * $i) + $gust * noise(3 * $i, 4 * $time))
      - $speed * (0.15 * sin(72 * $i) + $gust * noise(3 * $i + 1, 4 * $time))
      - $speed * (1 + $gust * noise(3 * $i + 2, 4 * $time))
