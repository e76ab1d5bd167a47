# Model-written for measuring. No rule, list or setting was chosen on it.
language: it
slots:
  tipo di biglietto: [sola andata, andata e ritorno, abbonamento]
  richiesta: [rimborso, disdetta, reclamo, cambio indirizzo, preventivo]
  impasto: [classico, integrale, senza glutine]
  documento: [carta d'identità, passaporto, patente, codice fiscale]
  professionista: [idraulico, elettricista, fabbro, imbianchino, giardiniere]
  genere del film: [commedia, horror, giallo, animazione, documentario]
  dispositivo: [cellulare, portatile, stampante, tablet]
  frequenza: [giornaliero, settimanale, mensile, annuale]
  sintomo: [mal di testa, febbre, raffreddore, mal di schiena, insonnia]
  trattamento: [taglio, piega, tinta, manicure, ceretta]
  veicolo: [auto, moto, furgone, camper, bicicletta]
  giudizio: [ottimo, buono, sufficiente, pessimo]
