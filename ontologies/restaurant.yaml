name: restaurant
slots:
  price range: [cheap, moderate, expensive]
  area:
    description: part of town
    values: [centre, north, south, east, west]
  food:
    description: kind of cuisine
    values: [barbecue, british, chinese, french, greek, indian, italian, japanese, mexican,
             middle eastern, seafood, steakhouse, thai, turkish, vegetarian]
  meal: [breakfast, lunch, dinner]
  seating: [indoor, outdoor, private room]
  party size: [1, 2, 3, 4, 5, 6]
  payment:
    description: how the bill is paid
    values:
      cash:
      CC: {say: credit card, synonyms: [visa], never: [debit card]}
      gift voucher:
  has internet: {kind: boolean}
  venue: {kind: names, values: [The Golden Wok, Café Zinc, Salt & Barrel, Number 9 Harbour Street]}
