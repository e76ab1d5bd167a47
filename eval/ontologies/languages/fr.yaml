# Model-written for measuring. No rule, list or setting was chosen on it.
language: fr
slots:
  type de contrat: [CDI, CDD, stage, alternance, intérim]
  motif d'absence: [congés payés, maladie, télétravail, formation]
  sinistre: [dégât des eaux, incendie, vol, bris de glace]
  cuisson: [saignant, à point, bien cuit]
  mode de livraison: [à domicile, point relais, retrait en magasin]
  hébergement: [hôtel, camping, gîte, auberge de jeunesse]
  appareil: [lave-linge, réfrigérateur, four, aspirateur, téléviseur]
  humeur: [content, triste, fatigué, en colère, inquiet]
  opération: [virement, retrait, opposition, consulter le solde]
  météo: [pluie, soleil, neige, orage, brouillard]
  sport: [natation, vélo, course à pied, musculation, escalade]
  état: [neuf, occasion, reconditionné]
