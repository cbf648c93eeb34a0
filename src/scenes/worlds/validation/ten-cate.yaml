# Ten Cate, Nieuwstad, Derksen and Van den Akker 2002. The top speed is 0.0360 m/s as it stands
# (their E1), and 0.1222 m/s with oil=960 viscosity=0.058 (E4).
about: a nylon sphere settles through silicone oil
params:
  oil: {value: 970, min: 100, max: 2000, unit: kg/m^3, help: its density}
  viscosity: {value: 0.373, min: 0, max: 10, unit: Pa s, help: dynamic}
  cells: 96
pace: 0.3
room: [0.1, 0.1, 0.16]
water: {method: grid, depth: 0.16, cells: $cells, density: $oil, viscosity: $viscosity / $oil, walls: no-slip}
bodies:
  - {name: sphere, sphere: 0.0075, at: [0.05, 0.05, 0.1275], density: 1120}
