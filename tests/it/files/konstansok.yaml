fegyverhossz:
  3: {TÉ: 3, VÉ: 3, SP: 3, sebesség: 6, forgatás: egykezes}
  8: {TÉ: 1, VÉ: 4, SP: 2, sebesség: 8, forgatás: kétkezes, extrak: [zuzo_ellen_rosszabb]}
aktorok:
  pengehegy-kard: {sebzésjelleg: szúró, SP: 2, átütés: 1, TÉ: 0, VÉ: 0, sebesség: 0}
  vágóél-egyenes-átlagos: {sebzésjelleg: vágó-egyenes, SP: 1, átütés: 0, TÉ: 2, VÉ: 2, sebesség: 0}
fejdarab:
  1: {sebesség: 1, TÉ: 0}
pengés:
  1: {TÉ: 1, VÉ: 1, SP: 1}
fém:
  réz: {SP: -2, ár: 5}
kockaméret: 20
