# Model-written. No label or setting was chosen on these slots.
slots:
  # council waste and streets
  bin_type: [general_waste, mixed_recycling, garden_waste, food_caddy, glass_box, paper_and_card]
  collection_problem: [missed_collection, damaged_bin, stolen_bin, spillage, not_returned, contamination_tag]
  street_issue: [pothole, fly_tipping, graffiti, streetlight_out, blocked_drain, abandoned_vehicle, dog_fouling, fallen_tree]
  bulky_item: [sofa, mattress, fridge_freezer, wardrobe, washing_machine, carpet, television]
  permit_kind: [resident, visitor, business, carer, trade]
  # pharmacy phone line
  rxAction: [refill, transfer, checkStatus, cancelRefill, priceCheck, speakToPharmacist]
  dosageForm: [tablet, capsule, liquid, inhaler, cream, patch, injection, eye drops]
  fulfillmentMethod: [inStorePickup, driveThru, mailOrder, sameDayCourier]
  vaccineType: [flu, covid, shingles, pneumonia, tdap, hepatitis B, rsv]
  daysSupply: [30 days, 60 days, 90 days]
  # motor and home insurance claims
  LOSS_CAUSE: [COLLISION, THEFT, HAIL, FLOOD, FIRE, VANDALISM, ANIMAL_STRIKE, GLASS_ONLY]
  POINT_OF_IMPACT: [FRONT, REAR, DRIVER_SIDE, PASSENGER_SIDE, ROOF, UNDERCARRIAGE]
  REPORTER_ROLE: [POLICYHOLDER, NAMED_DRIVER, THIRD_PARTY, WITNESS, BROKER, ATTORNEY]
  INJURY_LEVEL: [NONE, MINOR, SERIOUS, FATAL, UNKNOWN]
  SETTLEMENT_OPTION: [REPAIR, REPLACE, CASH_PAYOUT]
  # in-car assistant
  climate.airflow: [face, feet, windshield, face and feet, auto]
  vehicle.drive_mode: [eco, comfort, sport, snow, off-road, tow/haul]
  nav.avoid: [tolls, highways, ferries, unpaved roads, tunnels, low emission zones]
  seat.heat_level: ["off", low, medium, high]
  media.source: [fm, am, bluetooth, usb, satellite radio, aux]
  # HR helpdesk
  leave_category: [annual, sick, parental, bereavement, jury_duty, unpaid, sabbatical, time_in_lieu]
  hr_document: [payslip, employment_verification, tax_form, offer_letter, benefits_summary]
  qualifying_event: [marriage, divorce, birth_or_adoption, loss_of_coverage, death_of_dependent, relocation]
  coverage_tier: [employee_only, employee_spouse, employee_children, family]
  worker_class: [full_time, part_time, contractor, intern, seasonal]
  # energy supplier
  MeterType: [Smart, Prepayment, Standard Credit, Dual Rate]
  TariffPlan: [Fixed, Standard Variable, Tracker, Time of Use, EV Overnight]
  OutageSymptom: [No Power, Partial Power, Flickering Lights, Downed Line, Sparking Equipment]
  BillingHelp: [Payment Extension, Installment Plan, Budget Billing, Hardship Grant, Dispute Charge]
  # coffee drive-through
  drink-base: [latte, cappuccino, americano, flat white, mocha, cold brew, chai, hot chocolate]
  milk-choice: [whole, skim, "2%", oat, almond, soy, half and half]
  cup-size: [small, regular, large, extra large]
  ice-amount: [no ice, light ice, regular ice, extra ice]
  # veterinary practice
  pet_species: [dog, cat, rabbit, guinea pig, bird, reptile, ferret]
  visit_reason: [wellness exam, vaccination, spay/neuter, dental cleaning, microchip, nail trim, post-op check, euthanasia]
  presenting_sign: [vomiting, diarrhea, limping, itching, not eating, coughing, seizure, lethargy]
  triage_level: [emergency, same day, routine]
  # freight carrier
  equipment_type: [dry_van, reefer, flatbed, step_deck, tanker, box_truck]
  accessorial: [liftgate, inside_delivery, residential, limited_access, call_ahead, detention]
  shipment_state: [booked, picked_up, in_transit, customs_hold, out_for_delivery, delivered, exception]
  handling_unit: [pallet, crate, drum, carton, roll, bundle]
  freight_terms: [prepaid, collect, third_party_billing]
  # university student services
  studyLevel: [foundation, undergraduate, postgraduate taught, doctoral, continuing education]
  aidType: [grant, scholarship, subsidized loan, unsubsidized loan, work-study, tuition waiver]
  enrollmentChange: [add course, drop course, swap section, withdraw, defer, change major]
  housingPref: [single room, shared double, suite, studio, family apartment, off campus]
  # rail passenger assistant
  ticket_product: [single, day_return, open_return, weekly_season, flexi_pass, group_saver]
  assistance_need: [boarding_ramp, wheelchair_space, sighted_guide, luggage_help, station_buggy]
  delay_band: [under_15_min, 15_to_29_min, 30_to_59_min, 60_to_119_min, over_2_hours]
  lost_property_cat: [phone, wallet, keys, bag, clothing, laptop, umbrella, glasses, bicycle]
  # farm advisory line
  crop: [maize, wheat, rice, soybean, cotton, sorghum, groundnut, potato]
  growth_stage: [pre-sowing, seedling, vegetative, flowering, grain fill, harvest]
  irrigation_method: [drip, sprinkler, furrow, center pivot, rainfed]
  soil_texture: [sandy, loam, clay, silt, peat]
  advisory_topic: [pest control, fertilizer dose, weather forecast, market price, seed selection, subsidy scheme]
