# Model-written for measuring. No rule, list or setting was chosen on it.
language: de
slots:
  Anliegen: [Kündigung, Umzug, Rechnung, Störung, Tarifwechsel, Beschwerde]
  Zählerart: [Strom, Gas, Wasser, Fernwärme]
  Versicherungsart: [Haftpflicht, Hausrat, Rechtsschutz, Kfz, Zahnzusatz]
  Zahlweise: [monatlich, vierteljährlich, jährlich]
  Dringlichkeit: [niedrig, normal, hoch]
  Getränk: [Kaffee, Tee, Apfelschorle, Mineralwasser, Bier]
  Zimmer: [Einzelzimmer, Doppelzimmer, Familienzimmer, Suite]
  Verkehrsmittel: [Zug, Bus, Fahrrad, Auto, zu Fuß]
  Symptom: [Kopfschmerzen, Fieber, Husten, Übelkeit, Schwindel]
  Rücksendegrund: [zu klein, beschädigt, falscher Artikel, gefällt nicht]
  Abfall: [Restmüll, Altpapier, Sperrmüll, Biotonne]
  Raum: [Wohnzimmer, Küche, Flur, Keller, Bad]
