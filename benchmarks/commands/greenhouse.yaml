# Model-written and model-labelled. benchmarks/command_cases.py describes the format.
catalog:
  pump: {values: [main pump, booster pump, drain pump, {value: nutrient pump, synonyms: [feed pump]}, borehole pump, mist pump, rainwater pump], closed: true}
  vent: {values: [ridge vent, north vent, south vent, gable vent, upper louvre, lower louvre, {value: roof hatch, synonyms: [top hatch]}], closed: true}
  zone:
    values: [tomato house, orchid room, seedling bay, herb beds, fern corner, citrus hall, cactus wing, strawberry tunnel, pepper tunnel, rose garden]
    closed: true
  grower: [Marisol Quintero, Neil Hartley, Gwen Pritchard, Tobias Reinholt, Anneke Visser, Callum Reed, Joanna Reed, Samir Bashara,
    Martin Oakes, Martin Delacroix, Philippa Knight, Kwame Boateng, Leigh Waterhouse, {value: head grower, synonyms: [the boss]}]
  crop: [basil, {value: cucumbers, synonyms: [cukes]}, cherry tomatoes, sweet peppers, curly kale, romaine lettuce, rainbow chard, lemon thyme, leeks,
    snapdragons, Touch Me Not, Love in a Mist, Hens and Chicks, Cut and Come Again, Yesterday Today and Tomorrow, Mind Your Own Business]
  minutes: {type: number, min: 1, max: 240}
  degrees: {type: number, min: 4, max: 40}
  crates: {type: number, min: 1, max: 99}
  batch: {type: code, pattern: '\d{4}'}
examples:
  pump_on:
    - start the [pump:main pump]
    - turn on the [pump:booster pump]
    - switch the [pump:drain pump] on
    - "[pump:mist pump] on"
    - can you start the [pump:feed pump=nutrient pump]
    - run the [pump:borehole pump]
    - please turn the [pump:rainwater pump] on
    - I need the [pump:nutrient pump] running
    - start up the [pump:drain pump] please
    - switch on the [pump:main pump] and the [pump:booster pump]
    - start the pump
  pump_off:
    - stop the [pump:main pump]
    - turn off the [pump:mist pump]
    - switch the [pump:borehole pump] off
    - "[pump:drain pump] off"
    - can you stop the [pump:booster pump]
    - shut down the [pump:rainwater pump]
    - please turn the [pump:feed pump=nutrient pump] off
    - I need the [pump:booster pump] stopped
    - cut the [pump:nutrient pump]
    - switch off the [pump:drain pump] and the [pump:mist pump]
    - stop the pump
  open_vent:
    - open the [vent:ridge vent]
    - open up the [vent:north vent]
    - can you open the [vent:upper louvre]
    - "[vent:south vent] open"
    - please open the [vent:top hatch=roof hatch]
    - I need the [vent:gable vent] open
    - crack open the [vent:lower louvre]
    - open the [vent:north vent] and the [vent:south vent]
    - open the vents
    - let some air in through the [vent:roof hatch]
  close_vent:
    - close the [vent:ridge vent]
    - shut the [vent:south vent]
    - can you close the [vent:lower louvre]
    - "[vent:north vent] shut"
    - please close the [vent:roof hatch]
    - I need the [vent:upper louvre] closed
    - close up the [vent:gable vent]
    - shut the [vent:gable vent] and the [vent:ridge vent]
    - close the vents
    - shut the [vent:top hatch=roof hatch] please
  water_zone:
    - water the [zone:tomato house] for [minutes:ten=10] minutes
    - water the [zone:herb beds]
    - irrigate the [zone:citrus hall] for [minutes:25] minutes
    - give the [zone:fern corner] [minutes:five=5] minutes of water
    - start watering the [zone:rose garden]
    - can you water the [zone:seedling bay] for [minutes:three=3] minutes
    - run the sprinklers in the [zone:strawberry tunnel] for [minutes:forty=40] minutes
    - "[minutes:15] minutes of irrigation in the [zone:pepper tunnel]"
    - please water the [zone:orchid room]
    - I want the [zone:cactus wing] watered for [minutes:two=2] minutes
    - water the [zone:rose garden] and the [zone:herb beds]
    - water for [minutes:twenty=20] minutes
  set_temperature:
    - set the [zone:orchid room] to [degrees:twenty four=24] degrees
    - heat the [zone:seedling bay] to [degrees:21] degrees
    - cool the [zone:fern corner] to [degrees:sixteen=16]
    - set the temperature in the [zone:tomato house] to [degrees:23]
    - make it [degrees:thirty=30] degrees in the [zone:cactus wing]
    - "[zone:citrus hall] [degrees:eighteen=18] degrees"
    - can you keep the [zone:pepper tunnel] at [degrees:26] degrees
    - change the [zone:strawberry tunnel] temperature to [degrees:fifteen=15] degrees
    - I want [degrees:nineteen=19] degrees in the [zone:herb beds]
    - set the temperature to [degrees:20] degrees please
  get_humidity:
    - what's the humidity in the [zone:orchid room]
    - how humid is the [zone:fern corner]
    - check the humidity in the [zone:tomato house]
    - "[zone:seedling bay] humidity"
    - give me the humidity reading for the [zone:citrus hall]
    - is the air dry in the [zone:cactus wing]
    - tell me how humid it is in the [zone:pepper tunnel]
    - humidity level in the [zone:strawberry tunnel] please
    - how damp is the air in the [zone:rose garden]
    - read out the humidity
  call_grower:
    - call [grower:Marisol Quintero]
    - phone [grower:Neil Hartley]
    - ring [grower:Gwen Pritchard] please
    - get [grower:Tobias Reinholt] on the phone
    - can you call [grower:the boss=head grower]
    - I need to talk to [grower:Anneke Visser]
    - give [grower:Callum Reed] a call
    - put me through to [grower:Samir Bashara]
    - dial [grower:Martin Oakes]
    - please call the [grower:head grower]
    - make a call
  log_harvest:
    - log [crates:six=6] crates of [crop:cucumbers]
    - record a harvest of [crates:12] crates of [crop:cherry tomatoes]
    - add [crates:three=3] crates of [crop:basil] to the harvest log
    - log a harvest of [crop:curly kale]
    - put down [crates:twenty=20] crates of [crop:romaine lettuce]
    - can you log [crates:nine=9] crates of [crop:cukes=cucumbers]
    - harvest entry [crop:sweet peppers] [crates:14] crates
    - please record [crates:one=1] crate of [crop:snapdragons]
    - I want to log a harvest
    - enter [crates:seven=7] crates of [crop:leeks]
  find_batch:
    - find batch [batch:4172]
    - where is batch [batch:three nine one six=3916]
    - look up batch [batch:8053]
    - locate batch number [batch:two seven four one=2741]
    - which bench is batch [batch:6290] on
    - can you find batch [batch:five zero eight three=5083]
    - search for batch [batch:1968]
    - show me where batch [batch:7425] is
    - I'm looking for batch [batch:nine one three four=9134]
    - find a batch
  none: [my boots are soaked, who took the wheelbarrow, lovely morning isn't it, pass me the twine, there's a robin in here again,
    what's for lunch, order more compost, the van comes on Fridays, watch your head, tell me a joke]
cases:
  plain:
    - start the rainwater pump => pump_on pump=rainwater pump
    - Turn off the borehole pump. => pump_off pump=borehole pump
    - open the gable vent please => open_vent vent=gable vent
    - shut the upper louvre => close_vent vent=upper louvre
    - Water the pepper tunnel for 12 minutes. => water_zone zone=pepper tunnel, minutes=12
    - set the citrus hall to twenty two degrees => set_temperature zone=citrus hall, degrees=22
    - what's the humidity in the herb beds => get_humidity zone=herb beds
    - Call Kwame Boateng. => call_grower grower=Kwame Boateng
    - log eight crates of rainbow chard => log_harvest crates=8, crop=rainbow chard
    - find batch six three one eight => find_batch batch=6318
    - Good morning, switch the mist pump on. => pump_on pump=mist pump
    - stop the feed pump now thanks => pump_off pump=nutrient pump
    - okay open up the roof hatch => open_vent vent=roof hatch
    - Close the north vent for me, please. => close_vent vent=north vent
    - irrigate the strawberry tunnel => water_zone zone=strawberry tunnel
    - heat the orchid room to twenty seven => set_temperature zone=orchid room, degrees=27
    - How humid is it in the seedling bay? => get_humidity zone=seedling bay
    - phone Philippa Knight for me => call_grower grower=Philippa Knight
    - record fifteen crates of lemon thyme => log_harvest crates=15, crop=lemon thyme
    - Where's batch 2057? => find_batch batch=2057
    - hi there start the drain pump again => pump_on pump=drain pump
    - shut the booster pump down => pump_off pump=booster pump
    - I need the south vent opened. => open_vent vent=south vent
    - close the upper louvre and the lower louvre => close_vent vent=upper louvre, vent=lower louvre
    - give the rose garden thirty minutes of water please => water_zone zone=rose garden, minutes=30
    - Make it 17 degrees in the fern corner. => set_temperature degrees=17, zone=fern corner
    - just check the cactus wing humidity => get_humidity zone=cactus wing
    - give Joanna Reed a ring => call_grower grower=Joanna Reed
    - Add 4 crates of leeks to the log. => log_harvest crates=4, crop=leeks
    - look up batch number 9480 please => find_batch batch=9480
    - right turn the main pump back on => pump_on pump=main pump
    - Switch off the rainwater pump, thank you. => pump_off pump=rainwater pump
    - go ahead and water the fern corner => water_zone zone=fern corner
    - I need to speak to Martin Delacroix => call_grower grower=Martin Delacroix
    - Cool the tomato house down to 20 degrees. => set_temperature zone=tomato house, degrees=20
    - fire up the borehole pump => pump_on pump=borehole pump
    - kill the mist pump => pump_off pump=mist pump
    - It's stifling in here, so let's have the ridge vent open. => open_vent vent=ridge vent
    - get that roof hatch shut before we all freeze => close_vent vent=roof hatch
    - give the herb beds a good soak => water_zone zone=herb beds
    - Bring the seedling bay up to 25 degrees. => set_temperature zone=seedling bay, degrees=25
    - I'd like to know how humid the tomato house is => get_humidity zone=tomato house
    - get hold of Gwen Pritchard for me => call_grower grower=Gwen Pritchard
    - Make a note of 11 crates of basil harvested. => log_harvest crates=11, crop=basil
    - track down batch 3702 for me => find_batch batch=3702
    - let's get the booster pump going => pump_on pump=booster pump
    - The tank's nearly empty, so power down the main pump. => pump_off pump=main pump
    - do me a favour and open the lower louvre => open_vent vent=lower louvre
    - I'd appreciate you closing the gable vent => close_vent vent=gable vent
    - The soil is bone dry, so water the citrus hall for 35 minutes. => water_zone zone=citrus hall, minutes=35
    - drop the strawberry tunnel to twelve degrees => set_temperature zone=strawberry tunnel, degrees=12
    - let me have the current humidity for the rose garden => get_humidity zone=rose garden
    - Connect me with Anneke Visser, it's urgent. => call_grower grower=Anneke Visser
    - register a harvest of eighteen crates of sweet peppers => log_harvest crates=18, crop=sweet peppers
    - help me work out where batch 5841 has got to => find_batch batch=5841
    - Activate the nutrient pump. => pump_on pump=nutrient pump
    - halt the drain pump it's making a racket => pump_off pump=drain pump
    - throw the north vent wide open => open_vent vent=north vent
    - Time to close the ridge vent, the wind's picking up. => close_vent vent=ridge vent
    - put the sprinklers on in the tomato house for eight minutes => water_zone zone=tomato house, minutes=8
    - warm the cactus wing up to thirty two degrees because the nights are cold => set_temperature zone=cactus wing, degrees=32
    - Morning! What's the humidity looking like in the citrus hall? => get_humidity zone=citrus hall
    - try calling Tobias Reinholt => call_grower grower=Tobias Reinholt
    - mark down five crates of curly kale for the harvest log => log_harvest crates=5, crop=curly kale
    - Be so kind as to start the mist pump. => pump_on pump=mist pump
    - deactivate the borehole pump => pump_off pump=borehole pump
    - let's do a six minute watering of the orchid room => water_zone minutes=6, zone=orchid room
    - Adjust the thermostat in the pepper tunnel to 28 degrees. => set_temperature zone=pepper tunnel, degrees=28
    - I want a quick word with Neil Hartley on the phone => call_grower grower=Neil Hartley
    - seal up the south vent => close_vent vent=south vent
  polite-question:
    - could you start the booster pump => pump_on pump=booster pump
    - Would you mind stopping the drain pump? => pump_off pump=drain pump
    - will you open the south vent for me => open_vent vent=south vent
    - any chance you could shut the roof hatch => close_vent vent=roof hatch
    - Could we water the seedling bay for four minutes? => water_zone zone=seedling bay, minutes=4
    - is it possible to set the herb beds to eighteen degrees => set_temperature zone=herb beds, degrees=18
    - do you think you could ring Samir Bashara => call_grower grower=Samir Bashara
    - May I speak to Marisol Quintero? => call_grower grower=Marisol Quintero
    - would you log ten crates of snapdragons => log_harvest crates=10, crop=snapdragons
    - can you tell me the humidity in the fern corner => get_humidity zone=fern corner
    - Can I have the upper louvre open, please? => open_vent vent=upper louvre
    - would you be able to locate batch 7136 => find_batch batch=7136
  near-domain:
    - repair the booster pump => none
    - Grease the ridge vent. => none
    - sweep the orchid room => none
    - order a spare seal for the drain pump => none
    - Paint the roof hatch. => none
    - weed the herb beds => none
    - pay Neil Hartley => none
    - Email the rota to Gwen Pritchard. => none
    - sow more basil => none
    - replace the mist pump => none
    - Lock the citrus hall. => none
    - throw out batch 4172 => none
    - measure the north vent => none
    - Sell six crates of cucumbers. => none
    - start the tractor => none
    - open the seed catalogue => none
    - Turn off the radio. => none
    - close the front gate => none
    - switch on the grow lights => none
    - Stop the conveyor belt. => none
    - find my gloves => none
    - log my overtime => none
    - Check the tyre pressure on the van. => none
    - set the font size to 14 => none
    - the delivery is twenty minutes late => none
    - Tilt the bench by 15 degrees. => none
    - boil the eggs for six minutes => none
    - the truck holds forty crates => none
    - Set a timer for 10 minutes. => none
    - rotate the camera thirty degrees => none
  sound:
    - call marry sol quintero => call_grower grower=Marisol Quintero
    - Phone Neal Heartly. => call_grower grower=Neil Hartley
    - ring gwen pritchered => call_grower grower=Gwen Pritchard
    - call tobias rhine holt => call_grower grower=Tobias Reinholt
    - Call Filipa Night. => call_grower grower=Philippa Knight
    - give calum read a call => call_grower grower=Callum Reed
    - dial martin oaks => call_grower grower=Martin Oakes
    - Call Lee Water House. => call_grower grower=Leigh Waterhouse
    - I need to talk to annika visser => call_grower grower=Anneke Visser
    - start the mane pump => pump_on pump=main pump
    - Stop the missed pump. => pump_off pump=mist pump
    - turn on the boar hole pump => pump_on pump=borehole pump
    - open the rich vent => open_vent vent=ridge vent
    - Close the cable vent. => close_vent vent=gable vent
    - shut the upper loover => close_vent vent=upper louvre
    - water the rows garden for ten minutes => water_zone zone=rose garden, minutes=10
    - Set the citrus haul to 19 degrees. => set_temperature zone=citrus hall, degrees=19
    - how humid is the seed ling bey => get_humidity zone=seedling bay
    - log four crates of leaks => log_harvest crates=4, crop=leeks
    - Record two crates of lemon time. => log_harvest crates=2, crop=lemon thyme
  unknown-name:
    - call Marisol Jennings => call_grower grower=Marisol Jennings
    - Phone Douglas Hartley. => call_grower grower=Douglas Hartley
    - ring Martin Szabo => call_grower grower=Martin Szabo
    - give Patricia Reed a call => call_grower grower=Patricia Reed
    - Call Oliver Stanhope. => call_grower grower=Oliver Stanhope
    - I need to talk to Gwen Abernathy => call_grower grower=Gwen Abernathy
    - dial Yusuf Demir => call_grower grower=Yusuf Demir
    - Put me through to Edward Knight. => call_grower grower=Edward Knight
    - log five crates of plum tomatoes => log_harvest crates=5, crop=plum tomatoes
    - record three crates of iceberg lettuce => log_harvest crates=3, crop=iceberg lettuce
    - Log 9 crates of radishes. => log_harvest crates=9, crop=radishes
    - enter two crates of sweet corn => log_harvest crates=2, crop=sweet corn
    - log seven crates of lemon balm => log_harvest crates=7, crop=lemon balm
    - Start the fountain pump. => pump_on pump=?
    - stop the circulation pump => pump_off pump=?
    - open the east vent => open_vent vent=?
    - Close the cellar vent. => close_vent vent=?
    - water the melon tunnel for ten minutes => water_zone zone=?, minutes=10
    - set the palm house to twenty five degrees => set_temperature zone=?, degrees=25
    - What's the humidity in the mushroom room? => get_humidity zone=?
  partial-name:
    - call Marisol => call_grower grower=Marisol Quintero
    - Ring Kwame. => call_grower grower=Kwame Boateng
    - phone Martin => call_grower grower=?
    - call Pritchard => call_grower grower=Gwen Pritchard
    - Start the booster. => pump_on pump=booster pump
    - open the louvre => open_vent vent=?
    - close the hatch => close_vent vent=roof hatch
    - Water the tunnel for 10 minutes. => water_zone zone=?, minutes=10
    - log six crates of kale => log_harvest crates=6, crop=curly kale
    - give Joanna a call => call_grower grower=Joanna Reed
  keyword-sound:
    - turn the drain pump of => pump_off pump=drain pump
    - Clothes the south vent. => close_vent vent=south vent
    - wring Samir Bashara => call_grower grower=Samir Bashara
    - switch of the main pump => pump_off pump=main pump
    - Walter the herb beds for five minutes. => water_zone zone=herb beds, minutes=5
    - fined batch 6024 => find_batch batch=6024
    - said the orchid room to twenty three degrees => set_temperature zone=orchid room, degrees=23
    - Log 12 creates of basil. => log_harvest crates=12, crop=basil
  list:
    - turn on the drain pump @0.92 | turn off the drain pump @0.04 => pump_on pump=drain pump
    - Stop the mist pump. @0.85 | Start the mist pump. @0.06 => pump_off pump=mist pump
    - hope in the gay bull vent | open the gable vent => open_vent vent=gable vent
    - call quam a boating | call kwame boateng => call_grower grower=Kwame Boateng
    - Close the north vent. @-0.4 | Close the south vent. @-6.2 => close_vent vent=north vent
    - water the fern corner for fifteen minutes @0.88 | water the fern corner for fifty minutes @0.07 => water_zone zone=fern corner, minutes=15
    - is the main pump on @0.9 | switch the main pump on @0.03 => none
    - Don't open the roof hatch. @0.91 | Do open the roof hatch. @0.03 => none
    - what are the cactus swing @0.45 | water the cactus wing @0.41 => water_zone zone=cactus wing
    - booster pump off | booster pump of | booster pump on => pump_off pump=booster pump
    - Log three crates of rainbow charred. | Log three crates of rainbow chard. => log_harvest crates=3, crop=rainbow chard
    - how hugh mid is the rose guard in @-2.0 | how humid is the rose garden @-2.2 => get_humidity zone=rose garden
  negation:
    - don't start the borehole pump => none
    - Do not open the ridge vent. => none
    - there's no need to water the cactus wing => none
    - please don't call Anneke Visser => none
    - Never stop the main pump. => none
    - I don't want the orchid room set to thirty degrees => none
    - you mustn't shut the gable vent => none
    - Let's not log the six crates of basil. => none
    - better not irrigate the rose garden => none
    - open the north vent not the south vent => open_vent vent=north vent
    - Call Callum Reed, not Joanna Reed. => call_grower grower=Callum Reed
    - water the herb beds for ten minutes not twenty => water_zone zone=herb beds, minutes=10
    - don't stop the drain pump stop the mist pump => pump_off pump=mist pump
    - Not the roof hatch, close the ridge vent. => close_vent vent=ridge vent
  question:
    - is the booster pump running => none
    - Who opened the south vent? => none
    - did you water the seedling bay => none
    - why is the nutrient pump off => none
    - Has Neil Hartley called? => none
    - when was the roof hatch last closed => none
    - what happens if I stop the main pump => none
    - Should I water the orchid room? => none
    - who set the citrus hall to thirty degrees => none
    - are the vents shut => none
  statement:
    - the drain pump is off => none
    - I watered the tomato house for 20 minutes yesterday. => none
    - Gwen Pritchard called this morning => none
    - Neil said he would open the ridge vent => none
    - I'll ring Samir Bashara myself later on. => none
    - the mist pump stopped twice last week => none
    - we used to keep the orchid room at twenty six degrees => none
    - Somebody has already closed the north vent. => none
    - I'm going to water the herb beds by hand => none
    - the old manager always told us to shut the roof hatch => none
    - She logged 12 crates of leeks on Monday. => none
    - the gable vent opens by itself => none
  modifier:
    - open all the vents except the ridge vent => none
    - Stop the main pump in 20 minutes. => none
    - close the roof hatch if it starts raining => none
    - water everything but the cactus wing => none
    - Start the borehole pump at 6 a.m. => none
    - call Marisol Quintero tomorrow afternoon => none
    - turn off the drain pump once the sump is empty => none
    - Water the rose garden in 30 minutes. => none
    - set the seedling bay to twelve degrees after sunset => none
    - stop every pump apart from the booster pump => none
    - Open the south vent unless it's windy. => none
    - water the fern corner for five minutes every other day => none
  several-commands:
    - start the main pump and stop the drain pump => pump_on pump=main pump; pump_off pump=drain pump
    - Open the north vent and close the south vent. => open_vent vent=north vent; close_vent vent=south vent
    - water the herb beds for five minutes then call Neil Hartley => water_zone zone=herb beds, minutes=5; call_grower grower=Neil Hartley
    - turn the mist pump on and the booster pump off => pump_on pump=mist pump; pump_off pump=booster pump
    - Shut the roof hatch. Set the orchid room to 25 degrees. => close_vent vent=roof hatch; set_temperature zone=orchid room, degrees=25
    - log four crates of basil and find batch 8210 => log_harvest crates=4, crop=basil; find_batch batch=8210
    - stop the borehole pump open the gable vent => pump_off pump=borehole pump; open_vent vent=gable vent
    - Check the humidity in the fern corner, and also start the mist pump. => get_humidity zone=fern corner; pump_on pump=mist pump
    - water the tomato house for ten minutes and the citrus hall for twenty minutes => water_zone zone=tomato house, minutes=10; water_zone zone=citrus hall, minutes=20
    - close the vents stop the feed pump and ring the boss => close_vent; pump_off pump=nutrient pump; call_grower grower=head grower
    - Set the cactus wing to 31 degrees and the fern corner to 15 degrees. => set_temperature zone=cactus wing, degrees=31; set_temperature zone=fern corner, degrees=15
    - open the upper louvre but don't start the mist pump => open_vent vent=upper louvre
  correction:
    - start the main pump no the booster pump => pump_on pump=booster pump
    - Open, I mean close, the gable vent. => close_vent vent=gable vent
    - water the rose garden for ten sorry fifteen minutes => water_zone zone=rose garden, minutes=15
    - call Martin Oakes no wait Martin Delacroix => call_grower grower=Martin Delacroix
    - Set the orchid room to 22 degrees. Actually, make that 24. => set_temperature zone=orchid room, degrees=24
    - log five crates of leeks I mean basil => log_harvest crates=5, crop=basil
    - stop the drain pump actually never mind => none
    - Open the roof hatch. Scratch that. Start the mist pump. => pump_on pump=mist pump
    - water the pepper tunnel or rather the strawberry tunnel => water_zone zone=strawberry tunnel
    - turn the rainwater pump off no sorry on => pump_on pump=rainwater pump
  repetition:
    - start start the the booster pump => pump_on pump=booster pump
    - Close the ridge vent. Close the ridge vent. Close the ridge vent. => close_vent vent=ridge vent
    - water the straw- strawberry tunnel => water_zone zone=strawberry tunnel
    - call uh call Tobias Tobias Reinholt => call_grower grower=Tobias Reinholt
    - Open the, um, the lower louvre. => open_vent vent=lower louvre
    - what's the what's the humidity in the citrus hall => get_humidity zone=citrus hall
    - stop the nu- nutrient pump pump => pump_off pump=nutrient pump
    - Log six crates of, of curly kale, curly kale. => log_harvest crates=6, crop=curly kale
  repeated-number:
    - water the herb beds for twelve twelve minutes => water_zone zone=herb beds, minutes=12
    - Set the tomato house to 21, uh, 21 degrees. => set_temperature zone=tomato house, degrees=21
    - find batch seven seven two four => find_batch batch=7724
    - where is batch three zero zero nine => find_batch batch=3009
    - Log fourteen, fourteen crates of leeks. => log_harvest crates=14, crop=leeks
    - look up batch one one six six => find_batch batch=1166
  unit:
    - water the citrus hall for an hour => water_zone zone=citrus hall, minutes=60
    - Irrigate the rose garden for half an hour. => water_zone zone=rose garden, minutes=30
    - water the tomato house for two hours => water_zone zone=tomato house, minutes=120
    - water the seedling bay for 120 seconds => water_zone zone=seedling bay, minutes=2
    - Water the herb beds for a quarter of an hour. => water_zone zone=herb beds, minutes=15
    - log thirty kilos of cucumbers => log_harvest crates=?, crop=cucumbers
  title:
    - log two crates of Touch Me Not => log_harvest crates=2, crop=Touch Me Not
    - Record 5 crates of Love in a Mist. => log_harvest crates=5, crop=Love in a Mist
    - log three crates of hens and chicks => log_harvest crates=3, crop=Hens and Chicks
    - enter eight crates of cut and come again => log_harvest crates=8, crop=Cut and Come Again
    - Log a harvest of Yesterday, Today and Tomorrow. => log_harvest crop=Yesterday Today and Tomorrow
    - record one crate of mind your own business => log_harvest crates=1, crop=Mind Your Own Business
  reference:
    - the drain pump is still running turn it off => pump_off pump=drain pump
    - The north vent is open. Shut it, please. => close_vent vent=north vent
    - the herb beds look dry water them for ten minutes => water_zone zone=herb beds, minutes=10
    - Gwen Pritchard has the keys so call her => call_grower grower=Gwen Pritchard
    - The orchid room feels cold, set it to 26 degrees. => set_temperature zone=orchid room, degrees=26
    - someone stopped the main pump start it again => pump_on pump=main pump
