about: a wing in a wind tunnel, or your own shape with --load; raise the angle until it stalls
dt: 1 / 30
head_start: 3
params:
  angle: 12
  yaw: 0
  roll: 0
  reynolds: 800
  area: plan
  render: volume
  wind: 1
  fade: 0.05
  diffusivity: 0
  advection: upwind
  pressure: auto
  walls: free-slip
  nx: 95
  ny: 32
  nz: 44
  tracers: 3000
let: {length: 1, height: 1.8}
room: [$height * $nx / $nz, $height * $ny / $nz, $height]
origin: [-1.3, -$height * $ny / $nz / 2, -$height / 2]
floor: 0
edges: false
camera: {yaw: 18, pitch: 14, orbit: 2, sway: 10, low: [-1, -0.3, -0.6], high: [1.9, 0.3, 0.55]}
air:
  cells: max($nx, max($ny, $nz))
  wind: abs($wind)
  viscosity: abs($wind) * $length / $reynolds
  walls: $walls
  advection: $advection
  pressure: $pressure
  fade: $fade
  diffusivity: $diffusivity
  tracers: $tracers
  render: $render
  look: {opacity: 30, haze: 0.12, rim: 0}
bodies:
  - {name: body, wing: [4412, 1.3], rotate: [$roll, $angle, $yaw], color: "#e8862f", fixed: true}
sources:
  - {repeat: 7, sphere: 0.045, at: [-1.2, -0.3, 0.164 * $i - 0.553]}
