# Additions to Home Assistant's English templates, in hassil's syntax.
pronouns: [it, them, that, those, that one]
remark_openers:
  [it's, it is, i'm, i am, we're, we are, i can't see, i can't hear, i can't sleep, good morning, good night, time to]
reason_markers: [because, since it's, since i'm, since we're, so i can, so we can, so that i can, so that we can]
skip_words:
  [hey, hi there, okay, ok, alright, oh, well, yeah, now, just, thanks, kindly, quickly, again, as well, instead, also,
   actually, will you, can we, could we, let's, i want you to, i need you to, i'd like you to, i would like you to,
   i would like to, i want to, i need to, home assistant, real quick, maybe, okay nabu, ok nabu, hey jarvis, hey mycroft,
   be so kind as to, be able to, is it possible to, would it be possible to, is there a way to, are you able to, possibly,
   go ahead and, right now, thank you, for us]
device_nouns:
  garage: [garage]
  vacuum: [vacuum, robot vacuum, vacuum cleaner]
  lawn_mower: [mower, lawn mower, lawnmower]
  climate: [thermostat]
synonyms: [[light, lights, lamp, lamps], [tv, television, telly]]
room_names:
  [attic, balcony, basement, bathroom, bedroom, boardroom, cellar, closet, garage, garden, hallway, kitchen, laundry,
   mudroom, nursery, office, pantry, patio, playroom, porch, restroom, study, sunroom, washroom]
lock_noun: lock
plural_suffix: s
is_head_final: true
rewrites:
  and a half degrees: point five degrees
  a hundred: one hundred
  per cent: percent
  'number (one|two|three|four|five|six|seven|eight|nine|\d+)': '\1'
  '(turn|switch|shut|power) of': '\1 off'
  'of(?=\W*$)': 'off'
  half brightness: 50 percent brightness
  full brightness: 100 percent brightness
  half speed: 50 percent
  full speed: 100 percent
  to half: to 50 percent
  half volume: 50 percent
  in an hour: in 1 hour
  in a minute: in 1 minute
  in half an hour: in 30 minutes
  for a minute: for 1 minute
  an hour and a half: 1 hour and 30 minutes
  a quarter of an hour: 15 minutes
  '(and .+) too(?=\W*$)': '\1'
  '(?:in )?(\w+(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))? (?:second|minute|hour)s?) from now': 'in \1'
  '(?:(?:how|what) about|(?:would|do) you mind|^mind) (\w+)ing': '\1'
samples:
  name: [desk lamp, ceiling fan, kettle]
  area: [kitchen, hallway, study]
  floor: [upstairs, ground floor]
  timer_name: [pasta, tea, laundry, eggs, oven, homework, bread dough, workout, rice]
  shopping_list_item:
    [milk, olive oil, two lemons, toothpaste, bread and butter, paper towels, cat food, batteries, green tea, rice]
  todo_list_item: [call the plumber, water the plants, pay rent, book a haircut, stamps, take out the bins]
  search_query: [some jazz, the morning news, cello suites, rain sounds, my running mix, country music, lullabies, disco]
  message: [dinner is ready, we leave soon, the taxi is here, time for bed, come downstairs]
expansion_rules:
  percent: "[([ ]%)| percent]"
  degrees: "[([ ]°)| degree[s]]"
  switch: (turn|switch|put|flip|flick|pop|get|stick|throw|click)
  level: (set|put|dim|brighten|lower|raise|drop|bring|turn|change|adjust|take|reduce|make|get|bump|crank|knock|push|move)
  someone: (i|we|he|she|they|you|someone|somebody|who)
  anyone: (i|we|you|someone|somebody|anyone|anybody)
  state: (on|off|open|closed|locked|unlocked|running|playing|broken|too bright|too loud)
  anything: ([<the>] {name}|[<the>] [{area}] (<light>|fan[s]|{cover_classes:device_class}))
  past: ((turned|switched|put|left) (on|off)|opened|closed|locked|unlocked|started|stopped|paused|cleaned)
  action: (<switch> (on|off)|open|close|lock|unlock|start|stop|pause)
targets:
  device: {phrase: "[<the>] {name} [in [<the>] {area}]", name_domains: [light, switch, fan, media_player, input_boolean, climate]}
  humidifier: {phrase: "[<the>] {name}", name_domains: [humidifier]}
  appliance: {phrase: "[<the>] {name}", name_domains: [switch, fan, input_boolean, humidifier]}
  lamp: {phrase: "[<the>] {name} [in [<the>] {area}]", name_domains: [light]}
  fan: {phrase: "[<the>] {name}", name_domains: [fan]}
  player: {phrase: "[<the>] {name}", name_domains: [media_player]}
  thermostat: {phrase: "[<the>] {name}", name_domains: [climate]}
  vacuum: {phrase: "[<the>] {name}", name_domains: [vacuum]}
  lock: {phrase: "[<the>] {name}", name_domains: [lock], response: lock}
  cover: {phrase: "[<the>] {name}", name_domains: [cover], response: cover}
  valve: {phrase: "[<the>] {name}", name_domains: [valve], response: valve}
  scene: {phrase: "[<the>] {name} [scene|mode]", name_domains: [scene], response: scene}
  script: {phrase: "[<the>] {name} [script|routine]", name_domains: [script], response: script}
  sensor: {phrase: "[<the>] {name}", name_domains: [sensor]}
  area_lights: {phrase: "[<all>|<the>|some] ({area} <light>|<light> in [<the>] {area})", domain: light, response: lights_area}
  floor_lights: {phrase: "[<all>|<the>] ({floor} <light>|<light> [on the] {floor})", domain: light, response: lights_floor}
  lights_here: {phrase: "[<the>|some] <light> [<here>]", domain: light, uses_satellite_area: true, response: lights_area}
  area_covers: {phrase: "[<the>] ({area} {cover_classes:device_class}|{cover_classes:device_class} in [<the>] {area})", domain: cover, response: cover_device_class}
  floor_covers: {phrase: "[<all>|<the>] {cover_classes:device_class} {floor}", domain: cover, response: cover_device_class}
  all_locks: {phrase: "(<all>|<the>) (doors|locks)", domain: lock, response: lock}
  covers_here: {phrase: "[<the>] {cover_classes:device_class} [<here>]", domain: cover, uses_satellite_area: true, response: cover_device_class}
  area: {phrase: "[<the>] {area}"}
  here: {phrase: "[<here>]", uses_satellite_area: true}
paraphrases:
  - intent: HassTurnOn
    targets: [device, area_lights, floor_lights, lights_here]
    sentences:
      - (<switch>|power) [back] on <target>
      - (<switch>|power|have) <target> [back] on
      - (i need|we need|can i (have|get)|could i (have|get)|may i have|i would like) <target> [turned|switched] on
      - <target> (should be|needs to be) on
      - (enable|fire up|power up|start up) <target>
      - make sure <target> (is|are) [turned] on
  - intent: HassTurnOn
    targets: [area_lights, lights_here]
    sentences: ["(i need|we need|give me|[can i] (have|get)) <target>"]
  - intent: HassTurnOn
    slots: {domain: light}
    response: lights_area
    sentences: ["<switch> [<all>|<the>|some] <light> on in [<the>] {area}", "brighten up [<the>] {area}"]
  - intent: HassTurnOn
    targets: [appliance, valve]
    sentences: ["(start|run|light) <target>", "(get|start) <target> (going|running|started|up)"]
  - intent: HassTurnOn
    targets: [valve, humidifier, scene, script]
    sentences: ["(turn|switch|put) on <target>", "(turn|switch|put) <target> on"]
  - intent: HassTurnOn
    targets: [scene, script]
    sentences: ["(start|run|set|set up|enable|trigger|launch|switch to|time for|it's time for) <target>"]
  - intent: HassTurnOn
    targets: [lock]
    sentences: ["(lock up|secure|bolt) <target>", "lock <target> up", "make sure <target> is locked", "(i want|i need|get) <target> locked"]
  - intent: HassTurnOn
    targets: [all_locks]
    sentences: ["lock [up] <target>", "make sure <target> are locked"]
  - intent: HassTurnOn
    targets: [floor_covers]
    sentences: ["<open> <target>"]
  - intent: HassTurnOff
    targets: [floor_covers]
    sentences: ["<close> <target>"]
  - intent: HassTurnOn
    targets: [cover, area_covers, covers_here]
    sentences: ["(open|raise|roll|pull|put|bring) <target> up", "(roll|pull|put) up <target>", "open <target> (all the way|fully|completely)", "(i want|i need|i'd like|can i have) <target> (open|opened|up)"]
  - intent: HassTurnOff
    targets: [device, area_lights, floor_lights, lights_here]
    sentences:
      - (<switch>|power|shut|cut) [back] off <target>
      - (<switch>|power|shut|cut|have) <target> [back] off
      - (i need|we need|can i (have|get)|could i (have|get)|i would like) <target> [turned|switched] off
      - <target> (should be|needs to be|can go) off
      - (i|we) (don't|do not) need <target> [on] (anymore|any more)
      - (i'm|we're|i am) (done|finished) with <target>
      - (kill|cut|lose|get rid of|douse|extinguish|disable|power down|shut down) <target>
      - (power|shut) <target> down
      - make sure <target> (is|are) [turned] off
  - intent: HassTurnOff
    targets: [lamp, area_lights, floor_lights, lights_here]
    sentences: ["(put|turn) out <target>", "(put|turn) <target> out"]
  - intent: HassTurnOff
    slots: {domain: light}
    response: lights_area
    sentences: ["(<switch>|shut) [<all>|<the>] <light> off in [<the>] {area}"]
  - intent: HassTurnOff
    targets: [appliance, valve]
    sentences: ["stop <target>"]
  - intent: HassTurnOff
    targets: [valve, humidifier]
    sentences: ["(turn|switch|shut) off <target>", "(turn|switch|shut) <target> off"]
  - intent: HassTurnOff
    targets: [cover, area_covers, covers_here]
    sentences:
      - (close|roll|pull|put|bring) <target> down
      - (roll down|pull down|put down|draw|drop) <target>
      - (close|shut) <target> (all the way|fully|completely)
      - (make sure <target> (is|are)|(i want|i need|i'd like|can i have|get) <target>) (closed|shut|down)
  - intent: HassLightSet
    targets: [lamp, area_lights, floor_lights, lights_here]
    response: brightness
    sentences:
      - (<level> [up|down] <target> [up|down] to|(set|put|dim|make|turn) <target>) [about] {brightness}<percent> [brightness]
      - <level> <target> at {brightness}([ ]%| percent)
      - <level> [up|down] <target> [up|down] to [the] {brightness_level:brightness} [brightness]
      - <target> to {brightness}<percent>
      - (<switch> on <target>|<switch> <target> on|<target>) (to|at) {brightness}([ ]%| percent)
  - intent: HassLightSet
    targets: [area]
    slots: {domain: light}
    response: brightness
    sentences: ["(dim|brighten) <target> to {brightness}<percent>"]
  - intent: HassLightSet
    targets: [lamp, area_lights, floor_lights, lights_here]
    response: color
    sentences: ["(set|make|turn|change|switch|put|color) <target> [to|on] {color}"]
  - intent: HassFanSetSpeed
    targets: [fan]
    sentences: ["(<level>|run|slow|speed) [up|down] <target> [speed] [up|down] (to|at|on) {fan_speed:percentage}<percent>"]
  - intent: HassSetPosition
    targets: [cover]
    response: default
    sentences:
      - (set|put|move|open|lower|raise|bring) <target> [up|down] to {position}<percent>
      - (set|put|open) <target> at {position}(%| percent)
      - (set|put|move|open|close|lower|raise) <target> [to] {halfway:position}
      - open <target> {position}(%| percent)
  - intent: HassClimateSetTemperature
    targets: [thermostat]
    sentences: ["<level> [up|down] <target> [temperature] [up|down] (to|at) {temperature}<degrees>"]
  - intent: HassClimateSetTemperature
    targets: [here]
    sentences:
      - <level> [up|down] [the] (heat|heating|temperature|thermostat) [up|down] (to|at) {temperature}<degrees> <target>
      - make it {temperature} degrees <target>
  - intent: HassClimateSetTemperature
    targets: [area]
    sentences: ["(set|make|heat|cool|warm) <target> [up|down] [to] {temperature} degrees", "make it {temperature} degrees in <target>"]
  - intent: HassSetVolume
    targets: [player]
    sentences:
      - <level> [the] volume (on|of|for) <target> (to|at) {volume:volume_level}<percent>
      - <level> [up|down] <target> [volume] [up|down] to {volume:volume_level}<percent>
      - "[<level>] [the] volume [to] {volume:volume_level}<percent> on <target>"
  - intent: HassSetVolume
    targets: [here]
    sentences: ["[<level>] [the] volume [up|down] [to|at] {volume:volume_level}<percent> <target>"]
  - intent: HassSetVolumeRelative
    targets: [player]
    sentences: ["turn <target> {volume_step} [a bit|a little]", "turn {volume_step} <target> [a bit|a little]", "make <target> [a bit|a little] {loudness:volume_step}", "turn ({volume_step};the volume) (on|of) <target>"]
  - intent: HassSetVolumeRelative
    targets: [here]
    sentences: ["[make it|make the music] [a bit|a little] {loudness:volume_step} <target>", "turn the (music|volume|sound) {volume_step} [a bit|a little] <target>"]
  - intent: HassMediaPause
    targets: [player]
    sentences: ["(stop|pause) [the music on] <target>"]
  - intent: HassMediaPause
    targets: [here]
    sentences: ["(stop|hold|cut) (the music|playing|playback) <target>"]
  - intent: HassMediaUnpause
    targets: [here]
    sentences: ["(keep|continue|resume|start) playing <target>", "(continue|play) [the] music <target>"]
  - intent: HassMediaUnpause
    targets: [player]
    sentences: ["play <target>"]
  - intent: HassMediaNext
    targets: [here]
    sentences: ["skip [this|the|that] [<track>|one] <target>", "(play|go to|skip to) the next <track> <target>"]
  - intent: HassVacuumStart
    targets: [vacuum]
    sentences: ["(run|turn on|send out) <target>", "get <target> (going|started)", "(have|tell) <target> [to] (clean|start [cleaning])"]
  - intent: HassVacuumReturnToBase
    targets: [vacuum]
    sentences: ["send <target> (home|back|back home|[back] to [the|its] (dock|base|charger))", "dock <target>", "tell <target> to go (home|back)"]
  - intent: HassShoppingListAddItem
    response: item_added
    sentences: ["(put|add|write|stick) {shopping_list_item:item} (on|to|onto) [the|my|our] (shopping|grocery) list"]
  - intent: HassStartTimer
    sentences: ["(give me|i need) a {timer_minutes:minutes}( |-)minute timer", "(time|count down) {timer_minutes:minutes} minute[s]"]
  - intent: HassStartTimer
    sentences: ["<timer_set> (a|an|the|my) {timer_name:name} timer for {timer_minutes:minutes} minute[s]"]
  - intent: HassGetState
    targets: [device]
    response: one_yesno
    sentences:
      - (is|are) <target> [still|currently] [turned|switched] {on_off_states:state}
      - (did|have) <anyone> (leave|left|turn|turned|switch|switched) (<target>;{on_off_states:state})
      - (check|see|tell me|do you know) (if|whether) <target> (is|are) [still] {on_off_states:state}
  - intent: HassGetState
    targets: [area_lights, floor_lights, lights_here]
    response: any
    sentences:
      - (is|are) <target> [still] {on_off_states:state}
      - did <anyone> leave <target> {on_off_states:state}
  - intent: HassGetState
    targets: [appliance]
    slots: {state: "on"}
    response: one_yesno
    sentences: ["is <target> [still] (running|going)"]
  - intent: HassGetState
    targets: [cover, valve]
    response: one_yesno
    sentences:
      - (is|are) <target> (still|currently) {cover_states:state}
      - did <anyone> leave <target> {cover_states:state}
      - (check|see|tell me|do you know) (if|whether) <target> (is|are) [still] {cover_states:state}
  - intent: HassGetState
    targets: [cover]
    slots: {state: closed}
    response: one_yesno
    sentences: ["(did|have) <anyone> (close|closed|shut) <target>", "(is|are) <target> (shut|down|drawn)"]
  - intent: HassGetState
    targets: [lock]
    response: one_yesno
    sentences:
      - is <target> (still|currently) {lock_states:state}
      - did <anyone> leave <target> {lock_states:state}
      - (check|see|tell me|do you know) (if|whether) <target> is [still] {lock_states:state}
  - intent: HassGetState
    targets: [lock]
    slots: {state: locked}
    response: one_yesno
    sentences: ["(did|have|has) <anyone> (lock|locked) <target>", "has <target> been locked"]
  - intent: HassGetState
    targets: [sensor, device, lock, cover]
    response: one
    sentences: ["check [on] <target>", "<what_is> the status of <target>"]
  - intent: HassGetState
    targets: [lock]
    response: one
    sentences: ["is <target> (open|closed|shut)"]
  - intent: HassGetState
    targets: [all_locks]
    response: all
    sentences: ["are <target> {lock_states:state}"]
  - intent: HassClimateGetTemperature
    targets: [area]
    sentences: ["how (warm|cold|hot) is [it in] <target>"]
  - intent: Remark
    sentences:
      - (it's|it is) [getting] [too|so|really|a bit] (dark|bright|cold|hot|warm|loud|stuffy|late) [<here>]
      - (don't|do not|no need to) <action> <anything>
      - (don't|do not|no need to) <switch> <anything> (on|off)
      - (leave|keep) <anything> (on|off|open|closed|locked|alone)
  - intent: OutOfScope
    sentences:
      - <anything> (is|are|was|were|isn't|aren't|turned|switched|went|came) [still|already|not] <state>
      - <someone> [already|have|had] <past> <anything>
      - <someone> [already] (turned|switched|left) <anything> (on|off)
      - (i'll|we'll|i will|i'd|should i|did you|why did you|how do i|never|i can|i can't|i didn't|i might|i forgot to|remind me to) <action> <anything>
      - (i'll|i will|should i|why did you|how do i|never|i can|i didn't|i forgot to) <switch> <anything> (on|off)
      - <action> <anything> [on|off] (at|by|for|in|until|from) {brightness} [o'clock|a m|am|p m|pm]
      - (<level>|increase|decrease) [up|down] <anything> [brightness] [up|down] by {brightness}<percent>
      - (<level> ((up|down);<anything>)|(raise|lower|brighten|drop|reduce) <anything>) {brightness}<percent>
      - why (is|are) <anything> [still] <state>
      - (i like|i love|i hate|i bought|we need a new|where is|where's) <anything>
lists:
  halfway: {values: [{in: "(half[ ]way|half open)", out: "50"}]}
  loudness: {values: [{in: louder, out: up}, {in: (quieter|softer), out: down}]}
