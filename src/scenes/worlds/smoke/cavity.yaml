# A unit square in x and z. With ny as large as nx it is a cube.
about: the lid-driven cavity, to compare with Ghia's table
dt: 0.005
head_start: 3
params:
  reynolds: 100
  render: speed
  show: streamlines
  wind: 0
  buoyancy: 0
  confinement: 0
  fade: 0
  diffusivity: 0
  advection: upwind
  pressure: auto
  walls: no-slip
  nx: 127
  ny: 1
  nz: 127
  tracers: 500
room: [$nx / $nz, $ny / $nz, 1]
origin: [0, -$ny / $nz / 2, 0]
floor: 0
camera: {yaw: 0, pitch: 0, orbit: 0, sway: 0, orthographic: true}
flow: {show: $show}
air:
  cells: max($nx, max($ny, $nz))
  lid: 1
  viscosity: 1 / $reynolds
  walls: $walls
  breeze: [$wind, 0]
  advection: $advection
  pressure: $pressure
  buoyancy: $buoyancy
  confinement: $confinement
  fade: $fade
  diffusivity: $diffusivity
  tracers: $tracers
  lifetime: 8
  typical_speed: 0.5
  render: $render
  look: {opacity: 300, haze: 0}
