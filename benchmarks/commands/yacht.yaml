# Model-written and model-labelled. benchmarks/command_cases.py describes the format.
catalog:
  equipment: {values: [bilge pump, generator, radar, autopilot, watermaker, inverter, deck lights, navigation lights, fridge,
    depth sounder, heater, searchlight], closed: true}
  hatch: {values: [forward, aft, galley, saloon, port cabin, starboard cabin], closed: true}
  waypoint: [Heron Point, Tern Island, Saltmarsh Quay, Pelican Reef, Kestrel Bay, Kestrel Rock, Whitby Marina, Coral Sound, Mermaid Cove,
    Lantern Shoal, Hen and Chickens, No Name Key, Never Sail Bank, Wait a While Inlet, Bora Bora, Tomorrow Island, Sow and Pigs Ledge]
  crew: [Ingrid Solvang, Mateo Carvalho, Rory Whitlock, Rory Castellan, Leilani Kahale, Stephen Marlowe, Nadia Brandt, Callum Brandt,
    Yusuf Demirel, Philippa Knight, Will Turnbull, Geoffrey Ashdown]
  heading: {type: number, min: 0, max: 360}
  meters: {type: number, min: 1, max: 120}
  minutes: {type: number, min: 1, max: 720}
  tank: {values: [{value: diesel, synonyms: [fuel]}, {value: fresh water, synonyms: [water]}, {value: holding, synonyms: [waste]}], closed: true}
examples:
  equipment_on:
    - turn on the [equipment:radar]
    - switch the [equipment:deck lights] on
    - start the [equipment:generator]
    - '[equipment:autopilot] on'
    - please turn the [equipment:fridge] on
    - can you switch on the [equipment:inverter]
    - run the [equipment:bilge pump]
    - put the [equipment:heater] on
    - I need the [equipment:searchlight]
    - turn on the [equipment:navigation lights] and the [equipment:depth sounder]
    - start up the [equipment:watermaker] please
    - power on the [equipment:radar]
  equipment_off:
    - turn off the [equipment:inverter]
    - switch the [equipment:navigation lights] off
    - stop the [equipment:bilge pump]
    - '[equipment:searchlight] off'
    - please turn the [equipment:heater] off
    - can you switch off the [equipment:radar]
    - shut down the [equipment:generator]
    - cut the [equipment:deck lights]
    - I want the [equipment:autopilot] off
    - turn off the [equipment:fridge] and the [equipment:watermaker]
    - power off the [equipment:depth sounder]
  open_hatch:
    - open the [hatch:forward] hatch
    - open up the [hatch:galley] hatch
    - please open the [hatch:saloon] hatch
    - can you open the [hatch:port cabin] hatch
    - '[hatch:aft] hatch open'
    - open all the hatches
    - lift the [hatch:starboard cabin] hatch
    - I want the [hatch:galley] hatch open
    - open the [hatch:forward] and [hatch:aft] hatches
    - open the hatch in the [hatch:saloon]
  close_hatch:
    - close the [hatch:aft] hatch
    - shut the [hatch:forward] hatch
    - please close the [hatch:starboard cabin] hatch
    - can you shut the [hatch:galley] hatch
    - '[hatch:saloon] hatch closed'
    - close all the hatches
    - secure the [hatch:port cabin] hatch
    - I want the [hatch:forward] hatch shut
    - close the [hatch:galley] and [hatch:saloon] hatches
    - close the hatch in the [hatch:port cabin]
  drop_anchor:
    - drop the anchor
    - lower the anchor
    - anchor down
    - let out [meters:thirty=30] meters of chain
    - drop anchor with [meters:25] meters of chain
    - please put the anchor down
    - can you lower the anchor [meters:fifteen=15] meters
    - let go the anchor
    - pay out [meters:40] meters of anchor chain
    - let's anchor here
  set_heading:
    - steer [heading:ninety=90] degrees
    - set the heading to [heading:245] degrees
    - come to [heading:one eight zero=180]
    - change course to [heading:three hundred=300] degrees
    - heading [heading:zero four five=45]
    - new course [heading:135]
    - please steer [heading:two seven zero=270] degrees
    - can you set a heading of [heading:sixty five=65] degrees
    - turn to [heading:310] degrees
    - make our heading [heading:one hundred and twenty=120]
    - hold a course of [heading:15] degrees
  go_to_waypoint:
    - sail to [waypoint:Heron Point]
    - set a course for [waypoint:Tern Island]
    - take us to [waypoint:Whitby Marina]
    - go to waypoint [waypoint:Pelican Reef]
    - navigate to [waypoint:Kestrel Bay] please
    - head for [waypoint:Mermaid Cove]
    - can you plot a route to [waypoint:Saltmarsh Quay]
    - I want to go to [waypoint:Coral Sound]
    - next waypoint [waypoint:Heron Point]
    - let's sail to [waypoint:Kestrel Rock]
    - plot a route
  call_crew:
    - call [crew:Ingrid Solvang]
    - page [crew:Mateo Carvalho]
    - get [crew:Rory Whitlock] on the intercom
    - I need to talk to [crew:Leilani Kahale]
    - please call [crew:Nadia Brandt]
    - can you page [crew:Yusuf Demirel]
    - connect me to [crew:Stephen Marlowe]
    - call [crew:Philippa Knight] on the intercom
    - buzz [crew:Callum Brandt] for me
    - page [crew:Ingrid Solvang] and [crew:Yusuf Demirel]
  set_timer:
    - set a timer for [minutes:twenty=20] minutes
    - start a [minutes:five=5] minute timer
    - timer [minutes:45] minutes
    - set the watch timer to [minutes:ninety=90] minutes
    - wake me in [minutes:thirty=30] minutes
    - count down [minutes:10] minutes
    - can you set a timer for [minutes:twelve=12] minutes
    - start a timer
    - remind me in [minutes:25] minutes
    - I need a [minutes:fifteen=15] minute timer please
  get_tank_level:
    - how much [tank:diesel] is left
    - what's the level in the [tank:fresh water] tank
    - is the [tank:holding] tank full
    - check the [tank:fuel=diesel] tank
    - how much [tank:water=fresh water] do we have
    - are we low on [tank:diesel]
    - tell me the [tank:waste=holding] tank level
    - how full are the tanks
    - '[tank:fresh water] level'
    - do we have enough [tank:fuel=diesel]
  confirm: ['yes', yes please, aye, that's right, correct, go ahead, affirmative, do it, okay, confirmed, yeah]
  deny: ['no', no thanks, negative, that's wrong, cancel, belay that, nope, don't do that, not now, leave it]
  none: [look at those dolphins, pass me the sunscreen, I feel a bit seasick, what's for dinner, lovely sunset tonight, who left this rope here,
    my brother used to own a dinghy, watch your head, tell me a joke, where are my sunglasses, the ferry was late again, good morning everyone]
cases:
  plain:
    - switch on the watermaker => equipment_on equipment=watermaker
    - Turn the radar off, please. => equipment_off equipment=radar
    - open the starboard cabin hatch now => open_hatch hatch=starboard cabin
    - go ahead and shut the saloon hatch => close_hatch hatch=saloon
    - Okay, drop the anchor here. => drop_anchor
    - steer two hundred and ten degrees => set_heading heading=210
    - take us over to Lantern Shoal => go_to_waypoint waypoint=Lantern Shoal
    - Page Geoffrey Ashdown, please. => call_crew crew=Geoffrey Ashdown
    - set me a timer for eighteen minutes => set_timer minutes=18
    - how much fresh water is there left => get_tank_level tank=fresh water
    - Yes, that's correct. => confirm
    - no cancel that => deny
    - put the navigation lights back on => equipment_on equipment=navigation lights
    - Shut the watermaker down. => equipment_off equipment=watermaker
    - let out fifty meters of chain please => drop_anchor meters=50
    - change our heading to 75 degrees => set_heading heading=75
    - Plot a course to Pelican Reef. => go_to_waypoint waypoint=Pelican Reef
    - get me Nadia Brandt on the intercom => call_crew crew=Nadia Brandt
    - start a timer for thirty five minutes => set_timer minutes=35
    - What's the diesel level? => get_tank_level tank=diesel
    - close the forward and port cabin hatches => close_hatch hatch=forward, hatch=port cabin
    - I'd like the aft hatch opened => open_hatch hatch=aft
    - Start the heater and the fridge. => equipment_on equipment=heater, equipment=fridge
    - just stop the generator thanks => equipment_off equipment=generator
    - come to heading three one five => set_heading heading=315
    - Let's head to Coral Sound. => go_to_waypoint waypoint=Coral Sound
    - I want to speak to Mateo Carvalho => call_crew crew=Mateo Carvalho
    - wake me up in forty minutes => set_timer minutes=40
    - Check the holding tank level for me. => get_tank_level tank=holding
    - yeah go for it => confirm
    - no that's the wrong one => deny
    - Close up all of the hatches. => close_hatch
    - lower the anchor twenty meters => drop_anchor meters=20
    - kindly switch the depth sounder on => equipment_on equipment=depth sounder
    - Turn off the autopilot right now. => equipment_off equipment=autopilot
    - fire up the generator => equipment_on equipment=generator
    - kill the searchlight => equipment_off equipment=searchlight
    - Engage the autopilot. => equipment_on equipment=autopilot
    - deactivate the inverter => equipment_off equipment=inverter
    - let's get the bilge pump running => equipment_on equipment=bilge pump
    - Batten down the hatches. => close_hatch
    - pop the galley hatch open for me => open_hatch hatch=galley
    - time to put the anchor out => drop_anchor
    - Bring her round to 160 degrees. => set_heading heading=160
    - alter course to zero eight five => set_heading heading=85
    - make for Tern Island => go_to_waypoint waypoint=Tern Island
    - I'd appreciate it if you routed us to Mermaid Cove. => go_to_waypoint waypoint=Mermaid Cove
    - put me through to Leilani Kahale => call_crew crew=Leilani Kahale
    - give Rory Castellan a call => call_crew crew=Rory Castellan
    - Put seven minutes on the timer. => set_timer minutes=7
    - alert me in fifty minutes => set_timer minutes=50
    - give me a reading on the diesel tank => get_tank_level tank=diesel
    - I wonder how much water we've still got. => get_tank_level tank=fresh water
    - absolutely go right ahead => confirm
    - definitely not => deny
    - Do me a favor and switch the fridge off. => equipment_off equipment=fridge
    - the forward hatch needs closing => close_hatch hatch=forward
    - be so good as to open the port cabin hatch => open_hatch hatch=port cabin
    - Deploy the anchor. => drop_anchor
    - point the bow at two hundred degrees => set_heading heading=200
    - get us to Saltmarsh Quay => go_to_waypoint waypoint=Saltmarsh Quay
    - Try reaching Stephen Marlowe on the intercom. => call_crew crew=Stephen Marlowe
    - let me have a word with Philippa Knight => call_crew crew=Philippa Knight
    - begin a countdown of three minutes => set_timer minutes=3
    - You can power the radar down now. => equipment_off equipment=radar
    - let's have the deck lights on => equipment_on equipment=deck lights
    - feed out thirty five meters of chain => drop_anchor meters=35
    - Seal the aft hatch, thank you. => close_hatch hatch=aft
    - find out how full the holding tank is => get_tank_level tank=holding
    - sounds good to me => confirm
  polite-question:
    - would you mind closing the galley hatch => close_hatch hatch=galley
    - Could we have the heater on? => equipment_on equipment=heater
    - Will you take us to Kestrel Bay? => go_to_waypoint waypoint=Kestrel Bay
    - may I speak with Yusuf Demirel => call_crew crew=Yusuf Demirel
    - do you think you could turn the inverter off => equipment_off equipment=inverter
    - can I get a nine minute timer => set_timer minutes=9
    - Why don't you open the saloon hatch? => open_hatch hatch=saloon
    - would you steer 140 degrees please => set_heading heading=140
    - any chance you could start the watermaker => equipment_on equipment=watermaker
    - Could you tell me how much diesel we have? => get_tank_level tank=diesel
    - could you possibly drop the anchor => drop_anchor
    - would it be possible to page Ingrid Solvang => call_crew crew=Ingrid Solvang
  near-domain:
    - hoist the mainsail => none
    - Service the generator. => none
    - Scrub the forward hatch. => none
    - open the seacock => none
    - delete waypoint Heron Point => none
    - set the speed to seven knots => none
    - Set the oven to 180 degrees. => none
    - add Rory Whitlock to the crew list => none
    - fill up the fresh water tank => none
    - Book a berth at Whitby Marina. => none
    - lower the dinghy => none
    - order a new bilge pump => none
    - Close the logbook. => none
    - paint the anchor => none
    - email Nadia Brandt the invoice => none
    - Show me the weather at Tern Island. => none
  sound:
    - sail to herring point => go_to_waypoint waypoint=Heron Point
    - Take us to Turn Island. => go_to_waypoint waypoint=Tern Island
    - Head for Salt Marsh Key. => go_to_waypoint waypoint=Saltmarsh Quay
    - call steven marlow => call_crew crew=Stephen Marlowe
    - page filipa night => call_crew crew=Philippa Knight
    - start the build pump => equipment_on equipment=bilge pump
    - Call Jeffrey Ash down. => call_crew crew=Geoffrey Ashdown
    - close the gully hatch => close_hatch hatch=galley
    - navigate to choral sound => go_to_waypoint waypoint=Coral Sound
    - Connect me to Lay Lonnie Kahale. => call_crew crew=Leilani Kahale
    - turn off the death sounder => equipment_off equipment=depth sounder
    - open the salon hatch => open_hatch hatch=saloon
    - Switch the auto pilot off. => equipment_off equipment=autopilot
    - buzz you sef demi rel => call_crew crew=Yusuf Demirel
  unknown-name:
    - sail to Osprey Head => go_to_waypoint waypoint=Osprey Head
    - Call Bernadette Lowe. => call_crew crew=Bernadette Lowe
    - Take us to Pelican Harbor. => go_to_waypoint waypoint=Pelican Harbor
    - page Ingrid Halloran => call_crew crew=Ingrid Halloran
    - set a course for Puffin Island => go_to_waypoint waypoint=Puffin Island
    - connect me to Oscar Marlowe => call_crew crew=Oscar Marlowe
    - head for Falmouth => go_to_waypoint waypoint=Falmouth
    - I need to talk to Dmitri. => call_crew crew=Dmitri
  partial-name:
    - page Leilani => call_crew crew=Leilani Kahale
    - Call Rory. => call_crew crew=?
    - Take us to Whitby. => go_to_waypoint waypoint=Whitby Marina
    - sail to Kestrel => go_to_waypoint waypoint=?
    - get Carvalho on the intercom => call_crew crew=Mateo Carvalho
    - turn on the pump => equipment_on equipment=bilge pump
    - Page Brandt. => call_crew crew=?
    - head for Saltmarsh => go_to_waypoint waypoint=Saltmarsh Quay
    - close the cabin hatch => close_hatch hatch=?
    - Open the starboard hatch. => open_hatch hatch=starboard cabin
    - switch off the sounder => equipment_off equipment=depth sounder
    - I need to talk to Geoffrey => call_crew crew=Geoffrey Ashdown
  keyword-sound:
    - switch the inverter of => equipment_off equipment=inverter
    - Sale to Mermaid Cove. => go_to_waypoint waypoint=Mermaid Cove
    - Drop the anker. => drop_anchor
    - stear 220 degrees => set_heading heading=220
    - paige Rory Whitlock => call_crew crew=Rory Whitlock
    - cloze the aft hatch => close_hatch hatch=aft
    - Tern of the heater. => equipment_off equipment=heater
    - set a time her for eleven minutes => set_timer minutes=11
    - set a coarse for Lantern Shoal => go_to_waypoint waypoint=Lantern Shoal
    - Open the forward hutch. => open_hatch hatch=forward
  list:
    - switch the radar on @0.92 | switch the radar off @0.04 => equipment_on equipment=radar
    - Turn the generator off. @0.7 | Turn the generator on. @0.18 => equipment_off equipment=generator
    - Sell two pelly can wreath. | Sail to Pelican Reef. => go_to_waypoint waypoint=Pelican Reef
    - coal in grid sol fang | call ingrid solvang => call_crew crew=Ingrid Solvang
    - steer fifty degrees @-0.3 | steer fifteen degrees @-6.1 => set_heading heading=50
    - don't drop the anchor @0.9 | do drop the anchor @0.03 => none or deny
    - Is the fridge on? @0.88 | Switch the fridge on. @0.04 => none
    - heater off | heat her off | heater on => equipment_off equipment=heater
    - shot the four word hatch @0.44 | shut the forward hatch @0.4 => close_hatch hatch=forward
    - Call Nadia Brandt. @0.85 | Call Callum Brandt. @0.05 => call_crew crew=Nadia Brandt
    - no @0.8 | go @0.1 | go ahead @0.02 => deny
    - how much these all is left | how much diesel is left | how much the sill is left => get_tank_level tank=diesel
    - Open the aft hatch. @0.95 | Don't open the aft hatch. @0.01 => open_hatch hatch=aft
    - timer for sixteen minutes | timer for sixty minutes => set_timer minutes=16
  negation:
    - don't start the generator => none or deny
    - Do not drop the anchor yet. => none or deny
    - Whatever you do, don't open the forward hatch. => none or deny
    - there's no need to page Mateo Carvalho => none or deny
    - I'd rather you didn't turn off the radar => none or deny
    - we won't be sailing to Kestrel Rock => none or deny
    - Never switch the bilge pump off. => none or deny
    - let's not steer 190 degrees => none or deny
    - that isn't right => deny
    - No, don't go ahead. => deny
    - turn on the deck lights not the searchlight => equipment_on equipment=deck lights
    - don't call Rory Whitlock call Rory Castellan => call_crew crew=Rory Castellan
    - I didn't ask you to close the saloon hatch. => none or deny
    - avoid running the watermaker => none or deny
    - under no circumstances lower the anchor => none or deny
    - Don't forget to close the galley hatch. => close_hatch hatch=galley
  question:
    - is the autopilot on => none
    - Did anyone shut the aft hatch? => none
    - How far is it to Heron Point? => none
    - is the anchor down => none
    - who turned off the fridge => none
    - are we still steering 250 degrees => none
    - Where is Ingrid Solvang? => none
    - how long is left on the timer => none
    - what happens if I switch off the inverter => none
    - Has Stephen Marlowe called? => none
    - why is the saloon hatch open => none
    - how do you start the watermaker => none
    - Were the navigation lights on last night? => none
    - is there any diesel left => get_tank_level tank=diesel
  statement:
    - I already turned the heater off => none
    - We sailed to Mermaid Cove last summer. => none
    - Callum Brandt closed the forward hatch. => none
    - the generator was running all night => none
    - that boat just dropped its anchor => none
    - the wind is coming from 230 degrees => none
    - Yusuf Demirel called this morning. => none
    - the crossing took ninety minutes => none
    - my father always switched the radar on in fog => none
    - The fridge turns itself off sometimes. => none
    - Tern Island has a lovely beach => none
    - we bought diesel on Tuesday => none
  modifier:
    - shut every hatch apart from the galley => none
    - Turn off the generator in half an hour. => none
    - Drop the anchor when we reach Kestrel Bay. => none
    - switch on the navigation lights at sunset => none
    - close the forward hatch if the wind picks up => none
    - run the watermaker for two hours => none
    - Turn everything off except the fridge. => none
    - page Philippa Knight at four in the morning => none
    - once we clear the harbor steer 200 degrees => none
    - Sail to Coral Sound tomorrow. => none
    - start the bilge pump every hour => none
    - open the saloon hatch unless it's raining => none
    - After dinner, switch off the deck lights. => none
    - run the heater until midnight => none
  several-commands:
    - start the generator and turn off the inverter => equipment_on equipment=generator; equipment_off equipment=inverter
    - Close the forward hatch, then steer 95 degrees. => close_hatch hatch=forward; set_heading heading=95
    - Drop the anchor. Set a timer for 30 minutes. => drop_anchor; set_timer minutes=30
    - switch the radar on and the searchlight off => equipment_on equipment=radar; equipment_off equipment=searchlight
    - take us to Whitby Marina and page Nadia Brandt => go_to_waypoint waypoint=Whitby Marina; call_crew crew=Nadia Brandt
    - autopilot off anchor down => equipment_off equipment=autopilot; drop_anchor
    - Open the galley hatch, shut the aft hatch and start the heater. => open_hatch hatch=galley; close_hatch hatch=aft; equipment_on equipment=heater
    - check the fresh water tank and run the watermaker => get_tank_level tank=fresh water; equipment_on equipment=watermaker
    - call Mateo Carvalho and after that put the deck lights on => call_crew crew=Mateo Carvalho; equipment_on equipment=deck lights
    - Turn on the radar and the autopilot and head for Heron Point. => equipment_on equipment=radar, equipment=autopilot; go_to_waypoint waypoint=Heron Point
    - steer forty degrees and wake me in twenty minutes => set_heading heading=40; set_timer minutes=20
    - let out 45 meters of chain plus switch off the navigation lights => drop_anchor meters=45; equipment_off equipment=navigation lights
    - Stop the bilge pump. Oh, and close all the hatches. => equipment_off equipment=bilge pump; close_hatch
    - sail to Hen and Chickens and call Will Turnbull => go_to_waypoint waypoint=Hen and Chickens; call_crew crew=Will Turnbull
  correction:
    - start the inverter no the generator => equipment_on equipment=generator
    - Steer 120, sorry, 130 degrees. => set_heading heading=130
    - Page Rory Whitlock. No, wait, Rory Castellan. => call_crew crew=Rory Castellan
    - switch the radar off I mean on => equipment_on equipment=radar
    - head for Kestrel Bay or rather Kestrel Rock => go_to_waypoint waypoint=Kestrel Rock
    - close no open the aft hatch => open_hatch hatch=aft
    - Drop the anchor. Actually, don't. => none or deny
    - let out twenty meters of chain no make it thirty => drop_anchor meters=30
    - heading two four zero correction two five zero => set_heading heading=250
    - Turn on the heater. Belay that. Turn on the fridge. => equipment_on equipment=fridge
    - set a timer for six minutes I meant eight minutes => set_timer minutes=8
    - call Ingrid Solvang oh forget it => none or deny
    - Shut the galley hatch, my mistake, the saloon hatch. => close_hatch hatch=saloon
    - take us to Tern Island hang on Mermaid Cove instead => go_to_waypoint waypoint=Mermaid Cove
  repetition:
    - turn turn on the the radar => equipment_on equipment=radar
    - Sail to Pel- Pelican Reef. => go_to_waypoint waypoint=Pelican Reef
    - Drop the anchor! Drop the anchor! Drop the anchor! => drop_anchor
    - page Mateo um Mateo Carvalho => call_crew crew=Mateo Carvalho
    - close the close the forward hatch => close_hatch hatch=forward
    - stop the gen generator => equipment_off equipment=generator
    - Yes, yes, yes. => confirm
    - open the aft hatch the aft hatch => open_hatch hatch=aft
  repeated-number:
    - steer two two five => set_heading heading=225
    - Steer 80, 80 degrees. => set_heading heading=80
    - Come to one one zero. => set_heading heading=110
    - set a timer for fourteen uh fourteen minutes => set_timer minutes=14
    - let out thirty thirty meters of chain => drop_anchor meters=30
    - heading three three three => set_heading heading=333
    - Wake me in 25, um, 25 minutes. => set_timer minutes=25
    - new course zero zero five => set_heading heading=5
    - turn to seventy seventy degrees => set_heading heading=70
    - change course to two five five degrees => set_heading heading=255
  unit:
    - set the watch timer to four hours => set_timer minutes=240
    - Wake me in three quarters of an hour. => set_timer minutes=45
    - Start a timer for 180 seconds. => set_timer minutes=3
    - set a timer for one hour and twenty minutes => set_timer minutes=80
    - remind me in two and a half hours => set_timer minutes=150
    - let out sixty metres of chain => drop_anchor meters=60
    - Steer 105°. => set_heading heading=105
    - start a half hour timer => set_timer minutes=30
  title:
    - take us to Hen and Chickens => go_to_waypoint waypoint=Hen and Chickens
    - Set a course for No Name Key. => go_to_waypoint waypoint=No Name Key
    - Navigate to Never Sail Bank. => go_to_waypoint waypoint=Never Sail Bank
    - head for wait a while inlet => go_to_waypoint waypoint=Wait a While Inlet
    - sail to bora bora => go_to_waypoint waypoint=Bora Bora
    - go to tomorrow island => go_to_waypoint waypoint=Tomorrow Island
    - Plot a route to Sow and Pigs Ledge. => go_to_waypoint waypoint=Sow and Pigs Ledge
    - page will turnbull => call_crew crew=Will Turnbull
  reference:
    - the generator is too loud shut it down => equipment_off equipment=generator
    - The forward hatch is leaking. Close it. => close_hatch hatch=forward
    - The deck lights are off, switch them on. => equipment_on equipment=deck lights
    - Leilani Kahale has the next watch page her => call_crew crew=Leilani Kahale
    - Mermaid Cove looks sheltered take us there => go_to_waypoint waypoint=Mermaid Cove
    - someone left the searchlight on can you turn it off => equipment_off equipment=searchlight
    - The anchor is ready, so drop it. => drop_anchor
    - the galley hatch is shut open it up => open_hatch hatch=galley
