name: tourist information
slots:
  attraction:
    description: kind of place to visit
    values: [museum, art gallery, castle, church, park, beach, zoo, theatre, cinema, nightclub,
             swimming pool, market]
  accommodation:
    description: where to stay
    values: [hotel, hostel, guesthouse, apartment, campsite]
  transport:
    description: how to get there
    values: [bus, train, taxi, bicycle, ferry, on foot, rental car]
  ticket: [adult, child, student, senior, family]
  time of day: [morning, afternoon, evening, night]
  duration: [1 hour, half day, full day]
  wheelchair accessible: {kind: boolean}
  children allowed: {kind: boolean}
  landmark name: [Saint Brannock's Tower, The Old Harbour Theatre, Greyfriars Mill]
