about: "drops fall into a basin: a crater, a jet and rings"
dt: 0.008
pace: 0.24
head_start: 0.15
camera: {yaw: 16, pitch: 37, orbit: 2, sway: 12}
params: {length: 1, depth: 0.17, width: 0, height: 0, cells: 72, gravity: 9.81, viscosity: 8e-4,
  tilt: 0, amplitude: 0, drop_size: 0.11, drop_height: 0.3, drop_interval: 1.8,
  beach: 10, pillar: off, correction: on, show: none}
let:
  # A wave is small if it is low beside the length and the depth; in shallow water, where it would
  # steepen into a bore, lower still (Ursell 1953).
  wave: $amplitude * min($depth, 0.4 * $length) * clamp((4 * $depth / $length)^2, 0.02, 1)
  lid: if($height > 0, $height, $depth + 0.25 * $length + 2 * $wave)
  # Every side is a whole number of cells. A long or tall tank is narrow, so that it costs no more.
  nx: floor(clamp(min(3 * $cells, 512) * $length / $lid, 12, $cells))
  cell: $length / $nx
  nz: max(round($lid / $cell), 4)
  usual_ny: floor(min($nx + 0.5, 0.6 * $cells^3 / ($nx * $nz)))
  ny: max(if($width > 0, round($width / $cell), $usual_ny), 4)
  wide: $ny * $cell
  high: $nz * $cell
  post: 0.28 * min($length / 2, $wide)
refuse:
  - {if: $lid > 512 * $cell,
     because: "the tank is too short to be so high; raise length, or lower depth and height"}
  - {if: $ny > 512,
     because: "the tank is too short to be so wide; raise length, or lower width or cells"}
gravity: [0, 0, -$gravity]
tank: {tilt: $tilt}
room: [$length, $wide, $high]
origin: [-$length / 2, -$wide / 2, 0]
flow: {show: $show}
water:
  method: grid
  cells: max($nx, max($ny, $nz))
  depth: $depth
  wave: $wave
  freeboard: 0.06 * $length
  relief: 2
  advection: linear  # the other scheme makes the first ring square
  viscosity: $viscosity
  beach: $beach
  correction: $correction
  drop_radius: $drop_size * $length / 2
  drop_fall: $drop_height * $length
  drop_interval: $drop_interval
bodies:
  - {if: $pillar, box: [$post, $post, 0.55 * $high], at: [0.3 * $length, 0, 0.275 * $high],
     fixed: true, color: "#ffcf40"}
  - {sphere: "min(0.075 * $length, min($wide, $high) / 4)", fixed: true, spare: true,
     color: "#ff5a30"}
