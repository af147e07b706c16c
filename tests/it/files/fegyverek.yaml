- név: Tőrkard
  kategória: kardvívó
  megjegyzés: ""
  extrak: [pontos, lefegyverezhetobb, zuzo_ellen_rosszabb]
  fegyver:
    hossz: 3
    aktorok: [pengehegy-kard, vágóél-egyenes-átlagos]
    fejdarab: 1
    pengés: 1
    erőbónusz_limit: 1
- {név: Rézdárda, eredet: dél, fegyver: {hossz: 8, aktorok: [pengehegy-kard], pengés: 0, fém: réz, bojt: 2}}
