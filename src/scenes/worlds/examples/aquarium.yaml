about: fish follow a moving goal round whatever stands in their tank
params:
  fish: {value: 50, help: how many there are}
dt: 0.02
room: [3, 1.6, 1.4]
bodies:
  - {cylinder: [0.14, 1.1], at: [0.7, 0.8, 0.55], fixed: true, color: tan}
  - {box: [0.3, 0.3, 0.8], at: [2.3, 0.8, 0.4], rotate: [0, 0, 30], fixed: true, color: tan}
  - {sphere: 0.3, at: [1.5, 0.8, 0.3], fixed: true, color: red}
flock:
  count: $fish
  kind: fish
  color: cyan
  goal: [1.5 + 1.3 * sin(20 * $time), 0.8 + 0.5 * cos(20 * $time), 0.7]
