- id: pontos
  feltétel: [{típus: aktor, érték: pengehegy}, {típus: forgatás, érték: egykezes}, {típus: manőver_állapot, érték: aktív}]
  hatás: [{cél: manőver_ellenpróba, mód: flat, érték: 2, feltétel: "manőver:precíz_támadás"}]
- id: lefegyverezhetobb
  név: Lefegyverezhetőbb
  hatás:
    - {cél: manőver_ellenpróba, mód: flat, érték: -2, feltétel: "manőver:lefegyverzés"}
    - {cél: manőver_ellenpróba, mód: flat, érték: -2, feltétel: "manőver:fegyvertörés"}
- id: zuzo_ellen_rosszabb
  név: Zúzó fegyver ellen rosszabb
  feltétel: [{típus: ellenfél_fegyver_sebzésjelleg, érték: Z}]
  hatás: [{cél: vé_veszteség, mód: szorzó, érték: 2}]
