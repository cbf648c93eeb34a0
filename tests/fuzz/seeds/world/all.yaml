version: 1
about: every kind of key
params: {d: {value: 5, min: 1, max: 9, unit: m, help: x}, w: hi, v: [1, 2, 3], s: on}
let: {a: 'min($d, 2) * sin($time)'}
room: &r [2, 1, 1]
water: {method: grid, depth: 0.4, fill: [{box: *r}]}
bodies:
  - {repeat: [2, 2], if: $s && $w == hi, name: b$i-$(j + 1), sphere: 0.1, at: $v, color: hue(9)}
  - {name: c, text: $w, at: [$a, 0, 0], fixed: true, color: '#f80'}
links: [{name: l, between: [b0-1, c], kind: hinge, speed: 1}]
cloths: {corners: [[0, 0, 1], [1, 0, 1], [0, 1, 1]], pins: [top, [0, 0, 1]]}
sources: [{emits: water, sphere: 0.1}]
probes: [{name: p, at: [1, 0, 0]}]
