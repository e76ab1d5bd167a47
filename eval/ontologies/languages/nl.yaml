# Model-written for measuring. No rule, list or setting was chosen on it.
language: nl
slots:
  melding: [zwerfafval, losse stoeptegel, kapotte lantaarnpaal, geluidsoverlast]
  rekening: [betaalrekening, spaarrekening, beleggingsrekening]
  woningtype: [appartement, rijtjeshuis, vrijstaand, studio]
  dienstverband: [fulltime, parttime, zzp, stage]
  maaltijd: [ontbijt, lunch, avondeten, tussendoortje]
  dieet: [vegetarisch, veganistisch, glutenvrij, halal]
  contact: [telefoon, e-mail, chat, post]
  zorgverlener: [huisarts, tandarts, fysiotherapeut, apotheek, verloskundige]
  actie: [opzeggen, wijzigen, bestellen, retourneren, verlengen]
  vervoer: [trein, fiets, auto, lopend, veerboot]
  meubel: [bank, stoel, kast, bed, bureau]
  niveau: [beginner, gemiddeld, gevorderd]
