version: "3.1"

nlu:
  - intent: find_table
    examples: |
      - somewhere [cheap](price) to eat
      - an [expensive](price) dinner in the [north](area)
      - anything in the [centre](area)

  # Heard in the first week of calls.
  - synonym: cheap
    examples: |
      - easy on the wallet

  - lookup: price
    examples: |
      - expensive
      - moderate
      - cheap
