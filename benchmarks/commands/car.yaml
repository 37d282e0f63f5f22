# Model-written and model-labelled. benchmarks/command_cases.py describes the format.
catalog:
  window: {values: [driver, passenger, rear left, rear right, roof], closed: true}
  destination: [Lakeview Mall, Central Station, Riverside Hospital, Riverside Park, Pinewood School, Franklin Airport,
    Old Town Market, {value: home, synonyms: [my house]}, {value: work, synonyms: [the office]}, Cedar Street Gym, Bed and Bath Depot, Granite Harbor]
  song: [Don't Look Down, Salt and Smoke, Is This Goodbye, Never Again, Blue Horizon, Sorry Not Today, Wild Wild Heart,
    Amber Road, Silver Lining, Tomorrow Morning, Open Water, Glass Houses, Stop and Stare at Me, Winter Sun]
  degrees: {type: number, min: 10, max: 35}
  minutes: {type: number, min: 1, max: 240}
examples:
  open_window:
    - open the [window:driver] window
    - roll down the [window:passenger] window
    - open the windows
    - can you open the [window:rear left] window
    - put the [window:rear right] window down
    - please lower the [window:driver] window
    - open the [window:roof] window please
    - I want the [window:passenger] window open
    - open the [window:driver] and [window:passenger] windows
    - window down
    - wind down the [window:rear left] window
  close_window:
    - close the [window:driver] window
    - roll up the [window:passenger] window
    - close the windows
    - can you shut the [window:rear right] window
    - put the [window:rear left] window up
    - please raise the [window:passenger] window
    - close the [window:roof] window please
    - I want the [window:driver] window closed
    - close the [window:rear left] and [window:rear right] windows
    - window up
    - shut the [window:roof] window
  navigate:
    - navigate to [destination:Lakeview Mall]
    - take me [destination:home]
    - drive to [destination:Central Station]
    - get directions to [destination:Riverside Hospital]
    - I need to go to [destination:work]
    - set the destination to [destination:Franklin Airport]
    - how do I get to [destination:Pinewood School]
    - find a route to [destination:Old Town Market]
    - take me to [destination:the office=work]
    - start navigation
    - let's go to [destination:Cedar Street Gym]
    - can you guide me to [destination:Riverside Park]
  play_song:
    - play [song:Blue Horizon]
    - put on [song:Amber Road]
    - I want to hear [song:Silver Lining]
    - play the song [song:Glass Houses]
    - can you play [song:Winter Sun] please
    - play some music
    - let's listen to [song:Open Water]
    - play the track [song:Amber Road] for me
    - start playing [song:Blue Horizon]
    - queue [song:Silver Lining]
  set_temperature:
    - set the temperature to [degrees:twenty=20] degrees
    - make it [degrees:22] degrees
    - cool the car to [degrees:eighteen=18] degrees
    - heat the cabin to [degrees:twenty four=24]
    - temperature [degrees:19] degrees please
    - set the climate control to [degrees:twenty one=21] degrees
    - turn the heat up to [degrees:25] degrees
    - turn the air conditioning down to [degrees:seventeen=17]
    - I'd like [degrees:23] degrees in here
    - change the temperature to [degrees:sixteen=16]
  remind_break:
    - remind me to take a break in [minutes:thirty=30] minutes
    - set a break reminder for [minutes:45] minutes
    - I need a break in [minutes:twenty=20] minutes
    - tell me to rest in [minutes:ninety=90] minutes
    - break reminder in [minutes:15] minutes
    - remind me to stop in [minutes:sixty=60] minutes
    - set a break reminder
    - schedule a break in [minutes:ten=10] minutes
  wipers_on: [turn on the wipers, start the wipers, wipers on, switch the wipers on, I need the wipers, put the windscreen wipers on please,
    can you turn the wipers on, wipe the windscreen]
  wipers_off: [turn off the wipers, stop the wipers, wipers off, switch the wipers off, I don't need the wipers any more,
    turn the windscreen wipers off please, can you turn the wipers off, no more wipers]
  fuel_level: [how much fuel is left, what's my range, do I have enough fuel, is the tank full, how far can I drive, check the fuel level,
    are we low on gas, tell me the fuel level]
  none: [look at that cow, are we there yet, he drives like a maniac, I had soup for lunch, what a day, mind the cyclist, who sings this,
    she left her coat at school]
cases:
  plain:
    - open the rear right window => open_window window=rear right
    - Take me to Granite Harbor. => navigate destination=Granite Harbor
    - could you close the passenger window for me => close_window window=passenger
    - set the temperature to twenty six degrees => set_temperature degrees=26
    - hey turn the wipers on => wipers_on
    - remind me to take a break in fifty minutes => remind_break minutes=50
    - how much fuel do we have => fuel_level
    - All right, let's drive to Pinewood School now. => navigate destination=Pinewood School
    - I don't need the wipers => wipers_off
    - is the tank empty => fuel_level
    - close the driver and roof windows => close_window window=driver, window=roof
    - open the passenger window and the roof window => open_window window=passenger, window=roof
    - will you just shut the driver window => close_window window=driver
    - Thanks, now play Winter Sun. => play_song song=Winter Sun
  title:
    - play Don't Look Down => play_song song=Don't Look Down
    - play Salt and Smoke => play_song song=Salt and Smoke
    - put on Is This Goodbye => play_song song=Is This Goodbye
    - I want to hear Never Again => play_song song=Never Again
    - play Sorry Not Today => play_song song=Sorry Not Today
    - play Wild Wild Heart => play_song song=Wild Wild Heart
    - play Tomorrow Morning => play_song song=Tomorrow Morning
    - navigate to Bed and Bath Depot => navigate destination=Bed and Bath Depot
    - play Stop and Stare at Me => play_song song=Stop and Stare at Me
    - play Salt and Smoke and close the windows => play_song song=Salt and Smoke; close_window
  negation:
    - don't open the driver window => none
    - Do not navigate to Central Station. => none
    - I don't want to hear Blue Horizon => none
    - please don't turn the wipers on => none or wipers_off
    - no need to close the roof window => none
    - never play Amber Road => none
    - you must not open the rear left window => none
    - we're not going to Lakeview Mall => none
    - don't set the temperature to 25 degrees => none
    - I said not to close the windows => none
    - don't turn off the wipers => none
    - stop playing Silver Lining => none
    - don't go to work, take me home => navigate destination=home
    - open the driver window, not the passenger window => open_window window=driver
  question:
    - is the rear left window open => none
    - Are the wipers on? => none
    - did you close the roof window => none
    - who wrote Glass Houses => none
    - what's the temperature outside => none
    - why are the wipers off => none
    - when does Lakeview Mall close => none
    - Is it 22 degrees in here? => none
    - which window is open => none
    - have I set a break reminder => none
    - should I close the driver window => none
    - the passenger window is open => none
  modifier:
    - close all the windows except the driver window => none
    - open the roof window in ten minutes => none
    - turn on the wipers if it rains => none
    - play Amber Road after this song => none
    - open every window other than the roof => none
    - take me to work without tolls => none
    - close the windows when we stop => none
    - set the temperature to 20 degrees at six o'clock => none
    - turn on the wipers for five seconds => none
    - navigate to Franklin Airport tomorrow morning => none
    - close all windows but not the passenger one => none
    - Open the driver window, in about five minutes. => none
  correction:
    - open the driver, no, the passenger window => open_window window=passenger
    - take me to work no wait take me home => navigate destination=home
    - set the temperature to nineteen I mean twenty one degrees => set_temperature degrees=21
    - open, sorry, close the roof window => close_window window=roof
    - Play Blue Horizon. No, Winter Sun. => play_song song=Winter Sun
    - turn the wipers on, I mean off => wipers_off
    - navigate to Central Station actually Lakeview Mall => navigate destination=Lakeview Mall
    - Close the windows. Forget that. Play Open Water. => play_song song=Open Water
    - remind me to take a break in ten minutes make that fifteen => remind_break minutes=15
    - open the rear left window, oops, rear right => open_window window=rear right
    - drive to Pinewood School, never mind => none
    - change the temperature from 18 to 23 degrees => set_temperature degrees=23
    - play Amber Road no sorry Glass Houses => play_song song=Glass Houses
    - close the driver window or actually the roof window => close_window window=roof
  repetition:
    - open open the the driver window => open_window window=driver
    - set the temperature to twenty twenty degrees => set_temperature degrees=20
    - take me to Lake- Lakeview Mall => navigate destination=Lakeview Mall
    - play Blue Blue Horizon => play_song song=Blue Horizon
    - make it eighteen, er, eighteen degrees => set_temperature degrees=18
    - close the rear rear left window => close_window window=rear left
    - Wipers off. Wipers off. Wipers off. Wipers off. => wipers_off
    - remind me to rest in fif- fifteen minutes => remind_break minutes=15
    - navigate to uh navigate to Central Station => navigate destination=Central Station
    - Set a break reminder for 20 minutes. 20 minutes. 20 minutes. => remind_break minutes=20
  hallucination:
    - Play Amber Road. Thank you for watching. => play_song song=Amber Road
    - Close the windows. Subtitles by the community. => close_window
    - Hit play on the next video and leave a comment! => none
    - Go. Go. Go. Go. Go. Go. Go. Go. Go. Go. Go. Go. Go. Go. Go. Go. => none
  near-domain:
    - open the trunk => none
    - close the garage door => none
    - turn on the headlights => none
    - set the cruise control to 30 => none
    - turn off the engine => none
    - call Riverside Hospital => none
    - we get there in twenty minutes => none
    - clean the driver window => none
    - check the oil level => none
    - delete Blue Horizon => none
    - lock the passenger door => none
    - it was 25 degrees yesterday => none
  partial-name:
    - take me to Lakeview => navigate destination=Lakeview Mall
    - navigate to the airport => navigate destination=Franklin Airport
    - drive to Riverside => navigate destination=?
    - play Horizon => play_song song=Blue Horizon
    - get directions to Pinewood => navigate destination=Pinewood School
    - open the rear window => open_window window=?
    - let's go to the gym => navigate destination=Cedar Street Gym
    - take me to Old Town => navigate destination=Old Town Market
  unknown-name:
    - navigate to Riverside Library => navigate destination=Riverside Library
    - play Blue Velvet => play_song song=Blue Velvet
    - take me to Hillcrest Stadium => navigate destination=Hillcrest Stadium
    - play Summer Rain => play_song song=Summer Rain
  sound:
    - turn the wipers of => wipers_off
    - clothes the driver window => close_window window=driver
    - take me to lake few mall => navigate destination=Lakeview Mall
    - play glass how says => play_song song=Glass Houses
    - switch of the wipers => wipers_off
    - open the real left window => open_window window=rear left
    - navigate to pine would school => navigate destination=Pinewood School
    - play winter son => play_song song=Winter Sun
  list:
    - turn on the wipers @0.94 | turn off the wipers @0.03 => wipers_on
    - turn the wipers off @0.65 | turn the wipers on @0.25 => wipers_off
    - switch the wipers on | switch the wipers off => wipers_on
    - put the driver window up @0.8 | put the driver window down @0.1 => close_window window=driver
    - never gate two central stay shun | navigate to central station => navigate destination=Central Station
    - play amber rode | play amber road => play_song song=Amber Road
    - open the roof window @-1.0 | open the rear left window @-7.0 => open_window window=roof
    - said the temper chair to twenty | set the temperature to twenty => set_temperature degrees=20
    - are the wipers on @0.9 | turn the wipers on @0.04 => none
    - wipers off | wipers of | wipers on => wipers_off
  unit:
    - remind me to take a break in two hours => remind_break minutes=120
    - set a break reminder for half an hour => remind_break minutes=30
    - I need a break in an hour and a half => remind_break minutes=90
    - remind me to take a break in fifty miles => remind_break minutes=?
  reference:
    - the driver window is open, close it => close_window window=driver
    - the wipers are still on, turn them off => wipers_off
    - I left the roof window closed, open it please => open_window window=roof
    - It's raining, turn on the wipers. => wipers_on
  several-commands:
    - open the driver window and close the passenger window => open_window window=driver; close_window window=passenger
    - take me home and play Winter Sun => navigate destination=home; play_song song=Winter Sun
    - Wipers on. Close the windows. => wipers_on; close_window
    - set the temperature to 21 degrees then navigate to Central Station => set_temperature degrees=21; navigate destination=Central Station
    - put the driver window up and the passenger window down => close_window window=driver; open_window window=passenger
    - turn off the wipers, open the roof window and play Open Water => wipers_off; open_window window=roof; play_song song=Open Water
    - close the roof window turn on the wipers => close_window window=roof; wipers_on
    - how much fuel is left and take me to Franklin Airport => fuel_level; navigate destination=Franklin Airport
    - play Amber Road and also make it 19 degrees => play_song song=Amber Road; set_temperature degrees=19
    - close the driver and passenger windows and start the wipers => close_window window=driver, window=passenger; wipers_on
    - drive to work, and remind me to take a break in 40 minutes => navigate destination=work; remind_break minutes=40
    - open the roof window but don't turn on the wipers => open_window window=roof
