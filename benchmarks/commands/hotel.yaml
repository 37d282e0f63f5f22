# Model-written and model-labelled. benchmarks/command_cases.py describes the format.
catalog:
  device:
    values: [desk lamp, floor lamp, reading light, bathroom light, ceiling fan, {value: television, synonyms: [TV]},
      {value: air conditioning, synonyms: [AC]}, heater, kettle, radio, towel warmer, coffee machine]
    closed: true
  cover: {values: [{value: curtains, synonyms: [drapes]}, bedroom blinds, bathroom blinds, skylight, shutters, balcony door], closed: true}
  item: [{value: towel, synonyms: [towels]}, {value: pillow, synonyms: [pillows]}, {value: blanket, synonyms: [blankets]},
    {value: croissant, synonyms: [croissants]}, {value: hanger, synonyms: [hangers]}, toothbrush, bathrobe, club sandwich, Caesar salad,
    Greek salad, mushroom risotto, tomato soup, orange juice, sparkling water, chamomile tea, Fish and Chips, Gin and Tonic,
    No Bake Cheesecake, Wake Up Smoothie, Forget Me Not Cocktail, Open Face Omelette, Dan Dan Noodles, Why Not Waffles, After Eight Sundae]
  recipient: [Ingrid Solberg, Mateo Vargas, Lucia Vargas, Fiona Gallagher, Desmond Achebe, Harriet Cole, Rajiv Malhotra, Peter Lindgren,
    Peter Novak, Yvonne Carmichael, Wesley Thornton, housekeeping, {value: reception, synonyms: [the front desk]}]
  facility: [rooftop bar, lobby bar, swimming pool, fitness centre, spa, breakfast room, gift shop, business lounge]
  quantity: {type: number, min: 1, max: 24}
  minutes: {type: number, min: 1, max: 720}
  time: {type: time}
examples:
  device_on:
    - turn on the [device:desk lamp]
    - switch the [device:TV=television] on
    - "[device:heater] on"
    - can you turn the [device:ceiling fan] on
    - put the [device:kettle] on please
    - switch on the [device:reading light]
    - start the [device:coffee machine]
    - I want the [device:air conditioning] on
    - please turn on the [device:radio] and the [device:floor lamp]
    - turn the [device:bathroom light] on
    - power on the [device:television]
    - turn on the [device:AC=air conditioning] please
  device_off:
    - turn off the [device:floor lamp]
    - switch the [device:radio] off
    - "[device:TV=television] off"
    - can you turn the [device:heater] off
    - turn the [device:reading light] off please
    - switch off the [device:towel warmer]
    - stop the [device:ceiling fan]
    - I want the [device:AC=air conditioning] off
    - please turn off the [device:desk lamp] and the [device:television]
    - shut off the [device:kettle]
    - power off the [device:coffee machine]
    - turn off the [device:bathroom light] please
  open_cover:
    - open the [cover:curtains]
    - raise the [cover:bedroom blinds]
    - can you open the [cover:skylight]
    - please open the [cover:balcony door]
    - "[cover:shutters] open"
    - I want the [cover:drapes=curtains] open
    - put the [cover:bathroom blinds] up
    - open the [cover:shutters] and the [cover:skylight]
    - open up the [cover:bedroom blinds] please
    - pull back the [cover:curtains]
  close_cover:
    - close the [cover:curtains]
    - lower the [cover:bathroom blinds]
    - can you close the [cover:balcony door]
    - please shut the [cover:skylight]
    - "[cover:curtains] closed"
    - I want the [cover:shutters] closed
    - put the [cover:bedroom blinds] down
    - close the [cover:skylight] and the [cover:drapes=curtains]
    - shut the [cover:shutters]
    - close the [cover:bedroom blinds] please
  order_item:
    - bring me [quantity:two=2] [item:towels=towel]
    - order a [item:club sandwich]
    - I'd like a [item:Caesar salad]
    - can I get [quantity:three=3] [item:pillows=pillow]
    - send up a [item:toothbrush] please
    - I need a [item:blanket]
    - order [quantity:4] [item:croissants=croissant]
    - please bring some [item:sparkling water] to my room
    - get me the [item:mushroom risotto]
    - I want to order a [item:tomato soup] and an [item:orange juice]
    - we need [quantity:five=5] more [item:hangers=hanger]
    - can you bring a [item:bathrobe]
    - I want to order room service
    - some [item:chamomile tea] please
  send_message:
    - tell [recipient:Ingrid Solberg] that [message:I am running late]
    - send a message to [recipient:Mateo Vargas]
    - message [recipient:housekeeping] that [message:the sink is blocked]
    - tell [recipient:the front desk=reception] [message:we are leaving early]
    - send [recipient:Fiona Gallagher] a message saying [message:meet me in the lobby]
    - let [recipient:Desmond Achebe] know that [message:the taxi is here]
    - can you message [recipient:Harriet Cole]
    - text [recipient:Rajiv Malhotra] [message:dinner is booked]
    - leave a message for [recipient:Peter Novak] saying [message:thanks for the flowers]
    - please tell [recipient:reception] that [message:my key card is broken]
    - I want to send a message
    - write to [recipient:Yvonne Carmichael] that [message:I have her umbrella]
    - tell [recipient:Lucia Vargas] [message:the slides are ready]
    - I'd like to leave a message for [recipient:Wesley Thornton]
  set_wake_up:
    - wake me up at [time:seven a m=07:00]
    - set a wake-up call for [time:6:30=06:30]
    - I need a wake-up call at [time:half past five=05:30]
    - set an alarm for [time:eight fifteen=08:15]
    - can you wake me at [time:9 am=09:00]
    - wake-up call at [time:quarter to seven=06:45] please
    - I want to get up at [time:six o'clock=06:00]
    - book a wake-up call
    - please wake us at [time:4 pm=16:00]
    - alarm at [time:seven twenty=07:20]
    - I'd like a wake-up call for [time:ten=10:00]
  do_not_disturb:
    - do not disturb
    - do not disturb for [minutes:thirty=30] minutes
    - don't disturb me for [minutes:45] minutes
    - set do not disturb for [minutes:ninety=90] minutes
    - I need [minutes:twenty=20] minutes of privacy
    - no interruptions for [minutes:sixty=60] minutes please
    - put the room on do not disturb
    - privacy mode for [minutes:15] minutes
    - please don't disturb us
    - can you set privacy mode for [minutes:forty=40] minutes
  opening_hours:
    - when does the [facility:spa] open
    - what time does the [facility:rooftop bar] close
    - is the [facility:swimming pool] open
    - what are the hours of the [facility:fitness centre]
    - how late is the [facility:gift shop] open
    - tell me the opening hours for the [facility:business lounge]
    - when is the [facility:breakfast room] open
    - "[facility:lobby bar] opening times"
    - is the [facility:spa] still open
    - until when can I use the [facility:swimming pool]
  confirm: ["yes", yes please, that's right, correct, go ahead, sure, yeah that's it, okay, sounds good, please do, I confirm]
  deny: ["no", no thanks, that's wrong, nope, no that's not it, wrong one, not that one, no thank you, incorrect, that isn't what I said]
  cancel: [cancel, cancel that, never mind, forget it, cancel my request, I changed my mind, drop it, call it off, please cancel, leave it]
  none: [where did I put my socks, what a lovely view, the flight was awful, honey are you ready, who won the match, I'm brushing my teeth,
    how far is the beach, this bed is huge, book me a massage, she never answers her phone]
cases:
  plain:
    - fire up the coffee machine => device_on device=coffee machine
    - Kill the reading light. => device_off device=reading light
    - flick the desk lamp on for me => device_on device=desk lamp
    - be a dear and switch off the ceiling fan => device_off device=ceiling fan
    - Let's have the radio on. => device_on device=radio
    - activate the towel warmer => device_on device=towel warmer
    - shut down the air conditioning => device_off device=air conditioning
    - Kindly switch the heater off, thank you. => device_off device=heater
    - pop the TV on => device_on device=television
    - get the kettle going => device_on device=kettle
    - I'd appreciate it if you turned off the floor lamp => device_off device=floor lamp
    - Put out the bathroom light. => device_off device=bathroom light
    - go ahead and turn the heater back on => device_on device=heater
    - okay that's enough switch the television off now => device_off device=television
    - Good evening, I'd like the floor lamp switched on. => device_on device=floor lamp
    - don't forget to turn off the towel warmer => device_off device=towel warmer
    - slide the balcony door open => open_cover cover=balcony door
    - Roll up the bedroom blinds. => open_cover cover=bedroom blinds
    - throw open the shutters => open_cover cover=shutters
    - pull the curtains shut => close_cover cover=curtains
    - Do me a favour and close the skylight. => close_cover cover=skylight
    - roll the bathroom blinds down => close_cover cover=bathroom blinds
    - it would be great if you could open the drapes => open_cover cover=curtains
    - I need the balcony door shut => close_cover cover=balcony door
    - Open the skylight when you get a chance. => open_cover cover=skylight
    - um just close the shutters if you don't mind => close_cover cover=shutters
    - fetch me a bathrobe => order_item item=bathrobe
    - I'll have the Greek salad, please. => order_item item=Greek salad
    - we could use two more blankets => order_item quantity=2, item=blanket
    - have someone drop off a toothbrush => order_item item=toothbrush
    - I'd love an orange juice. => order_item item=orange juice
    - deliver six hangers to the room => order_item quantity=6, item=hanger
    - I think I'll go for the tomato soup => order_item item=tomato soup
    - Sorry to bother you, but we need 3 towels. => order_item quantity=3, item=towel
    - let me get a club sandwich and a sparkling water => order_item item=club sandwich, item=sparkling water
    - one more pillow would be lovely thanks => order_item quantity=1, item=pillow
    - Inform reception that the lift is stuck. => send_message recipient=reception, message=the lift is stuck
    - drop Harriet Cole a note saying lunch is on me => send_message recipient=Harriet Cole, message=lunch is on me
    - notify housekeeping that the shower is leaking => send_message recipient=housekeeping, message=the shower is leaking
    - Get a message to Wesley Thornton. => send_message recipient=Wesley Thornton
    - please let Rajiv Malhotra know I have arrived => send_message recipient=Rajiv Malhotra, message=I have arrived
    - shoot Fiona Gallagher a text => send_message recipient=Fiona Gallagher
    - Tell Peter Lindgren that his parcel came. => send_message recipient=Peter Lindgren, message=his parcel came
    - pass on to Ingrid Solberg that the contract is signed => send_message recipient=Ingrid Solberg, message=the contract is signed
    - get me out of bed at six forty five => set_wake_up time=06:45
    - Schedule a wake-up call for 5:15 a.m. => set_wake_up time=05:15
    - make sure I'm awake at half past eight => set_wake_up time=08:30
    - arrange an alarm call for seven o'clock => set_wake_up time=07:00
    - I'd like to be woken at 7:40, if possible. => set_wake_up time=07:40
    - put me down for a nine thirty wake up call => set_wake_up time=09:30
    - give us twenty five minutes of privacy => do_not_disturb minutes=25
    - I don't want to be disturbed for 50 minutes. => do_not_disturb minutes=50
    - enable do not disturb => do_not_disturb
    - no disturbances for the next thirty five minutes => do_not_disturb minutes=35
    - What time does the fitness centre shut? => opening_hours facility=fitness centre
    - I was wondering when the gift shop opens => opening_hours facility=gift shop
    - how early does the breakfast room open => opening_hours facility=breakfast room
    - Look up the closing time of the lobby bar. => opening_hours facility=lobby bar
    - is the business lounge closed yet => opening_hours facility=business lounge
    - yep that's the one => confirm
    - Yes, by all means. => confirm
    - yes definitely => confirm
    - nah => deny
    - No, you've got it wrong. => deny
    - oh just forget about it => cancel
    - scrap that request => cancel
  polite-question:
    - would you mind turning the radio off => device_off device=radio
    - Could I trouble you for a blanket? => order_item item=blanket
    - any chance you could open the bathroom blinds => open_cover cover=bathroom blinds
    - may I have the mushroom risotto => order_item item=mushroom risotto
    - Do you think you could switch on the ceiling fan? => device_on device=ceiling fan
    - would it be possible to get a wake up call at six fifteen => set_wake_up time=06:15
    - can we have the curtains closed => close_cover cover=curtains
    - Won't you turn on the reading light, please? => device_on device=reading light
    - how about you shut the balcony door => close_cover cover=balcony door
    - will you tell Lucia Vargas that I found her scarf => send_message recipient=Lucia Vargas, message=I found her scarf
    - Do you know when the rooftop bar opens? => opening_hours facility=rooftop bar
    - are you able to send up four pillows => order_item quantity=4, item=pillow
  sound:
    - send a message to in grid soul berg => send_message recipient=Ingrid Solberg
    - Message Harriet Coal. => send_message recipient=Harriet Cole
    - leave a message for even car michael => send_message recipient=Yvonne Carmichael
    - I'd like a seizure salad => order_item item=Caesar salad
    - Bring me some camel meal tea. => order_item item=chamomile tea
    - turn on the sealing fan => device_on device=ceiling fan
    - open the sky lite => open_cover cover=skylight
    - Close the shudders. => close_cover cover=shutters
    - tell the owner gallagher that the car is outside => send_message recipient=Fiona Gallagher, message=the car is outside
    - switch off the flour lamp => device_off device=floor lamp
    - When does the roof top bra close? => opening_hours facility=rooftop bar
    - order the mush room rizzo toe => order_item item=mushroom risotto
  keyword-sound:
    - switch the desk lamp of => device_off device=desk lamp
    - Turn of the heater. => device_off device=heater
    - clothes the curtains => close_cover cover=curtains
    - tern on the radio => device_on device=radio
    - Wait me up at 6:20. => set_wake_up time=06:20
    - which off the television => device_off device=television
    - oh pen the shutters => open_cover cover=shutters
    - Bring me for towels. => order_item quantity=4, item=towel
    - wake me up at ate thirty => set_wake_up time=08:30
    - ceiling fan of please => device_off device=ceiling fan
  list:
    - switch off the kettle @0.91 | switch on the kettle @0.05 => device_off device=kettle
    - Turn the heater on. @0.72 | Turn the heater off. @0.18 => device_on device=heater
    - turn on the floor lamp | turn off the floor lamp | turn on the floor lamb => device_on device=floor lamp
    - clues the sky like | close the skylight | close the sky like => close_cover cover=skylight
    - Order a Greek salad. @-1.2 | Order a Caesar salad. @-8.5 => order_item item=Greek salad
    - message does mend a cheap bay | message desmond achebe => send_message recipient=Desmond Achebe
    - wake me at six fifteen @0.85 | wake me at six fifty @0.1 => set_wake_up time=06:15
    - Don't open the shutters. @0.88 | Go open the shutters. @0.04 => none or deny or cancel
    - is the radio off @0.9 | switch the radio off @0.03 => none
    - bring me a bath rope @0.45 | bring me a bathrobe @0.42 => order_item item=bathrobe
    - No. @0.86 | Go. @0.07 | Okay. @0.02 => deny
    - towel warmer of | towel warmer off | towel warm her off => device_off device=towel warmer
    - put the bedroom blinds up @-0.4 | put the bathroom blinds up @-5.9 | put the bedroom blinds down @-9.0 => open_cover cover=bedroom blinds
    - text wesley thorn ton | text wesley thornton | next wesley thornton => send_message recipient=Wesley Thornton
  negation:
    - don't switch the kettle on => none or deny or cancel
    - Please do not open the balcony door. => none or deny or cancel
    - I no longer need the blanket => none or deny or cancel
    - there's no reason to message reception => none or deny or cancel
    - Don't wake me at 7. => none or deny or cancel
    - could you not close the curtains => none or deny or cancel
    - I never ordered a club sandwich => none or deny or cancel
    - We won't be needing any towels. => none or deny or cancel
    - whatever you do don't turn off the air conditioning => none or deny or cancel
    - I'd prefer you didn't tell Mateo Vargas that I left => none or deny or cancel
    - No, that is not right. => deny
    - that's not quite correct => deny
    - don't go ahead => none or deny or cancel
    - I can't confirm that. => none or deny or cancel
    - no that's not okay => deny
    - don't cancel it => none or deny
    - Turn off the radio, not the TV. => device_off device=radio
    - don't open the skylight open the shutters => open_cover cover=shutters
  question:
    - is the towel warmer still on => none
    - Did I leave the balcony door open? => none
    - have you switched off the kettle => none
    - how much does the club sandwich cost => none
    - Has Harriet Cole read my message? => none
    - who turned the television on => none
    - are the bedroom blinds down => none
    - Is my alarm set for 6:30? => none
    - why won't the skylight close => none
    - does the tomato soup have cream in it => none
    - Was the heater on all night? => none
    - where is the swimming pool => none
    - do the shutters open automatically => none
    - the radio is off isn't it => none
  statement:
    - I already closed the curtains => none
    - My husband turned the heater off. => none
    - she asked me whether I'd order the Caesar salad => none
    - the desk lamp was on when we came in => none
    - I woke up at 5:30 this morning. => none
    - Mateo Vargas told me that the taxi was late => none
    - the porter brought two pillows earlier => none
    - At the last hotel you just said open the curtains and they opened. => none
    - we had the mushroom risotto last night => none
    - the kids keep switching the TV on => none
    - I'll open the shutters myself. => none
    - he yelled turn off the radio and stormed out => none
  modifier:
    - switch everything off except the reading light => none
    - Turn the TV off in half an hour. => none
    - open the curtains at sunrise => none
    - close all the blinds apart from the bathroom blinds => none
    - Bring a club sandwich at 9 p.m. => none
    - turn on the heater if it gets cold => none
    - open the bedroom blinds halfway => none
    - I'd like a Greek salad without olives. => none
    - run the ceiling fan for twenty minutes => none
    - shut the skylight as soon as it starts raining => none
    - Wake me at 6 on weekdays only. => none
    - send up two croissants every morning => none
    - turn off the floor lamp once I'm asleep => none
    - turn on all the lamps but the desk lamp => none
  several-commands:
    - close the curtains and switch on the reading light => close_cover cover=curtains; device_on device=reading light
    - Turn the TV off and the radio on. => device_off device=television; device_on device=radio
    - open the skylight then close the balcony door => open_cover cover=skylight; close_cover cover=balcony door
    - bring two towels and three pillows => order_item quantity=2, item=towel; order_item quantity=3, item=pillow
    - Wake me at 6:45. Also, turn off the desk lamp. => set_wake_up time=06:45; device_off device=desk lamp
    - put the bedroom blinds down and the bathroom blinds up => close_cover cover=bedroom blinds; open_cover cover=bathroom blinds
    - switch off the heater and the towel warmer => device_off device=heater, device=towel warmer
    - Kettle on, shutters open, and order a croissant. => device_on device=kettle; open_cover cover=shutters; order_item item=croissant
    - order a tomato soup and when does the spa close => order_item item=tomato soup; opening_hours facility=spa
    - turn off the ceiling fan open the balcony door => device_off device=ceiling fan; open_cover cover=balcony door
    - Close the shutters, and then do not disturb for 40 minutes. => close_cover cover=shutters; do_not_disturb minutes=40
    - start the coffee machine and tell Lucia Vargas that I am up => device_on device=coffee machine; send_message recipient=Lucia Vargas, message=I am up
    - I need a toothbrush plus a wake up call at eight a m => order_item item=toothbrush; set_wake_up time=08:00
    - Open the curtains and the balcony door. => open_cover cover=curtains, cover=balcony door
    - turn on the AC but don't close the skylight => device_on device=air conditioning
    - could you switch the floor lamp off and after that lower the bedroom blinds => device_off device=floor lamp; close_cover cover=bedroom blinds
  correction:
    - turn on the desk lamp no the floor lamp => device_on device=floor lamp
    - Wake me at 6:30, sorry, 7:30. => set_wake_up time=07:30
    - bring two no make it four towels => order_item quantity=4, item=towel
    - close I mean open the shutters => open_cover cover=shutters
    - I'd like the Caesar salad. Actually, no, the tomato soup. => order_item item=tomato soup
    - message Peter Novak oh wait I meant Peter Lindgren => send_message recipient=Peter Lindgren
    - switch the radio on er I mean off => device_off device=radio
    - Open the skylight. No, forget that. Turn on the ceiling fan. => device_on device=ceiling fan
    - order a club sandwich on second thought don't => none or deny or cancel
    - do not disturb for twenty or rather thirty minutes => do_not_disturb minutes=30
    - When does the lobby bar, I mean the rooftop bar, close? => opening_hours facility=rooftop bar
    - send up three pillows sorry blankets => order_item quantity=3, item=blanket
    - lower the bathroom blinds no no the bedroom blinds => close_cover cover=bedroom blinds
    - turn off the heater wait never mind => none or deny or cancel
  repetition:
    - switch switch off the the kettle => device_off device=kettle
    - Bring me two, uh, two blankets. => order_item quantity=2, item=blanket
    - open the cur- the curtains => open_cover cover=curtains
    - can you can you close the balcony balcony door => close_cover cover=balcony door
    - Turn on the heater. Turn on the heater. Turn on the heater. => device_on device=heater
    - send a message to Des- Desmond Achebe => send_message recipient=Desmond Achebe
    - do not disturb for fifty fifty minutes => do_not_disturb minutes=50
    - Wake me at se- seven o'clock. => set_wake_up time=07:00
    - I need three three hangers => order_item quantity=3, item=hanger
    - I'd like a a tom tomato soup => order_item item=tomato soup
  repeated-number:
    - wake me up at ten ten => set_wake_up time=10:10
    - Set an alarm for eleven eleven a.m. => set_wake_up time=11:11
    - tell reception that the code is four four nine => send_message recipient=reception, message=the code is four four nine
    - I need a wake up call at five oh five => set_wake_up time=05:05
  unit:
    - do not disturb for three hours => do_not_disturb minutes=180
    - I need half an hour of privacy. => do_not_disturb minutes=30
    - privacy mode for a quarter of an hour => do_not_disturb minutes=15
    - don't disturb us for two and a half hours => do_not_disturb minutes=150
    - No interruptions for 1 hour and 10 minutes, please. => do_not_disturb minutes=70
    - send up a dozen hangers => order_item quantity=12, item=hanger
  partial-name:
    - tell Ingrid that the bus has left => send_message recipient=Ingrid Solberg, message=the bus has left
    - Send a message to Mr. Malhotra. => send_message recipient=Rajiv Malhotra
    - leave a message for Peter => send_message recipient=?
    - message Vargas => send_message recipient=?
    - I'd like the risotto. => order_item item=mushroom risotto
    - turn off the fan => device_off device=ceiling fan
    - switch on the lamp => device_on device=?
    - What time does the bar close? => opening_hours facility=?
    - when does the pool open => opening_hours facility=swimming pool
    - text Ms Carmichael => send_message recipient=Yvonne Carmichael
  unknown-name:
    - send a message to Olga Solberg => send_message recipient=Olga Solberg
    - Leave a message for Harriet Jennings. => send_message recipient=Harriet Jennings
    - order an onion soup => order_item item=onion soup
    - I'd like an apple juice => order_item item=apple juice
    - Tell Peter Abbott that the room is ready. => send_message recipient=Peter Abbott, message=the room is ready
    - bring me a hairbrush => order_item item=hairbrush
  title:
    - order the Fish and Chips => order_item item=Fish and Chips
    - I'd like the no bake cheesecake => order_item item=No Bake Cheesecake
    - Bring me a Wake Up Smoothie. => order_item item=Wake Up Smoothie
    - can I get a forget me not cocktail => order_item item=Forget Me Not Cocktail
    - get me the open face omelette => order_item item=Open Face Omelette
    - I want to order the Dan Dan Noodles. => order_item item=Dan Dan Noodles
    - send up the why not waffles => order_item item=Why Not Waffles
    - order an after eight sundae => order_item item=After Eight Sundae
    - Order a gin and tonic and close the curtains. => order_item item=Gin and Tonic; close_cover cover=curtains
  free-text:
    - tell Fiona Gallagher that I can't come => send_message recipient=Fiona Gallagher, message=I can't come
    - Tell housekeeping that the heater is not working. => send_message recipient=housekeeping, message=the heater is not working
    - text Mateo Vargas don't wait for me => send_message recipient=Mateo Vargas, message=don't wait for me
    - let Harriet Cole know that I'll be down in ten minutes => send_message recipient=Harriet Cole, message=I'll be down in ten minutes
    - Send Lucia Vargas a message saying close the balcony door. => send_message recipient=Lucia Vargas, message=close the balcony door
    - send Desmond Achebe a message saying are you awake => send_message recipient=Desmond Achebe, message=are you awake
    - tell reception that my wife and I are checking out => send_message recipient=reception, message=my wife and I are checking out
  reference:
    - the skylight is open please shut it => close_cover cover=skylight
    - The radio's too loud, turn it off. => device_off device=radio
    - I can't sleep switch off the air conditioning => device_off device=air conditioning
    - we don't have enough towels bring two more => order_item quantity=2, item=towel
  near-domain:
    - open the minibar => none
    - Close my bill. => none
    - turn off the motorway at the next exit => none
    - what's the wifi password => none
    - Turn up the volume on the TV. => none
    - our train leaves at seven fifteen => none
    - take away the dirty towels => none
    - Have you seen my glasses, darling? => none
    - tell me about the history of this building => none
    - Thanks for listening, and see you in the next episode. => none
