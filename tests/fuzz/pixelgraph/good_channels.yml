color:
  scale-red: 0.5
  texture: ../../up.png
smooth: &s {value: 200, scale: 2}
metal: *s
other: [1]
